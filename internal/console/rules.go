package console

import (
	"errors"
	"fmt"
	"math/rand/v2"
	"slices"

	"github.com/kingmaker/kingmaker/board"
	"github.com/kingmaker/kingmaker/games"
	"github.com/kingmaker/kingmaker/internal/playtest"
	"github.com/kingmaker/kingmaker/rules"
)

// CheckRules looks for a mistake in a game's code that would spoil a run. It takes some hundredths of a second.
func CheckRules(d *games.Definition) error {
	test := playtest.Test{Game: d.Rules, Thorough: 300}
	if _, race := d.Rules.Start().(rules.Racer); d.MoveCap == 0 && !race {
		test.EndsWithin = 20000
	}
	if l := d.Layout; l != nil && l.Bitboards != nil {
		test.Check = func(s rules.State, _ *rand.Rand) error { return checkBitboards(l, len(d.Rules.Seats()), s) }
	}
	if err := test.Run(); err != nil {
		return fmt.Errorf("the rules of %s have a mistake: %w", d.Rules.Name(), err)
	}
	return nil
}

func checkBitboards(l *board.Layout, seats int, s rules.State) error {
	kinds, words := len(l.AllKinds()), (len(l.Cells)+63)/64
	want, got := make([]uint64, seats*kinds*words), slices.Repeat([]uint64{1}, seats*kinds*words)
	for cell, piece := range l.Pieces(s) {
		want[(piece.Seat*kinds+piece.Kind)*words+cell/64] |= 1 << (cell % 64)
	}
	if l.Bitboards(got, s); !slices.Equal(got, want) {
		return errors.New("the layout's Bitboards and At disagree")
	}
	return nil
}
