package kit

import (
	"iter"
	"math/bits"
)

const setWords = (MaxCells + 63) / 64

// A Set is some cells of a board. The zero value is empty, and == compares two.
type Set struct{ words [setWords]uint64 }

// SetOf returns the set of these cells. It leaves out Off.
func SetOf(cells ...Cell) (s Set) {
	for _, cell := range cells {
		if uint(cell) < MaxCells {
			s.add(cell)
		}
	}
	return s
}

func (s *Set) add(cell Cell) { s.words[uint(cell)/64] |= 1 << (uint(cell) % 64) }

// Has reports whether a cell is in the set.
func (s Set) Has(cell Cell) bool {
	return uint(cell) < MaxCells && s.words[uint(cell)/64]>>(uint(cell)%64)&1 != 0
}

// Any reports whether the set has a cell.
func (s Set) Any() bool {
	return s.words[0]|s.words[1]|s.words[2]|s.words[3]|s.words[4]|s.words[5] != 0
}

// Count is the number of cells.
func (s Set) Count() (count int) {
	for _, word := range &s.words {
		count += bits.OnesCount64(word)
	}
	return count
}

// All gives the cells in order, for a range loop.
func (s Set) All() iter.Seq[Cell] {
	return func(yield func(Cell) bool) {
		for i, word := range &s.words {
			for ; word != 0; word &= word - 1 {
				if !yield(Cell(64*i + bits.TrailingZeros64(word))) {
					return
				}
			}
		}
	}
}

// And is the cells that are in both sets.
func (s Set) And(other Set) Set {
	for i := range s.words {
		s.words[i] &= other.words[i]
	}
	return s
}

// Or is the cells that are in either set.
func (s Set) Or(other Set) Set {
	for i := range s.words {
		s.words[i] |= other.words[i]
	}
	return s
}

// Minus is the cells that are not in the other set.
func (s Set) Minus(other Set) Set {
	for i := range s.words {
		s.words[i] &^= other.words[i]
	}
	return s
}

// Shift is the cells that are one step in a direction from those given.
func (b *Board) Shift(cells Set, d Direction) (to Set) {
	for i := range b.shifts[d] {
		shift := &b.shifts[d][i]
		if b.words == 1 {
			to.words[0] |= bits.RotateLeft64(cells.words[0]&shift.cells.words[0], shift.by)
			continue
		}
		whole, part := shift.by>>6, uint(shift.by&63)
		for w := range b.words {
			word := cells.words[w] & shift.cells.words[w]
			if low := uint(w + whole); low < setWords {
				to.words[low] |= word << part
			}
			if high := uint(w + whole + 1); high < setWords {
				to.words[high] |= word >> (64 - part)
			}
		}
	}
	return to
}

// Beyond is where straight lines end that start at a cell of from, and pass over one or more
// cells of over: at the first cell that is not in over.
func (b *Board) Beyond(from, over Set) (ends Set) {
	if b.small {
		ends.words[0] = b.smallBeyond(from.words[0], over.words[0])
		return ends
	}
	for _, d := range b.directions {
		for run := b.Shift(from, d).And(over); run.Any(); run = run.And(over) {
			run = b.Shift(run, d)
			ends = ends.Or(run)
		}
	}
	return ends.Minus(over)
}

func (b *Board) smallBeyond(from, over uint64) (ends uint64) {
	for _, s := range b.smallShifts {
		// Steps that double reach seven cells with no branch to mispredict.
		on := over & s.cells
		on2 := on & bits.RotateLeft64(on, s.by)
		on4 := on2 & bits.RotateLeft64(on2, 2*s.by)
		run := bits.RotateLeft64(from&s.cells, s.by) & on
		for {
			run |= bits.RotateLeft64(run, s.by) & on
			run |= bits.RotateLeft64(run, 2*s.by) & on2
			run |= bits.RotateLeft64(run, 4*s.by) & on4
			next := bits.RotateLeft64(run, s.by)
			if next&on&^run == 0 {
				ends |= next
				break
			}
		}
	}
	return ends &^ over
}

// spread adds to reached all the cells of open that it is joined to by neighbours in open, which it spoils.
func (b *Board) spread(reached, open *Set) {
	if b.axes != nil {
		reached.words[0], reached.words[1] = flood(b.axes, reached.words[0], reached.words[1], open.words[0], open.words[1])
		return
	}
	var stack [MaxCells]uint16
	count := 0
	for w := range b.words {
		open.words[w] &^= reached.words[w]
		for word := reached.words[w]; word != 0; word &= word - 1 {
			stack[count] = uint16(64*w + bits.TrailingZeros64(word))
			count++
		}
	}
	for count > 0 {
		count--
		around := &b.around[stack[count]]
		for w := range b.words {
			word := around.words[w] & open.words[w]
			open.words[w] &^= word
			reached.words[w] |= word
			for ; word != 0; word &= word - 1 {
				stack[count] = uint16(64*w + bits.TrailingZeros64(word))
				count++
			}
		}
	}
}

// flood is spread for two words, which takes a step from all cells at once.
func flood(axes []axis, low, high, openLow, openHigh uint64) (uint64, uint64) {
	for {
		wasLow, wasHigh := low, high
		for _, a := range axes {
			by, back := a.by&63, -a.by&63
			upLow, upHigh := (low&a.low)<<by, (high&a.high)<<by|(low&a.low)>>back
			downLow, downHigh := (low>>by|high<<back)&a.low, high>>by&a.high
			low, high = low|(upLow|downLow)&openLow, high|(upHigh|downHigh)&openHigh
		}
		if (low^wasLow)|(high^wasHigh) == 0 {
			return low, high
		}
	}
}

// Connected is the cells of within that can be reached from those of from, by stepping from
// neighbour to neighbour and never leaving within.
func (b *Board) Connected(from, within Set) Set {
	reached := from.And(within).And(b.all)
	b.spread(&reached, &within)
	return reached
}
