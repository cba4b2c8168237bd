package backgammon

import (
	"errors"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/kingmaker/kingmaker/internal/dev/gametest"
	"github.com/kingmaker/kingmaker/rules"
	"github.com/kingmaker/kingmaker/rules/rulestest"
)

const startID = "4HPwATDgc/ABMA"

func position(t testing.TB, text string) *State {
	t.Helper()
	s, err := Game{}.ParsePosition(text)
	if err != nil {
		t.Fatal(err)
	}
	return s.(*State)
}

// rolled sets up White's men and Black's, each by its own numbers, with White to play a roll.
func rolled(t *testing.T, men plain, roll string) *State {
	t.Helper()
	s, err := New(men, White)
	if err != nil {
		t.Fatal(err)
	}
	return position(t, Game{}.FormatPosition(s)+" "+roll)
}

func TestPromises(t *testing.T) {
	if err := rulestest.Check(Game{}, "27YPAADg/wcAQA black", "/38AAAAMAgAAAA white 6-2"); err != nil {
		t.Error(err)
	}
}

// The counts are those of GNU Backgammon 1.07.
func TestMovesFromTheStart(t *testing.T) {
	for roll, want := range map[string]int{
		"2-1": 15, "3-1": 16, "3-2": 17, "4-1": 14, "4-2": 18, "4-3": 17, "5-1": 8, "5-2": 8, "5-3": 9, "5-4": 9, "6-1": 10,
		"6-2": 14, "6-3": 14, "6-4": 14, "6-5": 7, "1-1": 42, "2-2": 75, "3-3": 73, "4-4": 52, "5-5": 4, "6-6": 11,
	} {
		if got := len(position(t, startID+" black "+roll).AppendMoves(nil)); got != want {
			t.Errorf("%s has %d moves, want %d", roll, got, want)
		}
	}
	if got, err := rules.Perft(t.Context(), Game{}, position(t, startID+" white"), 2); got != 447 || err != nil {
		t.Errorf("the rolls have %d moves in all, %v", got, err)
	}
}

func TestTraps(t *testing.T) {
	for text, want := range map[string]string{
		"4P8DAwD/PwAAIA white 6-5": "24/18",         // either die but not both, so the larger
		"4P8GABj/HxAAIA white 6-4": "24/14",         // 8/4 would leave no 6
		"27YPAADg/wcAQA white 5-3": "pass",          // a closed board
		"sA/4BwAA8P8BYA white 6-2": "bar/23",        // only one of two enters
		"/38AAAAMAgAAAA white 6-2": "8/off 8/2,3/1", // one die brings the last man home
		"/x8AADBCAAAAAA white 5-5": "pass",          // a blocked man stands higher
	} {
		s := position(t, text)
		var got []string
		for _, m := range s.AppendMoves(nil) {
			got = append(got, Game{}.FormatMove(s, m))
		}
		if strings.Join(got, " ") != want || (Game{}).FormatPosition(s) != text {
			t.Errorf("%s is written %s and has the moves %v, want %s", text, Game{}.FormatPosition(s), got, want)
		}
	}
}

func TestTheOpeningRollDecidesWhoStarts(t *testing.T) {
	for roll, want := range map[string]string{"3-1": startID + " white 3-1", "13": startID + " black 3-1"} {
		s := position(t, startID)
		m, err := Game{}.ParseMove(s, roll)
		if err != nil || s.Probability(m) != 1.0/30 {
			t.Fatalf("%s has probability %v, %v", roll, s.Probability(m), err)
		}
		if s.Play(s, m); (Game{}).FormatPosition(s) != want {
			t.Errorf("%s leads to %s, want %s", roll, Game{}.FormatPosition(s), want)
		}
	}
}

