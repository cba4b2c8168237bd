package cli_test

import (
	"bytes"
	"cmp"
	"encoding/json"
	"fmt"
	"math"
	"os"
	"os/exec"
	"path/filepath"
	"reflect"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/kingmaker/kingmaker/examples/connectfour"
	"github.com/kingmaker/kingmaker/games/builtin"
	"github.com/kingmaker/kingmaker/internal/builtin/endgame"
	"github.com/kingmaker/kingmaker/internal/dev/gametest"
	"github.com/kingmaker/kingmaker/nn"
)

// Each folder of testdata/v1 holds what the first release stored for one game: two models, a
// dataset, a run without its report, a match and a saved game. Its answers.json is what that
// release said about them. Every later version must open them, so they are never to be made again.
//
// old-finish holds Chinese Checkers games in which a player finished by one hop into a corner
// that was still full, as that release allowed.
//
// testdata/v2 does the same for what the second release added: the draughts family, policies of
// format version 2, the encodings chess-2, chinese-checkers-2 and draughts-1, a match on clocks,
// and a run with openings, grades and ratings. Not every folder there has models or a run.
//
// testdata/v3 is of the third: the games on the kit and those with dice, models of format version 3 with
// pattern tables or 16-bit weights, and a run that plays its next generation ahead.

type object = map[string]any

// A frozenFolder is a copy of one of those folders, to run commands in.
type frozenFolder struct {
	t         *testing.T
	name, dir string

	Game           string
	Dataset, Match object
	MatchCommand   []string `json:"match_command"`
	RunGames       float64  `json:"run_games"`
	Saved          map[string]object
	Outputs        []struct {
		Position, Move string
		Policy         float64
		Value          []float64
	}
}

// Each of these lists adds to the one before.
var (
	withRuns = []string{
		"v1/checkers", "v1/chess", "v1/yali-basic", "v1/yali-advanced", "v1/chinese-checkers-2", "v1/chinese-checkers-4", "v1/connect-four",
		"v2/russian", "v3/four-in-a-row", "v3/backgammon",
	}
	withModels = slices.Concat(withRuns, []string{"v2/chess", "v2/chinese-checkers-3", "v2/international", "v3/othello", "v3/hex", "v3/gomoku", "v3/pig"})
	withGames  = slices.Concat(withModels, []string{"v1/old-finish", "v2/brazilian", "v2/pool", "v2/italian", "v2/optional-captures", "v2/giveaway"})
)

func eachFolder(t *testing.T, names []string, test func(f *frozenFolder)) {
	t.Parallel()
	for _, name := range names {
		t.Run(name, func(t *testing.T) {
			f := &frozenFolder{t: t, name: name, dir: t.TempDir()}
			if err := os.CopyFS(f.dir, os.DirFS(filepath.Join("testdata", name))); err != nil {
				t.Fatal(err)
			}
			if err := json.Unmarshal(f.read("answers.json"), f); err != nil {
				t.Fatal(err)
			}
			test(f)
		})
	}
}

func (f *frozenFolder) read(name string) []byte {
	return gametest.Must(os.ReadFile(filepath.Join(f.dir, name)))
}

// run expects a command to succeed, and returns its result.
func (f *frozenFolder) run(program string, args ...string) (result object) {
	f.t.Helper()
	if f.Game == "connect-four" {
		program = "connect-four-" + program
	}
	var notes strings.Builder
	cmd := exec.Command(program, append(args, "--json")...)
	cmd.Dir, cmd.Stderr, cmd.Env = f.dir, &notes, append(os.Environ(), endgame.DirVariable+"="+filepath.Join(f.dir, "cache"))
	out, err := cmd.Output()
	if err == nil {
		err = json.Unmarshal(out, &result)
	}
	if err != nil || strings.Contains(notes.String(), "damaged") {
		f.t.Fatalf("%s %v: %v\n%s", program, args, err, notes.String())
	}
	return result
}

func (f *frozenFolder) has(got, want object) {
	f.t.Helper()
	for key := range want {
		if !reflect.DeepEqual(got[key], want[key]) {
			f.t.Errorf("%s is %v, want %v", key, got[key], want[key])
		}
	}
}

