package encode

import (
	"math/bits"

	"github.com/kingmaker/kingmaker/rules"
	"github.com/kingmaker/kingmaker/rules/checkers"
)

// Checkers encodes checkers with the mover at the bottom: when Black moves,
// square n becomes 33−n.
//
// Its features are eight planes of 32 squares. The first four are own men, the
// opponent's men, own kings and the opponent's kings. They fold into the classic
// network's 32 inputs, one a square, as +0.5, −0.5, +1 and −1. The value network also
// sees three more: the squares that the mover can step to without being open to capture
// there; the same for the opponent, as it sees the board; and the mover's pieces that
// could be jumped if it could pass. The last plane is no board, but holds what is hard
// to learn from one: from bit 0, 4·(own kings) + the opponent's, each counted up to 3;
// from bit 16, the mover's lead in pieces, from −2 to 2; and with no lead, from bit 21,
// whether the pieces on alternate rows are even or odd in number, which decides the
// opposition.
//
// Each hop of a move is the output 32·direction + (its start square − 1).
//
// It has five phases: no kings, with 17 pieces or more and with fewer; kings on one
// side; kings on both, with 9 pieces or more and with fewer.
func Checkers() Encoder { return checkersEncoder{} }

type checkersEncoder struct{}

func (checkersEncoder) Shape() Shape {
	// A square holds a piece that may be threatened, or is safe for at most two sides.
	return Shape{Name: "checkers-1", Features: 7*32 + 23, Active: 2*32 + 3, Outputs: 128}
}

func (checkersEncoder) Features(set []uint64, state rules.State) {
	seen := sightOf(state.(*checkers.State))
	const alternateRows = 0x0f0f0f0f0f0f0f0f
	pieces := seen.men | seen.kings
	lead := bits.OnesCount32(uint32(pieces)) - bits.OnesCount64(pieces>>32)
	counts := uint64(1)<<((4*min(bits.OnesCount32(uint32(seen.kings)), 3)+min(bits.OnesCount64(seen.kings>>32), 3))&15) |
		1<<((18+max(-2, min(lead, 2)))&31)
	if lead == 0 {
		counts |= 1 << (21 + bits.OnesCount64(pieces&alternateRows)&1)
	}
	set[3], set[2], set[1], set[0] = counts<<32|uint64(seen.threatened), seen.safe, seen.kings, seen.men
}

func (checkersEncoder) Fold(feature int) (int, float32) {
	return feature % 32, [8]float32{0.5, -0.5, 1, -1}[feature/32]
}

func (checkersEncoder) Phases() int { return 5 }

func (checkersEncoder) Phase(state rules.State) int {
	s := state.(*checkers.State)
	blackMen, blackKings := s.Pieces(checkers.Black)
	whiteMen, whiteKings := s.Pieces(checkers.White)
	return int(checkersPhases[min(blackKings, 1)+min(whiteKings, 1)][bits.OnesCount32(blackMen|blackKings|whiteMen|whiteKings)])
}

// checkersPhases is by the number of sides that have a king, and of pieces.
var checkersPhases = func() (phases [3][33]uint8) {
	for pieces := range phases[0] {
		phases[1][pieces], phases[2][pieces] = 2, 3
		if pieces < 17 {
			phases[0][pieces] = 1
		}
		if pieces < 9 {
			phases[2][pieces] = 4
		}
	}
	return phases
}()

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
