package yali_test

import (
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/kingmaker/kingmaker/internal/dev/gametest"
	"github.com/kingmaker/kingmaker/rules"
	"github.com/kingmaker/kingmaker/rules/rulestest"
	"github.com/kingmaker/kingmaker/rules/yali"
)

const (
	board = "gggg/gggg/4/4/4/4/4/4/4/4/ssss/ssss"
	lanes = " 9,10,11,12 1,2,3,4 "
	start = board + lanes + "s"
	// Silver's a5 reaches a9 over its own b6 and b8, or over Gold's a6 and its own a8.
	twoPaths = "4/4/4/4/ss2/4/gs2/s3/gggg/ggg1/4/ssss" + lanes + "s"
	// Silver wins with d11-d12 and c10-d11.
	nearlyHome = "sss1/ssss/2s1/4/4/4/4/4/4/g3/1ggg/gggg 1,2,3,5 1,2,3,4 s"
	// Gold holds d12, so the last Silver marble waits on a10 with no way forward.
	shutOut = "sssg/ssss/s3/4/4/4/4/4/4/4/ggg1/gggg 1,2,3,4 1,2,3,4 s"
)

var basic, advanced = yali.Game{}, yali.Game{Advanced: true}

func position(t gametest.T, game yali.Game, text string) *yali.State {
	t.Helper()
	return gametest.Position(t, game, text).(*yali.State)
}

func TestConformance(t *testing.T) {
	for _, game := range []yali.Game{basic, advanced} {
		if err := rulestest.Check(game, twoPaths, nearlyHome, shutOut); err != nil {
			t.Errorf("%s: %v", game.Name(), err)
		}
	}
}

func TestLegalMoves(t *testing.T) {
	for _, test := range [][3]string{
		{start, "", "a1-a3 a1-c3 a2-a3 a2-b3 b1-b3 b1-d3 b2-a3 b2-b3 b2-c3 c1-a3 c1-c3 c2-b3 c2-c3 c2-d3 d1-b3 d1-d3 d2-c3 d2-d3"},
		{nearlyHome, "d11-d12", "s5-s4"},
		{"s3/4/4/gggg/gggg/4/4/4/4/4/sss1/ssss 7,9,11,12 1,2,3,4 s bonus", "", "s11-s10 s12-s10 s12-s6 s12-s8 s7-s6 s9-s8"},
		{shutOut, "", "pass"},
	} {
		if got := gametest.Legal(basic, gametest.Play(t, basic, test[0], test[1]).State()); got != test[2] {
			t.Errorf("%s then %q: got %s, want %s", test[0], test[1], got, test[2])
		}
	}
}

func TestTurns(t *testing.T) {
	for _, test := range []struct {
		why         string
		game        yali.Game
		from, moves string
		want        string // what follows the lanes in the position's text
		tilt        int
	}{
		{"a step tips the board", basic, start, "a2-a3", "g", 1},
		{"a level board leaves the turn", basic, start, "a2-a3 a11-a10", "g", 0},
		{"Gold tips it back", basic, start, "a2-a3 a11-a10 a10-a9", "s", -1},
		{"sideways keeps the turn", basic, start, "a2-a3 a11-a10 b11-a11 a11-b11", "g sideways=2", 0},
		{"forward clears the count", basic, start, "a2-a3 a11-a10 b11-a11 a11-b10", "s", -1},
		{"the far row earns a bonus", basic, nearlyHome, "d11-d12", "s bonus", -31},
		{"but not in the advanced rules", advanced, nearlyHome, "d11-d12", "s", -31},
		{"nor along it", basic, nearlyHome, "c12-d12", "s sideways=1", -32},
		{"a bonus presses its own end down", basic, nearlyHome, "d11-d12 s5-s4", "s", -32},
		{"it lapses with no edge move", basic, strings.Replace(nearlyHome, "3,5", "3,4", 1), "d11-d12", "s", -32},
		{"one path over an opponent is enough", advanced, twoPaths, "a5-a9", "s bonus", -38},
		{"but not in the basic rules", basic, twoPaths, "a5-a9", "s", -38},
		{"its own marbles earn nothing", advanced, twoPaths, "a5-c7", "s", -40},
		{"a pass gives up the turn against the tilt", basic, shutOut, "pass", "g passes=1", -24},
	} {
		s := gametest.Play(t, test.game, test.from, test.moves).State().(*yali.State)
		if got := strings.SplitN(test.game.FormatPosition(s), " ", 4)[3]; got != test.want || s.Tilt() != test.tilt {
			t.Errorf("%s: got %q and tilt %d, want %q and %d", test.why, got, s.Tilt(), test.want, test.tilt)
		}
	}
}

