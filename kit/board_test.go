package kit_test

import (
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/kingmaker/kingmaker/kit"
	"github.com/kingmaker/kingmaker/rules"
)

func TestNeighbours(t *testing.T) {
	morris := kit.Squares(7, 7).Lines("a1 d1 g1", "d1 d2 d3")
	for _, test := range []struct {
		board      *kit.Board
		cell, want string // from the right, against the clock
	}{
		{kit.Squares(3, 3), "b2", "c2 c3 b3 a3 a2 a1 b1 c1"},
		{kit.Squares(3, 3).FromTop(), "b2", "c2 c1 b1 a1 a2 a3 b3 c3"},
		{kit.Squares(3, 3).NoDiagonals(), "a2", "b2 a3 a1"},
		{kit.Squares(3, 3).Only(func(column, row int) bool { return column != row }), "b1", "c1 c2 a2"},
		{kit.Hexagons(3, 3), "b2", "c2 c1 b1 a2 a3 b3"},
		{morris, "d1", "g1 d2 a1"},
	} {
		var want []kit.Cell
		for name := range strings.FieldsSeq(test.want) {
			want = append(want, test.board.Cell(name))
		}
		if got := test.board.Neighbours(test.board.Cell(test.cell)); !slices.Equal(got, want) {
			t.Errorf("%s has the neighbours %v, want %s, which are %v", test.cell, got, test.want, want)
		}
	}
}

func anyBoard(t *rapid.T) *kit.Board {
	columns, rows := rapid.IntRange(1, 19).Draw(t, "columns"), rapid.IntRange(1, 19).Draw(t, "rows")
	switch squares := kit.Squares(columns, rows); rapid.IntRange(0, 4).Draw(t, "shape") {
	case 0:
		return kit.Hexagons(columns, rows)
	case 1:
		return squares.Only(func(column, row int) bool { return (3*column+row*row)%7 != 1 })
	case 2:
		return squares.FromTop().NoDiagonals()
	default:
		return squares
	}
}

// someCells has up to seven eighths of the cells.
func someCells(t *rapid.T, b *kit.Board) (cells kit.Set) {
	share, random := rapid.Uint64Range(1, 7).Draw(t, "eighths"), rapid.Uint64().Draw(t, "seed")
	for cell := range b.All().All() {
		if random = random*6364136223846793005 + 1442695040888963407; random>>61 < share {
			cells = cells.Or(kit.SetOf(cell))
		}
	}
	return cells
}

func plainConnected(b *kit.Board, from, within kit.Set) kit.Set {
	reached := from.And(within)
	for before := (kit.Set{}); before != reached; {
		before = reached
		for cell := range before.All() {
			reached = reached.Or(kit.SetOf(b.Neighbours(cell)...).And(within))
		}
	}
	return reached
}

func TestSetsMoveAsTheirCellsDo(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		b := anyBoard(t)
		from, over := someCells(t, b), someCells(t, b)
		var beyond kit.Set
		for d := range kit.DownRight + 1 {
			var shifted kit.Set
			for cell := range from.All() {
				shifted = shifted.Or(kit.SetOf(b.Next(cell, d)))
				ray := b.Ray(cell, d)
				if end := slices.IndexFunc(ray, func(c kit.Cell) bool { return !over.Has(c) }); end > 0 {
					beyond = beyond.Or(kit.SetOf(ray[end]))
				}
			}
			if b.Shift(from, d) != shifted {
				t.Fatalf("Shift differs in direction %d", d)
			}
		}
		drops, guard := []kit.Move{kit.Pass}, slices.Repeat([]kit.Move{kit.Pass}, kit.MaxCells+9)
		for cell := range from.All() {
			drops = append(drops, kit.Drop(cell))
		}
		if !slices.Equal(kit.AppendDrops(guard[:1], from), drops) || guard[len(drops)] != kit.Pass {
			t.Fatal("AppendDrops differs, or writes past its moves")
		}
		if b.Beyond(from, over) != beyond || b.Connected(from, over) != plainConnected(b, from, over) {
			t.Fatal("Beyond or Connected differs")
		}
	})
}

func plainRow(p *kit.Position, seat, n int) bool {
	for cell := range p.Pieces(seat).All() {
		for d := range kit.DownRight + 1 {
			if ray := p.Ray(cell, d); len(ray) >= n-1 && !slices.ContainsFunc(ray[:n-1], func(c kit.Cell) bool { return p.Owner(c) != seat }) {
				return true
			}
		}
	}
	return false
}

func plainTrapped(p *kit.Position, cell kit.Cell, seat int) (trapped kit.Set) {
	for _, d := range p.Directions() {
		if run, beyond := p.Run(cell, d, 1-seat); p.Owner(beyond) == seat {
			trapped = trapped.Or(kit.SetOf(run...))
		}
	}
	return trapped
}

// InARow remembers its last answer, so the moves here put, replace and remove any number of pieces.
func TestRowsAndChainsAreThoseOfAPlainSearch(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		b, length := anyBoard(t), rapid.IntRange(1, 6).Draw(t, "length")
		first, last := b.Row(0), someCells(t, b)
		game := define(spoilt(func(g *kit.Game) {
			g.Board = b
			g.Start = func(p *kit.Position) { p.Fill(someCells(t, b), 0); p.Fill(someCells(t, b).And(someCells(t, b)), 1) }
			g.Play = func(p *kit.Position, _ kit.Move) {
				for range rapid.IntRange(0, 2).Draw(t, "changes") {
					cell := kit.Cell(rapid.IntRange(0, b.All().Count()-1).Draw(t, "cell"))
					if seat := rapid.IntRange(kit.Nobody, 1).Draw(t, "seat"); seat == kit.Nobody {
						p.Remove(cell)
					} else {
						p.Put(cell, seat)
					}
				}
			}
			g.End = func(p *kit.Position, _ bool) kit.Result {
				seat, n := rapid.IntRange(0, 1).Draw(t, "asked"), length+rapid.IntRange(0, 9).Draw(t, "longer")/9
				if p.InARow(seat, n) != plainRow(p, seat, n) || p.Joins(seat, first, last) != plainConnected(b, first, p.Pieces(seat)).And(last).Any() {
					t.Fatal("InARow or Joins differs")
				}
				if cell := kit.Cell(rapid.IntRange(-1, b.All().Count()).Draw(t, "from")); p.Trapped(cell, seat) != plainTrapped(p, cell, seat) {
					t.Fatal("Trapped differs")
				}
				return kit.PlayOn()
			}
		})).Rules
		for s, ply := game.Start(), 0; ply < 60; ply++ {
			s.Play(s, rules.Move(kit.Pass))
		}
	})
}
