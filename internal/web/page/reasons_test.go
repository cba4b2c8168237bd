package page_test

import (
	"errors"
	"maps"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/kingmaker/kingmaker/games"
	"github.com/kingmaker/kingmaker/games/builtin"
	"github.com/kingmaker/kingmaker/internal/dev/fixture"
	"github.com/kingmaker/kingmaker/internal/impossible"
	"github.com/kingmaker/kingmaker/internal/web/board"
	"github.com/kingmaker/kingmaker/rules"
)

// rarePositions are impossible for reasons that random edits do not come upon.
var rarePositions = map[string]string{
	"chess":            "4k3/8/3N1N2/8/8/8/8/K3R3 b - - 0 1",
	"chinese-checkers": "R:R=n1-q1:B=e1-e10",
	"yali":             "ssss/ssss/4/4/4/4/4/4/4/4/gggg/gggg 9,10,11,12 1,2,3,4 s",
}

// reasonsOf gathers what a game's rules say against positions that the editor can make.
func reasonsOf(d *games.Definition) (reasons []error) {
	b, rng := board.For(d), rand.New(rand.NewPCG(1, 2))
	start, cells, kinds := b.Frame(rules.NewRecord(d.Rules, nil), nil).Pieces, d.Layout.Cells, d.Layout.AllKinds()
	seats := len(d.Rules.Seats())
	for range 300 {
		pieces := slices.Clone(start)
		if rng.IntN(4) == 0 {
			pieces = pieces[:rng.IntN(max(1, len(pieces)))]
		}
		for range 1 + rng.IntN(3) {
			put := board.Piece{Cell: cells[rng.IntN(len(cells))].Name, Seat: rng.IntN(seats), Kind: board.Code(kinds[rng.IntN(len(kinds))].Name)}
			if len(pieces) > 0 && rng.IntN(2) == 0 { // a piece is moved, and not added
				i := rng.IntN(len(pieces))
				put.Seat, put.Kind = pieces[i].Seat, pieces[i].Kind
				pieces = slices.Delete(pieces, i, i+1)
			}
			pieces = append(slices.DeleteFunc(pieces, func(p board.Piece) bool { return p.Cell == put.Cell }), put)
		}
		if _, err := b.Setup(pieces, rng.IntN(seats)); err != nil {
			reasons = append(reasons, err)
		}
	}
	return reasons
}

// keysOfReasons are the texts of the built-in games' reasons, each of which must have a code.
func keysOfReasons(t *testing.T) (keys []string) {
	var reasons []error
	for _, d := range builtin.Catalog() {
		if !board.For(d).Editable() {
			continue
		}
		reasons = append(reasons, reasonsOf(d)...)
	}
	for game, position := range rarePositions {
		if _, err := fixture.Game(t, game).Rules.ParsePosition(position); err != nil {
			reasons = append(reasons, err)
		}
	}
	english := texts(t, "en")
	for _, err := range reasons {
		reason, coded := errors.AsType[*impossible.Error](err)
		if !coded {
			t.Fatalf("the reason %q has no code", err)
		}
		key := "impossible." + reason.Code
		if got, want := slices.Sorted(maps.Keys(reason.Params)), placeholders(english[key]); !slices.Equal(got, want) {
			t.Fatalf("%s has the values %q, and its text needs %q", key, got, want)
		}
		keys = append(keys, key)
	}
	return keys
}