func TestMovesAsPlayersWriteThem(t *testing.T) {
	blots := plain{{24: 1, 13: 2, 8: 2}, {25 - 18: 1, 25 - 20: 1, 25 - 11: 1, 25 - 3: 2}}
	for _, c := range []struct {
		s          *State
		text, want string
	}{
		{position(t, startID+" white 3-1"), " 6/5  8/5 ", "8/5,6/5"},
		{position(t, startID+" white 3-1"), "8-5, 6-5", "8/5,6/5"},
		{position(t, startID+" white 6-5"), "24/18 18/13", "24/13"},
		{position(t, startID+" black 2-2"), "13/11 6/4 13/11 6/4", "13/11(2),6/4(2)"},
		{position(t, startID+" black 2-2"), "13/11(2) 11/9(2)", "13/9(2)"},
		{position(t, "sA/4BwAA8P8BYA white 6-2"), "25/23", "bar/23"},
		{position(t, "sA/4BwAA8P8BYA white 6-2"), "Bar/23", "bar/23"},
		{rolled(t, plain{{6: 2, 2: 1}, {1: 1}}, "6-2"), "6/0 2/OFF", "6/off,2/off"},
		{rolled(t, blots, "6-4"), "24/18/14", "24/18*/14"},
		{rolled(t, blots, "6-1"), "24/17", "24/17"},
		{rolled(t, blots, "6-1"), "24/18*/17", "24/18*/17"},
		{rolled(t, blots, "2-2"), "24/20 13/11(2)", "24/20*,13/11*(2)"},
		{rolled(t, blots, "2-2"), "24/16", "24/20*/18*/16"},
		{rolled(t, blots, "6-4"), "24/14", "ambiguous: it could be 24/18*/14 or 24/20*/14"},
		{rolled(t, blots, "5-1"), "8/3 8/7", "Black holds point 3"},
		{rolled(t, blots, "5-1"), "9/4 8/7", "White has too few men on 9"},
		{rolled(t, blots, "5-1"), "13/8", "no way to play all that can be played of 5-1"},
		{rolled(t, blots, "5-1"), "8/13 8/9", "higher points to the lower"},
		{rolled(t, blots, "5-1"), "pass", "may not pass"},
		{rolled(t, blots, "5-1"), "e4", "like 8/5 6/5"},
		{rolled(t, plain{{Bar: 1, 8: 2}, {1: 1}}, "3-2"), "8/5 8/6", "must first enter"},
		{rolled(t, plain{{13: 1, 3: 2}, {1: 1}}, "3-2"), "3/off 3/1", "before all men are home"},
		{position(t, "4P8DAwD/PwAAIA white 6-5"), "24/22", "the only way to play 6-5 is 24/18"},
		{position(t, startID+" white"), "1-3", "3-1"},
		{position(t, startID+" white"), "8/5 6/5", "the dice come first"},
		{position(t, startID), "3-3", "never a double"},
	} {
		m, err := Game{}.ParseMove(c.s, c.text)
		if err == nil && (Game{}).FormatMove(c.s, m) != c.want || err != nil && (!strings.Contains(c.want, " ") || !strings.Contains(err.Error(), c.want)) {
			t.Errorf("%q reads as %s, %v; want %s", c.text, Game{}.FormatMove(c.s, m), err, c.want)
		}
		if ambiguous := new(rules.AmbiguousError); errors.As(err, &ambiguous) != strings.HasPrefix(c.want, "ambiguous") {
			t.Errorf("%q gives %#v", c.text, err)
		}
	}
}

func TestImpossiblePositions(t *testing.T) {
	for text, want := range map[string]string{
		"4HPwATDgc/ABM":            "write a Position ID",
		startID + " red":           "write a Position ID",
		startID + " white 7-1":     "write a Position ID",
		startID + " white 3-1 3-1": "write a Position ID",
		"//8AAAAAAAAAAA":           "more than 15 men",
		"AQAAAAAAAgAAAA":           "both sides have men on White's 24-point",
		"AAAAAAAAAAAAAA":           "both sides have won",
		"AQAAAAAAAAAAAA white 3-1": "the game is over",
		"AQAAAAAAAAAAgA":           "beyond the last place",
	} {
		if _, err := (Game{}).ParsePosition(text); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s gives %v, want %s", text, err, want)
		}
	}
	closed := [Bar + 1]int{1: 2, 2, 2, 2, 2, 2, Bar: 1}
	if _, err := New(plain{closed, closed}, White); err == nil {
		t.Error("a position in which neither side can ever move is accepted")
	}
}

func FuzzText(f *testing.F) {
	gametest.Fuzz(f, []rules.Game{Game{}},
		gametest.Seed{Position: startID, Move: "1-3"},
		gametest.Seed{Position: startID + " white 2-2", Move: "13/11(2) 6/4*/2"},
		gametest.Seed{Position: "sA/4BwAA8P8BYA black 6-2", Move: "bar/23"},
		gametest.Seed{Position: "/38AAAAMAgAAAA white 6-2", Move: "8/off"})
}

// BenchmarkRandomGames reports the cost of listing a play, with the rolls and the turns taken.
func BenchmarkRandomGames(b *testing.B) {
	rng, plays := rand.New(rand.NewPCG(1, 2)), 0
	var moves []rules.Move
	for b.Loop() {
		for s := start(); !s.Over(); s.Play(&s, moves[rng.IntN(len(moves))]) {
			if moves = s.AppendMoves(moves[:0]); s.Forced() {
				plays += len(moves)
			}
		}
	}
	b.ReportMetric(float64(b.Elapsed().Nanoseconds())/float64(plays), "ns/play")
}