func TestEndings(t *testing.T) {
	for _, test := range []struct {
		from, moves, reason string
		silver              float32
	}{
		{nearlyHome, "d11-d12 s5-s4", "", 0},
		{nearlyHome, "d11-d12 s5-s4 c10-d11", "all marbles across", 1},
		{shutOut, "pass", "", 0},
		{shutOut + " passes=1", "pass", "two passes", 0.5},
		{shutOut, "pass d12-d10", "", 0},
	} {
		outcome, ended := gametest.Play(t, basic, test.from, test.moves).Outcome()
		if outcome.Reason != test.reason || outcome.Scores[yali.Silver] != test.silver || ended != (test.reason != "") {
			t.Errorf("%s then %q: got %v, want %q with %v for Silver", test.from, test.moves, outcome, test.reason, test.silver)
		}
	}
}

func TestPath(t *testing.T) {
	s := position(t, advanced, twoPaths)
	m, _ := advanced.ParseMove(s, "a5-a9")
	if got := fmt.Sprint(s.Path(m)); got != "[a5 a7 a9]" {
		t.Errorf("the path that earns the bonus is %s", got)
	}
}

func TestGain(t *testing.T) {
	for _, test := range []struct {
		from, moves, move string
		want              int
	}{
		{start, "", "a1-a3", 0},
		{nearlyHome, "", "d11-d12", 1},
		{nearlyHome, "", "c12-d12", -1},
		{nearlyHome, "d11-d12 s5-s4", "c10-d11", 100},
		{"s3/4/4/gggg/gggg/4/4/4/4/4/sss1/ssss 7,9,11,12 1,2,3,4 s bonus", "", "s12-s6", 6},
	} {
		s := gametest.Play(t, basic, test.from, test.moves).State().(*yali.State)
		if m, err := basic.ParseMove(s, test.move); err != nil || s.Gain(m) != test.want {
			t.Errorf("%s: got %d, %v; want %d", test.move, s.Gain(m), err, test.want)
		}
	}
}

// A side has 80 rows to cover and its edge marbles 32. Before each forward move
// come at most three sideways moves, a pass and three more, and a draw adds 8.
func TestGamesEnd(t *testing.T) {
	const longest = 2*(80*8+32) + 8
	rng := rand.New(rand.NewPCG(1, 1))
	for _, game := range []yali.Game{basic, advanced} {
		for _, stalling := range []bool{false, true} {
			for range 100 {
				record := rules.NewRecord(game, nil)
				for moves := record.Legal(); len(moves) > 0; moves = record.Legal() {
					m := moves[rng.IntN(len(moves))]
					if stalling {
						m = moves[len(moves)-1] // sideways moves are listed last
					}
					if err := record.Play(m); err != nil || len(record.Moves()) > longest {
						t.Fatalf("%s: %v after %d plies", game.Name(), err, len(record.Moves()))
					}
				}
				if outcome, _ := record.Outcome(); outcome.Reason != "all marbles across" && outcome.Reason != "two passes" {
					t.Fatalf("%s: a game ended by %q", game.Name(), outcome.Reason)
				}
			}
		}
	}
}

