package kit

import (
	"fmt"
	"slices"

	"github.com/kingmaker/kingmaker/board"
	"github.com/kingmaker/kingmaker/rules"
)

func (g *game) layout() *board.Layout {
	l := &board.Layout{
		At: g.at, Path: g.path, Status: g.status, Setup: g.setUp,
		Bitboards: func(sets []uint64, s rules.State) { copy(sets, PositionOf(s).planes) },
		Kinds:     g.Kinds, MaxPile: g.MaxPile, HowToPlay: g.HowToPlay,
		Surface: g.Surface, Figures: g.Figures, Turns: g.Turns,
	}
	if l.Surface == board.Squares {
		l.Surface = g.Board.surface
	}
	for _, s := range g.Board.spots {
		l.Cells = append(l.Cells, s.Cell)
	}
	if g.Board.surface == board.Lines {
		for _, link := range g.Board.links(func(Direction) bool { return true }) {
			l.Links = append(l.Links, [2]int{int(link.from), int(link.to)})
		}
	}
	if len(l.Cells) == 0 {
		l.Setup = nil
	}
	const mostPips = 6
	if g.Die > 0 && g.Die <= mostPips {
		l.Dice = func(_ rules.State, m rules.Move) []int {
			if face := Move(m).Face(); face > 0 {
				return []int{face}
			}
			return nil
		}
	}
	for i, counter := range g.Counters {
		l.Counters = append(l.Counters, board.Counter{Name: counter.Name, Max: counter.Max, Of: func(s rules.State, seat int) int {
			return int(PositionOf(s).numbers[i*g.seats+seat])
		}})
	}
	for seat, edges := range g.Borders {
		for _, edge := range edges {
			l.Borders = append(l.Borders, board.Border{Seat: seat, Cells: indices(edge)})
		}
	}
	return l
}

func indices(cells Set) (list []int) {
	for cell := range cells.All() {
		list = append(list, int(cell))
	}
	return list
}

func (g *game) at(s rules.State, index int) (board.Piece, bool) {
	p, cell := PositionOf(s), Cell(index)
	if p.IsEmpty(cell) {
		return board.Piece{}, false
	}
	piece := board.Piece{Seat: p.Owner(cell), Kind: p.Kind(cell)}
	if g.piles {
		piece.Count = p.Pile(cell)
	}
	return piece, true
}

func (g *game) path(buf []int, s rules.State, move rules.Move) []int {
	m := Move(move)
	switch {
	case m.To() == Off:
		return buf
	case m.From() != Off:
		return append(buf, int(m.From()), int(m.To()))
	case g.Gravity && m.form() == dropForm:
		above, _ := PositionOf(s).Run(m.To(), Up, Nobody)
		for _, cell := range slices.Backward(above) {
			buf = append(buf, int(cell))
		}
	}
	return append(buf, int(m.To()))
}

// status asks End again, to see which cells it finds.
func (g *game) status(s rules.State) (status board.Status) {
	p := g.newPosition()
	p.copyFrom(PositionOf(s))
	p.writable = false
	if g.Note != nil {
		status.Note = g.Note(p)
	}
	if p.over {
		p.winning, p.rowless = new(Set), [rules.MaxSeats]uint8{}
		g.End(p, false)
		status.Winning = indices(*p.winning)
	}
	return status
}

// setUp keeps the counters of the start and its roll, since the editor has no say in them.
func (g *game) setUp(pieces map[int]board.Piece, mover int) (rules.State, error) {
	p := g.newPosition()
	p.startCounters()
	for cell, piece := range pieces {
		if err := p.setUp(Cell(cell), piece.Seat, piece.Kind, max(1, piece.Count)); err != nil {
			return nil, fmt.Errorf("%s: %w", p.spots[cell].Name, err)
		}
	}
	p.mover, p.rolling = uint8(mover), g.start.rolling
	if err := p.admit(); err != nil {
		return nil, err
	}
	return g.stateOf(p), nil
}