func TestFrozenModelsPlay(t *testing.T) {
	eachFolder(t, withModels, func(f *frozenFolder) {
		d := gametest.Must(append(builtin.Catalog(), connectfour.Catalog()...).Find(f.Game))
		policyNet, valueNet := gametest.Must(d.Model(nn.PolicyKind, f.dir)), gametest.Must(d.Model(nn.ValueKind, f.dir))
		policy := gametest.Must(nn.NewPolicy(policyNet, d.Rules, d.EncoderOf(policyNet)))
		value := gametest.Must(nn.NewValue(valueNet, d.Rules, d.EncoderOf(valueNet)))
		const rounding = 4 // what other integer weights may add
		near := func(got int32, want float64) bool { return math.Abs(float64(got)-want) <= rounding }
		for _, want := range f.Outputs {
			s := gametest.Position(f.t, d.Rules, want.Position)
			moves := s.AppendMoves(nil)
			score := policy.AppendScores(nil, s, moves)[slices.Index(moves, gametest.Move(f.t, d.Rules, s, want.Move))]
			if outputs := value.Outputs(s); math.Abs(float64(score)-want.Policy) > 1e-3 || !slices.EqualFunc(outputs, want.Value, near) {
				f.t.Errorf("the policy gives %v and the value network %v, want %+v", score, outputs, want)
			}
		}
		search := "search:model=value.safetensors,nodes=20"
		if d.Endgames != nil {
			search += ",tables=0"
		}
		seats, policyPath := len(d.Rules.Seats()), "policy.safetensors"
		if slices.Contains(withRuns, f.name) {
			policyPath = "run"
		}
		f.has(f.run("play", "match", search, "policy:model="+policyPath, "--games", strconv.Itoa(seats)), object{"games": float64(seats), "forfeits": []any{}})
	})
}

func TestFrozenDatasetsAreFitted(t *testing.T) {
	eachFolder(t, withGames, func(f *frozenFolder) {
		f.has(f.run("train", "inspect", "data"), f.Dataset)
		for _, kind := range []string{"policy", "value"} {
			if fit := f.run("train", "fit", "data", "--net", kind, "--hidden", "4", "--epochs", "1", "--out", "new-"+kind); fit["games"] != f.Dataset["games"] {
				f.t.Errorf("the %s network learned from %v of %v games", kind, fit["games"], f.Dataset["games"])
			}
		}
		name := f.MatchCommand[len(f.MatchCommand)-1] // whose extension is the game's
		f.has(f.run("train", "export", "data", "--out", "exported-"+name), object{"games": f.Dataset["games"], "rows": f.Dataset["rows"]})
	})
}

func TestFrozenRunsGoOn(t *testing.T) {
	eachFolder(t, withRuns, func(f *frozenFolder) {
		before := f.run("train", "inspect", "run")
		f.has(before, object{"game": f.Game, "games": cmp.Or(f.RunGames, 10)})
		f.run("train", "rate", "run", "--games", "1", "--nodes", "1")
		f.run("train", "report", "run", "--out", "report.csv")
		if !bytes.Contains(f.read("report.csv"), []byte("rated_elo")) {
			f.t.Error("the report lacks the ratings")
		}
		next := before["last_generation"].(object)["generation"].(float64) + 1
		f.run("train", "--out", "run", "--generations", fmt.Sprint(next))
		after := f.run("train", "inspect", "run")
		f.has(after["last_generation"].(object), object{"generation": next})
		for i, model := range before["models"].([]any) {
			f.has(after["models"].([]any)[i].(object), object{"encoding": model.(object)["encoding"]})
		}
	})
}

func TestFrozenRatingsAreNotPlayedAgain(t *testing.T) {
	eachFolder(t, []string{"v2/russian"}, func(f *frozenFolder) {
		f.has(f.run("train", "rate", "run", "--games", "2", "--nodes", "1", "--equal-nodes"), object{"games": 20.0, "games_played": 0.0})
	})
}

func TestFrozenMatchesGoOn(t *testing.T) {
	eachFolder(t, withGames, func(f *frozenFolder) {
		file, played := f.MatchCommand[len(f.MatchCommand)-1], f.Match["games"].(float64)
		saved := f.read(file)
		f.has(f.run("play", append(f.MatchCommand, "--games", fmt.Sprint(played))...), f.Match)
		f.has(f.run("play", append(f.MatchCommand, "--games", fmt.Sprint(2*played))...), object{"games": 2 * played})
		if !bytes.HasPrefix(f.read(file), saved) {
			f.t.Error("the saved games have changed")
		}
	})
}

func TestFrozenSavedGamesOpen(t *testing.T) {
	eachFolder(t, withGames, func(f *frozenFolder) {
		for name, want := range f.Saved {
			got := f.run("play", "position", "--load", name)
			f.has(got, object{"position": want["position"], "result": want["result"]})
		}
	})
}
