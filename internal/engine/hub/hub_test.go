package hub

import (
	"errors"
	"regexp"
	"slices"
	"strings"
	"testing"
	"time"

	"pgregory.net/rapid"

	"github.com/kingmaker/kingmaker/bots"
	"github.com/kingmaker/kingmaker/internal/engine/clock"
	"github.com/kingmaker/kingmaker/internal/engine/enginetest"
	"github.com/kingmaker/kingmaker/internal/engine/server"
	"github.com/kingmaker/kingmaker/internal/formats/lines"
	"github.com/kingmaker/kingmaker/rules"
	"github.com/kingmaker/kingmaker/rules/checkers"
	"github.com/kingmaker/kingmaker/rules/chess"
	"github.com/kingmaker/kingmaker/rules/draughts"
)

var start = "W" + strings.Repeat("b", 20) + strings.Repeat("e", 10) + strings.Repeat("w", 20)

func allGames() []rules.Game {
	all := []rules.Game{checkers.Game{}}
	for _, game := range draughts.Games() {
		all = append(all, game)
	}
	return all
}

func recordOf(t *testing.T, game rules.Game, position string, moves ...string) *rules.Record {
	t.Helper()
	s, err := game.ParsePosition(position)
	if err != nil {
		t.Fatal(err)
	}
	record := rules.NewRecord(game, s)
	for _, text := range moves {
		m, err := game.ParseMove(record.State(), text)
		if err != nil {
			t.Fatal(err)
		}
		_ = record.Play(m)
	}
	return record
}

func TestMovesNameTheirVictims(t *testing.T) {
	for _, c := range []struct {
		game           rules.Game
		position, want string
	}{
		{draughts.International, "W:W28:B23", "28x19x23"},
		{draughts.International, "W:WK46:B24,37", "46x30x24x37 46x35x24x37"},
		{draughts.International, "W:W38:B22,23,32,33", "38x38x22x23x32x33"},
		{draughts.Russian, "W:W22:B11,17,18", "22x13x17 22x8x11x18"},
		{checkers.Game{}, "B:W14,23:B9", "9x27x14x23"},
	} {
		record := recordOf(t, c.game, c.position)
		var got []string
		for _, m := range record.Legal() {
			got = append(got, formatLine(c.game, record.State(), []rules.Move{m})...)
		}
		if slices.Sort(got); strings.Join(got, " ") != c.want {
			t.Errorf("%s has the moves %v", c.position, got)
		}
	}
	record := recordOf(t, draughts.International, "W:WK46:B24,37")
	for text, legal := range map[string]bool{"46x35x37x24": true, "46x35": true, "46x35x24": false, "46x19x35": false, "": false} {
		if _, err := parseMove(record, text); (err == nil) != legal {
			t.Errorf("%q: %v", text, err)
		}
	}
}

func TestGamesReadBack(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		game := rapid.SampledFrom(allGames()).Draw(t, "game")
		record := rules.NewRecord(game, nil)
		for n := rapid.IntRange(0, 120).Draw(t, "plies"); n > 0 && !record.Ended(); n-- {
			_ = record.Play(rapid.SampledFrom(record.Legal()).Draw(t, "move"))
		}
		whole, err := parseRecord(game, "", formatLine(game, record.Start(), record.Moves()))
		if err != nil || !slices.Equal(whole.Moves(), record.Moves()) {
			t.Fatalf("the moves do not read back: %v", err)
		}
		command, _, _ := strings.Cut(formatSearch(record, bots.Limits{}, nil), "\n")
		_, args := split(command)
		read, err := parseRecord(game, values(args)["pos"], strings.Fields(values(args)["moves"]))
		if err != nil || read.State().Hash() != record.State().Hash() || read.State().Reversible() != record.State().Reversible() {
			t.Fatalf("%s does not read back: %v", command, err)
		}
	})
}

func TestIncrementComesBeforeTheMove(t *testing.T) {
	own := clock.Control{Moves: 9, Base: time.Minute, Increment: 1500 * time.Millisecond}.Start()
	const level = "level moves=9 time=58.5 inc=1.5"
	if got := formatSearch(rules.NewRecord(draughts.International, nil), bots.Limits{}, []clock.Clock{own, {}}); got != "pos pos="+start+"\n"+level+"\ngo think" {
		t.Errorf("the engine is sent\n%s", got)
	}
	_, args := split(level)
	if r, err := parseLevel(values(args)); err != nil || r.Clock.Left != time.Minute || r.Clock.MovesToGo != 9 {
		t.Errorf("it reads as %#v, %v", r.Clock, err)
	}
}

func TestReadInfo(t *testing.T) {
	for line, want := range map[string][2]int{"info score=-0.31": {-31, 0}, "info score=99.95": {0, 5}, `info pv="1-6 x=y" score = -99.96`: {0, -4}} {
		_, args := split(line)
		if choice := readInfo(args).Score; [2]int{choice.Eval, choice.Mate} != want {
			t.Errorf("after %q the choice is %+v", line, choice)
		}
	}
}