func TestParseMove(t *testing.T) {
	for _, text := range []string{"B2-C3", "b2c3", " b2 c3 ", "b02–c3"} {
		if m, err := basic.ParseMove(basic.Start(), text); err != nil || basic.FormatMove(basic.Start(), m) != "b2-c3" {
			t.Errorf("%q: got %#x, %v", text, m, err)
		}
	}
	for _, test := range [][4]string{
		{start, "", "b2", "is no move"},
		{start, "", "b2-e3", "e3 is off the board"},
		{start, "", "b13-b3", "b13 is off the board"},
		{start, "", "b11-b10", "Silver has no marble on b11"},
		{start, "", "b2-b4", "no step or chain"},
		{start, "", "s9-s8", "only as a bonus"},
		{start, "", "pass", "may not pass"},
		{start, "a2-a3 a11-a10 b11-a11 a11-b11 b11-a11", "a11-b11", "after three sideways moves"},
		{nearlyHome, "d11-d12", "c10-d11", "must move an edge marble"},
		{nearlyHome, "d11-d12 s5-s4 c10-d11", "a3-a2", "the game is over"},
		{shutOut, "", "a10-a11", "must pass"},
	} {
		if _, err := basic.ParseMove(gametest.Play(t, basic, test[0], test[1]).State(), test[2]); err == nil || !strings.Contains(err.Error(), test[3]) {
			t.Errorf("%q: got %v, want %q", test[2], err, test[3])
		}
	}
}

func TestParsePosition(t *testing.T) {
	for _, text := range []string{start, strings.ToUpper(start), `"` + strings.Replace(board, "4", "..2", 1) + " 12,11,10,9  1,2,3,4 s passes=0\"\n"} {
		if got := basic.FormatPosition(position(t, basic, text)); got != start || got != basic.FormatPosition(basic.Start()) {
			t.Errorf("%q: got %s", text, got)
		}
	}
	swap := func(old, replacement string) string { return strings.Replace(start, old, replacement, 1) }
	for _, test := range [][2]string{
		{board, "expected the board"},
		{swap("4/", ""), "11 ranks"},
		{swap("gggg", "ggggs"), "rank 12 has 5 holes"},
		{swap("gggg", "gggx"), "rank 12 has 'x'"},
		{swap("4/", "s3/"), "Silver has 9 marbles"},
		{swap("gggg", "ggg1"), "Gold has 7 marbles"},
		{swap("9,", ""), "Silver has 3 edge marbles"},
		{swap("9,", "10,"), "s10 holds two marbles"},
		{swap("3,4", "3,13"), `Gold's lane: "13" is no rank`},
		{swap(" s", " b"), "the mover is"},
		{swap("4/ssss/ssss", "s3/1sss/ssss"), "Silver is to move, but Gold's end is down (row sums 43 to 42)"},
		{"ssss/ssss/4/4/4/4/4/4/4/4/gggg/gggg" + lanes + "s", "both sides have won"},
		{"ssss/ssss/4/4/4/4/4/4/4/g3/1ggg/gggg" + lanes + "s bonus", "once the game is won"},
		{start + " sideways=4", "the limit is 3"},
		{start + " passes=3", "ends after 2"},
		{start + " passes=1 passes=1", "twice"},
		{start + " sideways", "is not bonus"},
		{start + " bonus", "no marble on the far row"},
		{shutOut + " bonus", "no edge marble that can move"},
		{nearlyHome + " bonus sideways=1", "follows a forward move"},
	} {
		if _, err := basic.ParsePosition(test[0]); err == nil || !strings.Contains(err.Error(), test[1]) {
			t.Errorf("%s: got %v, want %q", test[0], err, test[1])
		}
	}
}

// Datasets hold these bytes and moves, so they never change.
func TestPacking(t *testing.T) {
	const want = "fe0100000000000f" + "ff0000000000000f" + "01000000"
	s := basic.Start()
	s.Play(s, 8<<6) // a1-a3, from place 0 to place 8
	if got := fmt.Sprintf("%x", s.AppendPacked(nil)); got != want {
		t.Errorf("got %s", got)
	}
}

func FuzzGame(f *testing.F) {
	gametest.Fuzz(f, []rules.Game{basic, advanced},
		gametest.Seed{Position: start, Move: "b2-c3"},
		gametest.Seed{Variant: 1, Position: twoPaths + " sideways=3 passes=1", Move: "a5a9"},
		gametest.Seed{Position: nearlyHome + " bonus", Move: "s5-s4"},
		gametest.Seed{Position: shutOut, Move: "pass"},
	)
}

func BenchmarkPerft(b *testing.B) {
	var leaves uint64
	for b.Loop() {
		count, _ := rules.Perft(b.Context(), advanced, advanced.Start(), 6)
		leaves += count
	}
	b.ReportMetric(float64(leaves)/b.Elapsed().Seconds(), "leaves/s")
}
