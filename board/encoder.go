package board

import (
	"fmt"
	"hash/fnv"
	"math"
	"slices"
	"sync"

	"github.com/kingmaker/kingmaker/encode"
	"github.com/kingmaker/kingmaker/rules"
)

// Encoder returns the default encoder, which does not allocate so long as At and Path
// do not. There is a feature for each piece on each cell, with the seats counted from
// the mover, and one for each seat's turn. A move's outputs are the cell where it ends
// and the cell that its piece leaves. Where Turns brings every cell onto a cell, the
// board is turned to face the mover.
//
// The networks see nothing that At does not show, such as pieces in hand. The encoding's
// name follows from the cells, the kinds and the turns, so a model is refused once
// any of those has changed.
func (l *Layout) Encoder(game rules.Game) encode.Encoder {
	e := &encoder{at: l.At, path: l.Path, seats: len(game.Seats()), kinds: len(l.AllKinds()), cells: len(l.Cells)}
	e.paths.New = func() any { return new([]int) }
	id := fnv.New32a()
	for _, cell := range l.Cells {
		fmt.Fprintln(id, cell.Name)
	}
	for _, kind := range l.AllKinds() {
		fmt.Fprintln(id, kind.Name)
	}
	for seat := range e.seats {
		e.seen = append(e.seen, l.seenBy(seat))
		fmt.Fprintln(id, e.seen[seat])
	}
	e.shape = encode.Shape{
		Name:     fmt.Sprintf("board-1-%08x", id.Sum32()),
		Features: e.seats*e.kinds*e.cells + e.seats, Active: e.cells + 1, Outputs: 2*e.cells + 1,
	}
	return e
}

// seenBy gives for each cell the one whose place it takes when the board is turned to a
// seat. If some cell takes the place of none, the board stays as it is.
func (l *Layout) seenBy(seat int) []int {
	own, turned := l.turned(0), l.turned(seat)
	seen, unturned := make([]int, len(own)), make([]int, len(own))
	for cell, p := range turned {
		seen[cell], unturned[cell] = cell, cell
		if p != own[cell] {
			seen[cell] = slices.IndexFunc(own, func(q point) bool { return math.Abs(p.x-q.x) < tolerance && math.Abs(p.y-q.y) < tolerance })
		}
	}
	if slices.Contains(seen, -1) {
		return unturned
	}
	return seen
}

type encoder struct {
	at                  func(rules.State, int) (Piece, bool)
	path                func([]int, rules.State, rules.Move) []int
	seats, kinds, cells int
	seen                [][]int // by mover and cell
	shape               encode.Shape
	paths               sync.Pool // of *[]int, since a buffer that is handed to path escapes
}

func (e *encoder) Shape() encode.Shape { return e.shape }

func (e *encoder) Features(set []uint64, s rules.State) {
	clear(set)
	mover := s.Seat()
	for cell, seen := range e.seen[mover] {
		piece, filled := e.at(s, cell)
		if !filled {
			continue
		}
		seat := piece.Seat - mover
		if seat < 0 {
			seat += e.seats
		}
		feature := uint((seat*e.kinds+piece.Kind)*e.cells + seen)
		set[feature/64] |= 1 << (feature % 64)
	}
	turn := uint(e.shape.Features - e.seats + mover)
	set[turn/64] |= 1 << (turn % 64)
}

// AppendOutputs numbers the cells where a move ends, then those that it leaves, then the pass.
func (e *encoder) AppendOutputs(buf []int32, s rules.State, m rules.Move) []int32 {
	scratch := e.paths.Get().(*[]int)
	defer e.paths.Put(scratch)
	*scratch = e.path((*scratch)[:0], s, m)
	path, seen := *scratch, e.seen[s.Seat()]
	if len(path) == 0 {
		return append(buf, int32(2*e.cells))
	}
	buf = append(buf, int32(seen[path[len(path)-1]]))
	if _, moves := e.at(s, path[0]); moves {
		buf = append(buf, int32(e.cells+seen[path[0]]))
	}
	return buf
}
