package encode

import (
	"math/bits"

	"github.com/kingmaker/kingmaker/rules"
	"github.com/kingmaker/kingmaker/rules/checkers"
)

// Checkers encodes checkers with the mover at the bottom: when Black moves,
// square n becomes 33−n.
//
// Its 128 features are four planes of 32 squares: own men, own kings, the
// opponent's men and kings. They fold into the classic network's 32 inputs, one a
// square, as +0.5, +1, −0.5 and −1. Each hop of a move is the output
// 32·direction + (its start square − 1).
func Checkers() Encoder { return checkersEncoder{} }

type checkersEncoder struct{}

func (checkersEncoder) Shape() Shape {
	return Shape{Name: "checkers-1", Features: 128, Active: 24, Outputs: 128}
}

func (checkersEncoder) Features(set []uint64, state rules.State) {
	s := state.(*checkers.State)
	blackMen, blackKings := s.Pieces(checkers.Black)
	whiteMen, whiteKings := s.Pieces(checkers.White)
	if s.Seat() == checkers.White {
		set[0] = uint64(whiteKings)<<32 | uint64(whiteMen)
		set[1] = uint64(blackKings)<<32 | uint64(blackMen)
		return
	}
	set[0] = bits.Reverse64(uint64(blackMen)<<32 | uint64(blackKings))
	set[1] = bits.Reverse64(uint64(whiteMen)<<32 | uint64(whiteKings))
}

func (checkersEncoder) Fold(feature int) (int, float32) {
	return feature % 32, [...]float32{0.5, 1, -0.5, -1}[feature/32]
}

func (checkersEncoder) AppendOutputs(buf []int32, s rules.State, m rules.Move) []int32 {
	flip := s.(*checkers.State).Seat() == checkers.Black
	for hop := range checkers.Hops(m) {
		if flip {
			hop.From, hop.Direction = 33-hop.From, hop.Direction^2
		}
		buf = append(buf, int32(32*hop.Direction+hop.From-1))
	}
	return buf
}
