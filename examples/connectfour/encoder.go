package connectfour

import (
	"math/bits"

	"github.com/kingmaker/kingmaker/encode"
	"github.com/kingmaker/kingmaker/rules"
)

// encoder implements encode.Encoder. The game works without it, by the layout's default
// encoder, but learns faster with it. The features are four bitboards: the discs of the
// mover and of the opponent, and the empty cells that would give each a four. A move's
// output is the cell that its disc lands in.
type encoder struct{}

func (encoder) Shape() encode.Shape {
	return encode.Shape{Name: "connect-four-1", Features: 256, Active: 2 * columns * rows, Outputs: 7 * columns}
}

func (encoder) Features(set []uint64, s rules.State) {
	own, other := s.(*state).discs[s.Seat()], s.(*state).discs[1-s.Seat()]
	empty := cells &^ (own | other)
	set[0], set[1], set[2], set[3] = own, other, completions(own)&empty, completions(other)&empty
}

// completions are the cells that are in line with three discs.
func completions(discs uint64) (found uint64) {
	for _, step := range steps {
		before, after := discs<<step&(discs<<(2*step)), discs>>step&(discs>>(2*step))
		found |= before&(discs<<(3*step)|discs>>step) | after&(discs>>(3*step)|discs<<step)
	}
	return found
}

func (encoder) AppendOutputs(buf []int32, s rules.State, m rules.Move) []int32 {
	return append(buf, int32(bits.TrailingZeros64(s.(*state).landings()&inColumn(m))))
}
