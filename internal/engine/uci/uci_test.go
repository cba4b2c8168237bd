package uci

import (
	"slices"
	"strings"
	"testing"
	"time"

	"pgregory.net/rapid"

	"github.com/kingmaker/kingmaker/bots"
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

func TestClockNeverRunsOut(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		const moves, lag = 200, time.Millisecond
		period := time.Duration(rapid.IntRange(1000, 7200000).Draw(t, "clock")) * time.Millisecond
		increment := time.Duration(rapid.IntRange(0, 30000).Draw(t, "increment")) * time.Millisecond
		control := rapid.IntRange(0, 60).Draw(t, "moves in a period")
		record, left := rules.NewRecord(chess.Game{}, nil), period
		for move := range moves {
			r := request{numbers: map[string]int64{"wtime": left.Milliseconds(), "winc": increment.Milliseconds()}}
			if control > 0 {
				r.numbers["movestogo"] = int64(control - move%control)
			}
			p := r.plan(record, bots.Limits{}, defaultOverhead*time.Millisecond)
			if left -= p.hard + lag; left <= 0 || p.share <= 0 || p.share > p.hard {
				t.Fatalf("move %d is planned as %+v, and leaves %s", move+1, p, left)
			}
			if left += increment; control > 0 && (move+1)%control == 0 {
				left += period
			}
		}
	})
}

func TestPlan(t *testing.T) {
	start := rules.NewRecord(checkers.Game{}, nil)
	forced, _ := parsePosition(checkers.Game{}, []string{"fen", "B:W14:B9"})
	for _, c := range []struct {
		command string
		record  *rules.Record
		ceiling bots.Limits
		depth   int
		nodes   int64
	}{
		{"depth 9", start, bots.Limits{}, 9, endlessNodes},
		{"depth 0 nodes 70", start, bots.Limits{}, 1, 70},
		{"depth 999", start, bots.Limits{Nodes: 50}, 100, 50},
		{"btime 60000", start, bots.Limits{Depth: 2}, 2, 0},
		{"infinite", start, bots.Limits{Depth: 2}, 0, 0},
		{"mate 3", start, bots.Limits{}, 5, 0},
		{"btime 60000", forced, bots.Limits{}, 1, endlessNodes},
	} {
		r, _ := parseGo(strings.Fields(c.command))
		if p := r.plan(c.record, c.ceiling, 0); p.depth != c.depth || p.nodes != c.nodes {
			t.Errorf("go %s under %+v is planned as %+v", c.command, c.ceiling, p)
		}
	}
}

func TestReadInfo(t *testing.T) {
	var choice bots.Choice
	for _, step := range []struct {
		line string
		want bots.Choice
	}{
		{"depth 7 seldepth 12 multipv 1 score cp 0 nodes 900 nps 5 pv e2e4", bots.Choice{Depth: 7, Nodes: 900, Score: 0.5}},
		{"depth 6 multipv 2 score mate -1 nodes 950", bots.Choice{Depth: 7, Nodes: 950, Score: 0.5}},
		{"string depth 99 nodes 1", bots.Choice{Depth: 7, Nodes: 950, Score: 0.5}},
		{"score mate 3 depth 8 nodes", bots.Choice{Depth: 8, Nodes: 950, Score: 1}},
		{"score mate -2", bots.Choice{Depth: 8, Nodes: 950, Score: 0}},
	} {
		if readInfo(&choice, strings.Fields(step.line)); choice != step.want {
			t.Errorf("after %q the choice is %+v", step.line, choice)
		}
	}
}

func TestOffers(t *testing.T) {
	o := offers{}
	for line := range strings.Lines(`option name Skill Level type spin default 20 min -5 max 20
option name Ponder type check default false
option name Style type combo default Normal var Very Solid var Normal
option name Clear Hash type button
option name Book type string default <empty>`) {
		o.read(strings.Fields(line))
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
		got, err := o.command(c[0], c[1])
		if err != nil {
			got = err.Error()
		}
		if got != c[2] {
			t.Errorf("%s=%s gives %s", c[0], c[1], got)
		}
	}
}

func TestSplitCommand(t *testing.T) {
	for line, want := range map[string][]string{
		"  wine\tcake.exe ":         {"wine", "cake.exe"},
		`'C:\My Games\e.exe' -n ""`: {`C:\My Games\e.exe`, "-n", ""},
		`e --name="it's" $HOME;*`:   {"e", "--name=it's", "$HOME;*"},
		"e 'open":                   nil,
		" ":                         nil,
	} {
		if got, err := SplitCommand(line); !slices.Equal(got, want) || (err != nil) != (want == nil) {
			t.Errorf("%q splits into %q, %v", line, got, err)
		}
	}
}
