package uci

import (
	"reflect"
	"slices"
	"strings"
	"testing"
	"time"

	"pgregory.net/rapid"

	"github.com/kingmaker/kingmaker/bots"
	"github.com/kingmaker/kingmaker/internal/engine/client"
	"github.com/kingmaker/kingmaker/internal/engine/clock"
	"github.com/kingmaker/kingmaker/internal/engine/server"
	"github.com/kingmaker/kingmaker/rules"
	"github.com/kingmaker/kingmaker/rules/checkers"
	"github.com/kingmaker/kingmaker/rules/chess"
)

func TestPositionCommandReadsBack(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		game := rapid.SampledFrom([]rules.Game{checkers.Game{}, chess.Game{}}).Draw(t, "game")
		record := rules.NewRecord(game, nil)
		for range 2 { // some moves make the start, and the rest are listed
			record = rules.NewRecord(game, record.State())
			for n := rapid.IntRange(0, 40).Draw(t, "plies"); n > 0 && len(record.Legal()) > 0; n-- {
				_ = record.Play(rapid.SampledFrom(record.Legal()).Draw(t, "move"))
			}
		}
		read, err := parsePosition(game, strings.Fields(formatPosition(record))[1:])
		if err != nil || !slices.Equal(read.Hashes(), record.Hashes()) {
			t.Fatalf("%s does not read back: %v", formatPosition(record), err)
		}
	})
}

func TestParseGo(t *testing.T) {
	black := rules.NewRecord(checkers.Game{}, nil)
	for command, want := range map[string]server.Request{
		"depth 0 nodes 70 xyzzy":                 {Depth: 1, Nodes: 70},
		"btime 9000 binc 20 wtime 1 movestogo 3": {Clock: clock.Clock{Control: clock.Control{Increment: 20 * time.Millisecond}, Left: 9 * time.Second, MovesToGo: 3}},
		"btime 9000 movestogo 0":                 {Clock: clock.Clock{Left: 9 * time.Second}},
		"movetime 99999999999999999999":          {MoveTime: server.MaxTime},
		"searchmoves 9-13 mate 2":                {Mate: 2, Analysis: true, Moves: black.Legal()[:1]},
	} {
		if got, err := parseGo(black, strings.Fields(command)); err != nil || !reflect.DeepEqual(got, want) {
			t.Errorf("go %s reads as %+v, %v", command, got, err)
		}
	}
}

func TestClocksAreSentByColour(t *testing.T) {
	first := clock.Control{Moves: 40, Base: time.Minute}.Start()
	second := clock.Control{Base: time.Second, Increment: 10 * time.Millisecond}.Start()
	for _, c := range []struct {
		game   rules.Game
		clocks []clock.Clock
		want   string
	}{
		{chess.Game{}, []clock.Clock{first, second}, "wtime 60000 btime 1000 winc 0 binc 10 movestogo 40"},
		{checkers.Game{}, []clock.Clock{first, second}, "wtime 1000 btime 60000 winc 10 binc 0 movestogo 40"},
		{chess.Game{}, []clock.Clock{second, {}}, "wtime 1000 btime 1000 winc 10 binc 10"},
	} {
		if got := formatSearch(rules.NewRecord(c.game, nil), bots.Limits{}, c.clocks); got != "position startpos\ngo "+c.want {
			t.Errorf("%s is sent %q", c.game.Name(), got)
		}
	}
}

func TestUnknownWordsOfAnEngineAreSkipped(t *testing.T) {
	for line, want := range map[string]string{"joho bestmove e2e4": "bestmove", "info string bestmove": "info", "Mock 1.0": "", "\t? uciok": "uciok"} {
		if got, _ := Protocol().Split(line); got != want {
			t.Errorf("%q reads as %q", line, got)
		}
	}
}

func TestReadInfo(t *testing.T) {
	var findings client.Findings
	for _, step := range []struct {
		line string
		want bots.Choice
	}{
		{"depth 4 nodes 100", bots.Choice{Nodes: 100}},
		{"depth 7 seldepth 12 multipv 1 score cp 0 nodes 900 nps 5 pv e2e4", bots.Choice{Depth: 7, Nodes: 900, Score: 0.5}},
		{"depth 6 multipv 2 score mate -1 nodes 950", bots.Choice{Depth: 7, Nodes: 950, Score: 0.5}},
		{"depth 8 score cp -900 upperbound", bots.Choice{Depth: 7, Nodes: 950, Score: 0.5}},
		{"string depth 99 nodes 1", bots.Choice{Depth: 7, Nodes: 950, Score: 0.5}},
		{"score mate 3 depth 8 nodes", bots.Choice{Depth: 8, Nodes: 950, Score: 1, Mate: 5}},
		{"score mate -2", bots.Choice{Depth: 8, Nodes: 950, Mate: -4}},
	} {
		findings.Add(readInfo(strings.Fields(step.line)))
		if choice := findings.Choice(0); choice != step.want {
			t.Errorf("after %q the choice is %+v", step.line, choice)
		}
	}
}

func TestOptionsOfAnEngine(t *testing.T) {
	o := client.Options{}
	for line := range strings.Lines(`option name Skill Level type spin default 20 min -5 max 20
option name Ponder type check default false
option name Style type combo default Normal var Very Solid var Normal
option name Clear Hash type button
option name Book type string default <empty>`) {
		option, _ := parseOption(strings.Fields(line)[1:])
		o.Add(option)
	}
	for _, c := range [][3]string{
		{"skill level", "-5", "setoption name Skill Level value -5"},
		{"Skill Level", "21", `option Skill Level: "21" is not a whole number from -5 to 20`},
		{"Ponder", "TRUE", "setoption name Ponder value true"},
		{"Ponder", "1", `option Ponder: "1" is not one of true, false`},
		{"Style", "very solid", "setoption name Style value Very Solid"},
		{"Clear Hash", "", "setoption name Clear Hash"},
		{"Book", "", "setoption name Book value <empty>"},
		{"Skil", "1", `it has no option "Skil", only ["Book" "Clear Hash" "Ponder" "Skill Level" "Style"]`},
	} {
		commands, err := o.Commands(map[string]string{c[0]: c[1]}, formatSetOption)
		got := strings.Join(commands, "")
		if err != nil {
			got = err.Error()
		}
		if got != c[2] {
			t.Errorf("%s=%s gives %s", c[0], c[1], got)
		}
	}
}
