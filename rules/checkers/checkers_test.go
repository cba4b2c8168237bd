package checkers_test

import (
	"errors"
	"fmt"
	"strings"
	"testing"

	"github.com/kingmaker/kingmaker/internal/dev/gametest"
	"github.com/kingmaker/kingmaker/rules"
	"github.com/kingmaker/kingmaker/rules/checkers"
	"github.com/kingmaker/kingmaker/rules/rulestest"
)

const (
	start       = "B:W21-32:B1-12"
	startString = "/r/r/r/rr/r/r/r//r/r/r/r_/_/_/_//_/_/_/_b/b/b/b//b/b/b/bb/b/b/b/"
	kingTour    = "B:W6,7,8,14,15,16,22,23,24:BK2"
)

var game = checkers.Game{}

func TestConformance(t *testing.T) {
	if err := rulestest.Check(game, kingTour, "W:WK1,K2:BK31,K32"); err != nil {
		t.Fatal(err)
	}
}

func TestPerft(t *testing.T) { checkPerft(t, func(count uint64) bool { return count < shallow }) }

const shallow = 20_000_000

// The counts from the start are Aart Bik's (OEIS A133046); the others agree with Cake.
func checkPerft(t *testing.T, wanted func(count uint64) bool) {
	for text, counts := range map[string][]uint64{
		start:    {7, 49, 302, 1469, 7361, 36768, 179740, 845931, 3963680, 18391564, 85242128, 388623673},
		kingTour: {14, 114, 266, 2026, 5399, 42264, 122050},
		"B:W18,24,27,28,K10,K15:B12,16,20,K22,K25,K29": {5, 38, 178, 1378, 5836, 40745, 197933},
	} {
		for i, want := range counts {
			if !wanted(want) {
				continue
			}
			if got, err := rules.Perft(t.Context(), game, gametest.Position(t, game, text), i+1); got != want || err != nil {
				t.Errorf("%s, depth %d: got %d, %v; want %d", text, i+1, got, err, want)
			}
		}
	}
}

func TestTraps(t *testing.T) {
	for text, want := range map[string]string{
		"B:W26,27:B22":     "22x31",
		"B:W14,23:B9":      "9x18x27",
		"B:W14,24:B9,K28":  "28x19 9x18",
		"B:W6,7,14,15:BK2": "2x11x18x9x2 2x9x18x11x2",
		"W:W32:B23,27,28":  "",
		"B:W14,15,18,21,22,23,30:B6,7,8,10,12,13": "10x17x26 10x19x26",
	} {
		if got := gametest.Legal(game, gametest.Position(t, game, text)); got != want {
			t.Errorf("%s: got %v, want %s", text, got, want)
		}
	}
}

func TestEndings(t *testing.T) {
	const shuffle = "1-5 32-28 5-1 28-32 "
	for _, test := range []struct {
		from, moves, reason string
		black               float32
	}{
		{"W:W32:B23,27,28", "", "no move left", 1},
		{"B:W32:B23,27,28", "", "", 0},
		{"B:W5,6,10:B1", "", "no move left", 0},
		{"B:W14:B9", "9x18", "no pieces left", 1},
		{"B:WK32:BK1", shuffle, "", 0},
		{"B:WK32:BK1", shuffle + shuffle, "repetition", 0.5},
		{"B:WK32:BK1:H78", "1-5", "", 0},
		{"B:WK32:BK1:H78", "1-5 32-28", "forty-move rule", 0.5},
		{"B:WK32:BK1,2:H79", "2-7", "", 0},
		{"B:WK32,K6:BK1:H79", "1x10", "", 0},
		{"B:W32:B23,28,K24:H79", "24-27", "no move left", 1},
	} {
		outcome, ended := gametest.Play(t, game, test.from, test.moves).Outcome()
		if outcome.Reason != test.reason || outcome.Scores[checkers.Black] != test.black || ended != (test.reason != "") {
			t.Errorf("%s then %q: got %v, want %q with %v for Black", test.from, test.moves, outcome, test.reason, test.black)
		}
	}
}

func TestPlay(t *testing.T) {
	for _, test := range [][3]string{
		{"B:W26,27:B22", "22x31", "W:W27:BK31"},
		{"B:W6,7,14,K15,32:BK2", "2x9x18x11x2", "W:W32:BK2"},
		{"W:W5:B12", "5-1 12-16 1-6", "B:WK6:B16:H1"},
	} {
		if got := game.FormatPosition(gametest.Play(t, game, test[0], test[1]).State()); got != test[2] {
			t.Errorf("%s then %s: got %s, want %s", test[0], test[1], got, test[2])
		}
	}
}

