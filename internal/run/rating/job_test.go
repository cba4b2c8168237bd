package rating

import (
	"bytes"
	"context"
	"math"
	"os"
	"path/filepath"
	"reflect"
	"testing"

	"github.com/kingmaker/kingmaker/bots"
	"github.com/kingmaker/kingmaker/internal/arena"
	"github.com/kingmaker/kingmaker/internal/dev/fixture"
	"github.com/kingmaker/kingmaker/internal/dev/gametest"
	"github.com/kingmaker/kingmaker/internal/players"
	"github.com/kingmaker/kingmaker/internal/run/rundir"
	"github.com/kingmaker/kingmaker/internal/stats"
	"github.com/kingmaker/kingmaker/nn"
)

// untrained has a run for each width, with the generations 0 and 1 of random weights.
func untrained(t *testing.T, widths ...int) Job {
	game := *fixture.Game(t, "checkers")
	game.Endgames = nil
	job := Job{
		Game: &game, Terms: Terms{Kind: nn.ValueKind, Nodes: 20}, Games: 100, Seed: 1,
		Progress: func(int, int64, int64) {}, Notef: t.Errorf,
	}
	for i, width := range widths {
		dir := rundir.Dir(t.TempDir())
		for generation, path := range []string{dir.SnapshotPath(0, nn.ValueKind), dir.Path(nn.ValueKind.FileName())} {
			if err := gametest.Must(nn.New(nn.ValueKind, game.Rules, game.Encoder, []int{width}, uint64(2*i+generation))).Save(path); err != nil {
				t.Fatal(err)
			}
		}
		job.Runs = append(job.Runs, Run{string(dir), []float64{1, 2}})
	}
	return job
}

func TestTheGapAgreesWithADirectMatch(t *testing.T) {
	job := untrained(t, 8, 8)
	gap := gametest.Must(job.Run(t.Context())).Newest(1)
	player := func(run int) players.Player {
		net := gametest.Must(job.Game.Model(nn.ValueKind, job.Runs[run].Dir))
		return players.Player{Factory: gametest.Must(job.Game.NetworkBot(net, bots.SearchOptions{Limits: bots.Limits{Nodes: 20}}))}
	}
	elo, margin := gametest.Must(arena.Match{Game: job.Game, A: player(1), B: player(0), Games: 200, Seed: 9}.Play(t.Context())).Elo()
	t.Logf("rated %.0f ± %.0f, and played %.0f ± %.0f", gap.Elo, gap.EloError, elo, margin)
	if math.Abs(gap.Elo-elo) > math.Hypot(gap.EloError, margin) || math.Abs(elo) < margin {
		t.Error("they disagree, or there is no gap to agree on")
	}
}

func TestWorkersAndInterruptionsChangeNothing(t *testing.T) {
	whole, broken := untrained(t, 8, 8), untrained(t, 8, 8)
	whole.Games, broken.Games, broken.Workers = 40, 40, 3
	want := gametest.Must(whole.Run(t.Context()))
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	broken.Progress = func(int, int64, int64) { cancel() }
	if _, err := broken.Run(ctx); err == nil {
		t.Fatal("it was not interrupted")
	}
	got := gametest.Must(broken.Run(t.Context()))
	if !reflect.DeepEqual(got.Runs, want.Runs) || got.Played >= want.Played {
		t.Errorf("%d games gave %v, and %d gave %v", got.Played, got.Runs, want.Played, want.Runs)
	}
}

func TestAFasterNetworkGetsMoreNodes(t *testing.T) {
	job := untrained(t, 8, 1024)
	job.Games = 1
	first := gametest.Must(job.Run(t.Context()))
	if narrow, wide := first.Newest(0).Nodes, first.Newest(1).Nodes; wide != 20 || narrow <= wide {
		t.Errorf("%d nodes for the narrow network, and %d for the wide", narrow, wide)
	}
	if again := gametest.Must(job.Run(t.Context())); again.Played != 0 {
		t.Errorf("asking again played %d games", again.Played)
	}
}

func TestAFileOfANewerVersionIsLeftAlone(t *testing.T) {
	job, newer, warnings := untrained(t, 8), []byte(`{"version": 2, "blocks": 7}`), 0
	job.Games, job.Notef = 1, func(string, ...any) { warnings++ }
	path := filepath.Join(job.Runs[0].Dir, FileName)
	if err := os.WriteFile(path, newer, 0o666); err != nil {
		t.Fatal(err)
	}
	gametest.Must(job.Run(t.Context()))
	if now := gametest.Must(os.ReadFile(path)); !bytes.Equal(now, newer) || warnings != 1 {
		t.Errorf("after %d warnings it holds %s", warnings, now)
	}
}

func FuzzFile(f *testing.F) {
	f.Add([]byte(`{"version":1,"speeds":{"a":1e6},"blocks":[{"a":"1:5","b":"2:5","seed":3,"rounds":[1,2,3,0,4]}]}`))
	f.Fuzz(func(t *testing.T, content []byte) {
		parsed, _ := parseFile(bytes.NewReader(content))
		for _, b := range parsed.Blocks {
			if m := stats.NewMatch(0, 1, b.Rounds); m.Rounds() > 0 {
				if lead := stats.Fit([]stats.Match{m}, stats.Vague(2)).Lead([]int{0}, []int{1}); math.IsNaN(lead.Elo + lead.Margin) {
					t.Errorf("%v gives %v", b.Rounds, lead)
				}
			}
		}
	})
}

func TestASnapshotFromBeforeARunWidenedGetsMoreNodes(t *testing.T) {
	job := untrained(t, 8)
	if err := gametest.Must(nn.New(nn.ValueKind, job.Game.Rules, job.Game.Encoder, []int{1024}, 1)).Save(nn.ValueKind.File(job.Runs[0].Dir)); err != nil {
		t.Fatal(err)
	}
	job.Games = 1
	if result := gametest.Must(job.Run(t.Context())); result.Runs[0][0].Nodes <= result.Newest(0).Nodes {
		t.Errorf("got %+v", result.Runs)
	}
}
