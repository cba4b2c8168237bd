package kit

import (
	"math/bits"
	"slices"
)

// Run is the unbroken line of a seat's pieces that begins next to a cell, and the cell just
// beyond it, which may be Off. The slice must not be changed.
func (p *Position) Run(cell Cell, d Direction, seat int) (run []Cell, beyond Cell) {
	ray := p.Ray(cell, d)
	for i, next := range ray {
		if int(p.pieces[next]%(1<<seatBits)) != seat+1 {
			return ray[:i:i], next
		}
	}
	return ray, Off
}

// Trapped is the pieces of other seats that stand in an unbroken straight line between a cell and
// a piece of this seat.
func (p *Position) Trapped(cell Cell, seat int) (trapped Set) {
	if p.small && p.has(cell) && len(p.planes) == 2 && uint(seat) < 2 {
		own, others, rays := p.planes[seat], p.planes[1-seat], &p.smallRays[cell]
		var found uint64
		for d := range Left {
			ends := rays[d] &^ others
			end := ends & -ends & own
			found |= rays[d] & (end - min(end, 1))
			end = 1 << 63 >> (bits.LeadingZeros64(rays[d+Left]&^others|1) & 63) & rays[d+Left] & own
			found |= rays[d+Left] & -end &^ end
		}
		trapped.words[0] = found
		return trapped
	}
	p.checkSeat(seat)
	for _, d := range p.directions {
		ray := p.Ray(cell, d)
		end := slices.IndexFunc(ray, func(next Cell) bool { return p.IsEmpty(next) || p.Owner(next) == seat })
		if end > 0 && p.Owner(ray[end]) == seat {
			trapped = trapped.Or(SetOf(ray[:end]...))
		}
	}
	return trapped
}

// InARow reports whether a seat has n or more pieces in an unbroken straight line. When End
// asks, the board marks the line that it finds.
func (p *Position) InARow(seat, n int) bool {
	p.checkSeat(seat)
	known := n > 0 && int(p.rowless[seat]) == n
	fresh := p.added >= 0 && int(p.adder) == seat
	if known && !fresh {
		return false
	}
	var found bool
	switch {
	case p.winning != nil:
		found = p.markRows(seat, n)
	case p.small && p.game.kinds == 1 && n > 1:
		found = p.smallRow(p.planes[seat], n)
	case known:
		found = p.Owner(Cell(p.added)) == seat && p.rowThrough(Cell(p.added), seat, n)
	default:
		for cell := range p.Pieces(seat).All() {
			for d := Direction(0); d < Left && !found; d++ { // a row is found from its first piece
				run, _ := p.Run(cell, d, seat)
				found = 1+len(run) >= n
			}
		}
	}
	if !found && p.judging && n < 1<<8 {
		p.rowless[seat] = uint8(n)
		if fresh {
			p.added = -1
		}
	}
	return found
}

func (b *Board) smallRow(own uint64, n int) bool {
	var ends uint64
	for _, s := range b.smallShifts[:len(b.smallShifts)/2] { // the others are their opposites
		pairs := own & bits.RotateLeft64(own&s.cells, s.by)
		for range n - 2 {
			pairs &= bits.RotateLeft64(pairs, s.by)
		}
		ends |= pairs
	}
	return ends != 0
}

func (p *Position) rowThrough(cell Cell, seat, n int) bool {
	for d := range Left {
		forth, _ := p.Run(cell, d, seat)
		back, _ := p.Run(cell, d+Left, seat)
		if len(back)+1+len(forth) >= n {
			return true
		}
	}
	return false
}

func (p *Position) markRows(seat, n int) (found bool) {
	for cell := range p.Pieces(seat).All() {
		if p.rowThrough(cell, seat, n) {
			p.winning.add(cell)
			found = true
		}
	}
	return found
}

// Joins reports whether a chain of a seat's pieces, each next to the last, runs from a cell of
// one set to a cell of the other. When End asks, the board marks the chain.
func (p *Position) Joins(seat int, from, to Set) bool {
	if p.axes != nil && p.game.seatWords == 2 && p.words == 2 && p.winning == nil {
		own := p.planesOf(seat)
		low, high := flood(p.axes, own[0]&from.words[0], own[1]&from.words[1], own[0], own[1])
		return low&to.words[0]|high&to.words[1] != 0
	}
	own := p.Pieces(seat)
	reached := own.And(from)
	if !reached.Any() || !own.And(to).Any() {
		return false
	}
	p.spread(&reached, &own)
	if p.winning != nil {
		*p.winning = p.winning.Or(p.Connected(to, reached))
	}
	return reached.And(to).Any()
}
