package connectfour_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/kingmaker/kingmaker/examples/connectfour"
	"github.com/kingmaker/kingmaker/rules"
	"github.com/kingmaker/kingmaker/rules/rulestest"
)

const (
	emptyRows = "......./......./......./......./"
	lastCell  = "xxooxx./ooxxoox/xxooxxo/ooxxoox/xxooxxo/ooxxoox"
)

var game = connectfour.Catalog()[0].Rules

func TestConformance(t *testing.T) {
	if err := rulestest.Check(game, lastCell); err != nil {
		t.Fatal(err)
	}
}

// Nothing limits the first six moves. The seventh has no room in the 7 games that
// fill a column.
func TestPerft(t *testing.T) {
	if got, err := rules.Perft(t.Context(), game, game.Start(), 7); got != 7*7*7*7*7*7*7-7 || err != nil {
		t.Errorf("got %d, %v", got, err)
	}
}

func TestEndings(t *testing.T) {
	for _, test := range []struct {
		from, moves, reason string
		x                   float32
	}{
		{"", "abababa", "four in a row", 1},
		{"", "gaabbccd", "four in a row", 0},
		{"", "abbccdcdgdd", "four in a row", 1},
		{"", "gffeededadd", "four in a row", 1},
		{"", "bagagaagaca", "", 0}, // the top of column a does not join the foot of b
		{lastCell, "g", "full board", 0.5},
	} {
		record := rules.NewRecord(game, nil)
		if test.from != "" {
			start, err := game.ParsePosition(test.from)
			if err != nil {
				t.Fatal(err)
			}
			record = rules.NewRecord(game, start)
		}
		for _, column := range test.moves {
			m, err := game.ParseMove(record.State(), string(column))
			if err != nil || record.Play(m) != nil {
				t.Fatalf("%s: %v", test.moves, err)
			}
		}
		if outcome, _ := record.Outcome(); outcome.Reason != test.reason || outcome.Scores[0] != test.x {
			t.Errorf("%s: got %v, want %q with %v for X", test.moves, outcome, test.reason, test.x)
		}
	}
}

func TestImpossiblePositions(t *testing.T) {
	for text, cause := range map[string]string{
		emptyRows + "x.....o":         "six rows",
		emptyRows + "......./x..?..o": "six rows",
		emptyRows + "x....../......o": "floats",
		emptyRows + "......./xx.....": "as many discs",
		emptyRows + "ooo..../xxxx..o": "already won",
	} {
		if _, err := game.ParsePosition(text); err == nil || !strings.Contains(err.Error(), cause) {
			t.Errorf("%s: got %v, want %q", text, err, cause)
		}
	}
}

// X would have a four on c1, and O on g4.
func TestEncoder(t *testing.T) {
	s, err := game.ParsePosition("......./......./......./......o/......o/xx.x..o")
	if err != nil {
		t.Fatal(err)
	}
	enc, set := connectfour.Catalog()[0].Encoder, make([]uint64, 4)
	if enc.Features(set, s); !slices.Equal(set, []uint64{1 | 1<<7 | 1<<21, 7 << 42, 1 << 14, 1 << 45}) {
		t.Errorf("the features are %x", set)
	}
	if got := enc.AppendOutputs(nil, s, 6); !slices.Equal(got, []int32{45}) {
		t.Errorf("column g has the outputs %v", got)
	}
}

func FuzzPosition(f *testing.F) {
	f.Add(lastCell)
	f.Add(emptyRows + "......./...x...")
	f.Fuzz(func(t *testing.T, text string) {
		if s, err := game.ParsePosition(text); err == nil && game.FormatPosition(s) != text {
			t.Errorf("%q is written %q", text, game.FormatPosition(s))
		}
	})
}
