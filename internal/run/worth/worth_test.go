package worth_test

import (
	"iter"
	"math"
	"slices"
	"testing"

	"gonum.org/v1/gonum/floats"

	"github.com/kingmaker/kingmaker/board"
	"github.com/kingmaker/kingmaker/games"
	"github.com/kingmaker/kingmaker/internal/dev/fixture"
	"github.com/kingmaker/kingmaker/internal/dev/gametest"
	"github.com/kingmaker/kingmaker/internal/run/worth"
	"github.com/kingmaker/kingmaker/internal/sys/seed"
	"github.com/kingmaker/kingmaker/rules"
)

// randomPositions are those of some random games.
func randomPositions(d *games.Definition, count int) iter.Seq[rules.State] {
	return func(yield func(rules.State) bool) {
		rng := seed.Rand(1)
		for range count {
			for record := d.NewRecord(nil); !record.Ended() && len(record.Moves()) < 120 && yield(record.State()); {
				_ = record.Play(record.Legal()[rng.IntN(len(record.Legal()))])
			}
		}
	}
}

// byTable is a judge that adds up the pieces, and likes to have the move.
func byTable(d *games.Definition, value func(p board.Piece, cell int) float64) worth.Judge {
	return func(s rules.State) float64 {
		sum := float64(20 - 40*s.Seat())
		for cell, piece := range d.Layout.Pieces(s) {
			sum += value(piece, cell) * float64(1-2*piece.Seat)
		}
		return sum
	}
}

func TestAJudgesPieceValuesAreFound(t *testing.T) {
	d := fixture.Game(t, "chess")
	tables := [][]float64{{100, 300, 325, 500, 900, 0}, {50, -80, 50, 50, 50, 0}}
	var judges []worth.Judge
	for _, table := range tables {
		judges = append(judges, byTable(d, func(p board.Piece, _ int) float64 { return table[p.Kind] }))
	}
	for i, got := range gametest.Must(worth.Fit(d.Layout, 2, randomPositions(d, 40), judges...)) {
		if !floats.EqualApprox(got.Kinds[:5], tables[i][:5], 0.01) || !math.IsNaN(got.Kinds[5]) {
			t.Errorf("got %v, want %v with no worth for the king", got.Kinds, tables[i])
		}
		if pawn := got.Cells[0]; !math.IsNaN(pawn[0]) || math.Abs(pawn[8]) > 0.1 {
			t.Errorf("a pawn gains %v on a1 and %v on a2", pawn[0], pawn[8])
		}
	}
}

func TestAJudgesBestCellIsFound(t *testing.T) {
	d := fixture.Game(t, "othello")
	const best, worst = 0, 9
	judge := byTable(d, func(_ board.Piece, cell int) float64 { return map[int]float64{best: 200, worst: -100}[cell] })
	heat := gametest.Must(worth.Fit(d.Layout, 2, randomPositions(d, 200), judge))[0].Cells[0]
	for cell, got := range heat {
		if want := map[int]float64{best: 200, worst: -100}[cell]; !(math.Abs(got-want) < 15) {
			t.Errorf("%s gains %v, want about %v", d.Layout.Cells[cell].Name, got, want)
		}
	}
}

func TestNoPositionsTellNothing(t *testing.T) {
	d := fixture.Game(t, "checkers")
	got := gametest.Must(worth.Fit(d.Layout, 2, randomPositions(d, 0), func(rules.State) float64 { return 1 }))[0]
	if slices.ContainsFunc(slices.Concat(got.Kinds, got.Cells[0]), func(x float64) bool { return !math.IsNaN(x) }) {
		t.Errorf("got %v", got)
	}
}