func TestVariantIsSet(t *testing.T) {
	for _, c := range []struct {
		game       rules.Game
		param, end string
	}{
		{draughts.International, "param name=book value=true type=bool", "init"},
		{draughts.Russian, `param name=variant value=normal type=enum values="normal russian"`, "set-param name=variant value=russian\ninit"},
		{draughts.Russian, `param name=variant value=normal type=enum values="normal killer"`, "hub"},
	} {
		protocol, _ := Protocol(c.game)
		last := ""
		err := protocol.Handshake(func(commands, _ string, other func(string, []string)) error {
			if last = commands; other != nil {
				other(split(c.param))
			}
			return nil
		}, nil)
		if last != c.end || (err != nil) != (c.end == "hub") {
			t.Errorf("%s with %s ends in %q, %v", c.game.Name(), c.param, last, err)
		}
	}
	if _, err := Protocol(chess.Game{}); err == nil {
		t.Error("chess was accepted")
	}
}

func serve(t *testing.T, commands string, ceiling bots.Limits) string {
	t.Helper()
	config := server.Config{Games: append(allGames(), chess.Game{}), Defaults: server.Settings{Game: draughts.International.Name()}, Ceiling: ceiling}
	config.Open = func(s server.Settings) (rules.Game, server.Factory, error) {
		game := config.Games[slices.IndexFunc(config.Games, func(g rules.Game) bool { return g.Name() == s.Game })]
		return game, enginetest.Serving(bots.Lookahead(game, func(rules.State) int { return 0 }, bots.SearchOptions{Limits: bots.Limits{Nodes: 20}})), nil
	}
	var out strings.Builder
	if err := Serve(t.Context(), strings.NewReader(commands), &out, config); err != nil && !errors.Is(err, lines.ErrTooLong) {
		t.Fatal(err)
	}
	return out.String()
}

func TestServe(t *testing.T) {
	for commands, want := range map[string]string{
		"hub\nxyzzy\ninit\nping": `id name=Kingmaker .*\nparam name=variant value=normal type=enum values="english normal brazilian [^"]*giveaway"\n(param .*\n)+wait\nready\npong`,
		"pos pos=" + start + ` moves="32-28 17-22"` + "\nlevel depth=2\ngo think":                `(info depth=\d score=0.00 nodes=\d+ time=\S+ nps=\S+ pv="28x17x22.*"\n)+done move=28x17x22 ponder=1[12]x2[12]x17`,
		"pos pos=Weeeeeeeeeeeeeeeeeeeeeebeeeeweeeeeeeeeeeeeeeeeeeeee\nlevel depth=3\ngo analyze": `(info .* score=99.99 .*\n)+done move=28x19x23`,
		"set-param name=variant value=russian\ninit\nlevel nodes=9\ngo think":                    `ready\n(info .*\n)+done move=2[1-4]-(17|18|19|20).*`,
		"level infinite\ngo analyze\nstop":                                                       `(info .*\n)*done move=3\d-\d\d.*`,
		"set-param name=variant value=frisian":                                                   `error message="option variant is unchanged: 'frisian' is not one of .*"`,
		"pos pos=Wbw\ngo think":                                                                  `error message="a position of .*"\nerror message=.*\ndone`,
	} {
		if got := serve(t, commands, bots.Limits{}); !regexp.MustCompile(`^` + want + `\n$`).MatchString(got) {
			t.Errorf("%s\nis answered\n%s", commands, got)
		}
	}
}

func FuzzServe(f *testing.F) {
	f.Add("hub\ninit\npos pos=" + start + " moves=\"32-28\nlevel moves=-1 time=1e99 inc=nan\ngo ponder\nponder-hit")
	f.Add("set-param name=variant value=english\nnew-game\nlevel infinite\ngo\nstop\npos moves=9x9x9\ngo think")
	f.Fuzz(func(t *testing.T, commands string) {
		for line := range strings.Lines(serve(t, commands, bots.Limits{Nodes: 20})) {
			word, _ := split(line)
			if !slices.Contains([]string{"id", "param", "wait", "ready", "pong", "info", "done", "error"}, word) || strings.Contains(line, `="the bot crashed`) {
				t.Errorf("the engine said %q", line)
			}
		}
	})
}

func FuzzEngineOutput(f *testing.F) {
	f.Add("param name=a type=int min=1\nwait\ninfo depth=-1 score=1e999 nodes=x\ninfo score=-inf\ndone move=32-28", "a", "1")
	f.Fuzz(func(t *testing.T, output, option, value string) {
		protocol, _ := Protocol(draughts.International)
		enginetest.ReadOutput(t, protocol, draughts.International, output, map[string]string{option: value})
	})
}
