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

// checkCatalog refuses a game that no network could see. It also checks the rules of the first game, if that is
// on the kit. It is the one that a user is writing, and even the help plays it, to find its default settings.
func checkCatalog(catalog games.Catalog) error {
	for i, d := range catalog {
		if d.Layout == nil && d.Encoder == nil {
			return fmt.Errorf("the definition of %s needs a Layout or an Encoder", d.Rules.Name())
		}
		if _, onKit := d.Rules.(playtest.Inspected); onKit && i == 0 {
			if err := CheckRules(d); err != nil {
				return err
			}
		}
	}
	return nil
}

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