func TestParseMove(t *testing.T) {
	for _, test := range [][3]string{
		{start, "11x15", "11-15"},
		{start, " 09 - 13 ", "9-13"},
		{start, "11–15", "11-15"},
		{"W:W21-32:B1-12", "C3-D4", "22-18"},
		{"W:W21-32:B1-12", "a3b4", "21-17"},
		{"B:W14,23:B9", "9-27", "9x18x27"},
		{"B:W6,7,14,15:BK2", "2x11x18x9x2", "2x11x18x9x2"},
	} {
		s := gametest.Position(t, game, test[0])
		if m, err := game.ParseMove(s, test[1]); err != nil || game.FormatMove(s, m) != test[2] {
			t.Errorf("%q: got %#x, %v; want %s", test[1], m, err, test[2])
		}
	}
	for text, cause := range map[string]string{"9x18": "jump to the end", "9": "no move", "9-33": "10×10", "a2-b3": "light square", "9-0": "off the board"} {
		if _, err := game.ParseMove(gametest.Position(t, game, "B:W14,23:B9"), text); err == nil || !strings.Contains(err.Error(), cause) {
			t.Errorf("%q: got %v, want %q", text, err, cause)
		}
	}
	_, err := game.ParseMove(gametest.Position(t, game, "B:W14,15,18,21,22,23,30:B6,7,8,10,12,13"), "10x26")
	if ambiguous, ok := errors.AsType[*rules.AmbiguousError](err); !ok || len(ambiguous.Moves) != 2 {
		t.Errorf("10x26: got %v, want two readings", err)
	}
}

func TestParsePosition(t *testing.T) {
	for text, want := range map[string]string{
		startString:            game.FormatPosition(game.Start()),
		startString + " b":     "W" + game.FormatPosition(game.Start())[1:],
		"b:b1-3,k09:w32, 21.":  "B:W21,32:B1,2,3,K9",
		`"W:WK1-2:B12:H7:F40"`: "W:WK1,K2:B12:H7",
		"W:W3:B30":             "W:WK3:BK30",
		"B:Wa1,Kc3:Bh8":        "B:WK22,29:B4",
	} {
		if got := game.FormatPosition(gametest.Position(t, game, text)); got != want {
			t.Errorf("%s: got %s, want %s", text, got, want)
		}
	}
	for text, cause := range map[string]string{
		"B:W21:B21": "two pieces", "B:W20-32:B1": "13 pieces", "?:W21:B1": "side to move", "W:W31-50:B1-20": "10×10",
		"B:W21:W22": "twice", "W::.": "no pieces", "B:W9-5:B1": "backward", startString[1:]: "64 characters",
		"r" + startString[1:]: "unplayable", startString + " w": "mover", "B:W21:X1": "neither",
	} {
		if _, err := game.ParsePosition(text); err == nil || !strings.Contains(err.Error(), cause) {
			t.Errorf("%s: got %v, want %q", text, err, cause)
		}
	}
	if got := game.Start().(*checkers.State).BoardString(); got != startString+" r" {
		t.Errorf("the start's board string is %s", got)
	}
}

func TestBoardStringsReadBack(t *testing.T) {
	for _, s := range gametest.RandomPositions(game, 500) {
		if text := s.(*checkers.State).BoardString(); gametest.Position(t, game, text).Hash() != s.Hash() {
			t.Fatalf("%s is written %s, which is another position", game.FormatPosition(s), text)
		}
	}
}

// Datasets hold these bytes and moves, so they never change.
func TestPacking(t *testing.T) {
	s := gametest.Position(t, game, "W:WK32,14:B1,9:H7")
	if got := fmt.Sprintf("%x", s.AppendPacked(nil)); got != "01010000"+"00200080"+"00000080"+"0107" {
		t.Errorf("packed as %s", got)
	}
	if m := gametest.Move(t, game, s, "14x5"); m != 13|4<<5|1<<10|3<<14 {
		t.Errorf("14x5 is %#x", m)
	}
	for cause, packed := range map[string][]byte{
		"a Black man on the last row":   {0, 0, 0, 0x80, 0, 1, 0, 0, 0, 0, 0, 0, 0, 0},
		"a White man on the first":      {0, 1, 0, 0, 1, 0, 0, 0, 0, 0, 0, 0, 0, 0},
		"White has moved with no piece": {1, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0},
	} {
		if s.Unpack(packed) == nil {
			t.Errorf("%s: it unpacks", cause)
		}
	}
}

func FuzzGame(f *testing.F) {
	gametest.Fuzz(f, []rules.Game{game},
		gametest.Seed{Position: start, Move: "11-15"},
		gametest.Seed{Position: startString + " b", Move: "c3d4"},
		gametest.Seed{Position: kingTour + ":H3:F9", Move: "2x2"},
	)
}

func BenchmarkPerft(b *testing.B) {
	var leaves uint64
	for b.Loop() {
		count, _ := rules.Perft(b.Context(), game, game.Start(), 9)
		leaves += count
	}
	b.ReportMetric(float64(leaves)/b.Elapsed().Seconds(), "leaves/s")
}
