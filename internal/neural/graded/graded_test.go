package graded_test

import (
	"slices"
	"testing"

	"github.com/kingmaker/kingmaker/internal/neural/graded"
	"github.com/kingmaker/kingmaker/rules/checkers"
)

func TestRegretsMustFitTheMoves(t *testing.T) {
	game := checkers.Game{}
	for regrets, fit := range map[string]bool{"\x00abcdef": true, "\x00abcde": false, "abcdefg": false, "\x00abcde\xff": false, "": false} {
		if err := graded.Positions(nil).Append(game.Start(), []byte(regrets)).Check(game); (err == nil) != fit {
			t.Errorf("the regrets %q of the seven first moves: %v", regrets, err)
		}
	}
}

func FuzzPositions(f *testing.F) {
	game := checkers.Game{}
	f.Add([]byte(graded.Positions(nil).Append(game.Start(), []byte{0, 1, 2, 3, 4, 5, 6})))
	f.Fuzz(func(t *testing.T, content []byte) {
		positions := graded.Positions(content)
		if positions.Check(game) != nil {
			return
		}
		if samples, err := positions.Split(game); err != nil || len(slices.Concat(samples...))+len(samples) > len(content) {
			t.Errorf("%d bytes pass the check, and give %d samples and %v", len(content), len(samples), err)
		}
	})
}
