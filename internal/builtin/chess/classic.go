// Package chess holds what chess has beyond its rules and its encoders.
package chess

import (
	"math/bits"

	"github.com/kingmaker/kingmaker/rules"
	"github.com/kingmaker/kingmaker/rules/chess"
)

// A phased value differs between the middle game and the ending.
type phased struct{ middle, end int }

const (
	// fullPhase is the phase of the starting position; with kings and pawns it is 0.
	fullPhase  = 24
	bishopPair = 30
)

var (
	pieceValues = [...]int{chess.Pawn: 100, chess.Knight: 315, chess.Bishop: 325, chess.Rook: 500, chess.Queen: 940, chess.King: 0}
	piecePhases = [...]int{chess.Knight: 1, chess.Bishop: 1, chess.Rook: 2, chess.Queen: 4, chess.King: 0}
	// squareValues is material and placement by piece and square, for White.
	squareValues = func() (table [chess.King + 1][64]phased) {
		for piece := chess.Pawn; piece <= chess.King; piece++ {
			for square := range 64 {
				bonus := placement(piece, square&7, square>>3)
				table[piece][square] = phased{pieceValues[piece] + bonus.middle, pieceValues[piece] + bonus.end}
			}
		}
		return table
	}()
)

// inward is how far a file or rank lies from the nearer edge, from 0 to 3.
func inward(line int) int { return min(line, 7-line) }

// placement rates a square for a white piece. Files and ranks count from 0.
func placement(piece chess.Piece, file, rank int) phased {
	central := inward(file) + inward(rank) - 3 // from −3 in a corner to 3
	undeveloped := 0
	if rank == 0 {
		undeveloped = 10
	}
	switch piece {
	case chess.Pawn:
		// Centre pawns gain by their first steps, and all of them near promotion.
		steps := rank - 1
		return phased{min(steps, 2)*(5*inward(file)-4) + steps*steps, 10 + 3*steps*steps}
	case chess.Knight:
		return phased{10*central - undeveloped, 8 * central}
	case chess.Bishop:
		return phased{4*central - undeveloped, 4 * central}
	case chess.Rook:
		if rank == 6 {
			return phased{20, 15}
		}
		return phased{3 * inward(file), 0}
	case chess.Queen:
		return phased{central, 5 * central}
	}
	// The king shelters on a wing of its first rank, then comes out to fight.
	return phased{[4]int{20, 30, 5, -5}[inward(file)] - 25*min(rank, 3), 10 * central}
}

// Evaluate is the classic bot's evaluation: for the mover, by material and piece placement.
func Evaluate(state rules.State) int {
	s := state.(*chess.State)
	mover := s.Seat()
	own, other := countArmy(s, mover), countArmy(s, mover^1)
	switch {
	case other.material == 0:
		return bareKing(s, mover, own)
	case own.material == 0:
		return -bareKing(s, mover^1, other)
	}
	phase := min(own.phase+other.phase, fullPhase)
	lead := ((own.middle-other.middle)*phase + (own.end-other.end)*(fullPhase-phase)) / fullPhase
	if lead > 0 && !own.canWin() || lead < 0 && !other.canWin() {
		return lead / 8
	}
	return lead
}

type army struct {
	phased
	material, phase int
	pawns, others   bool // whether it has any; others are neither pawns nor knights
}

// canWin says that the army could force mate on a bare king.
func (a army) canWin() bool { return a.pawns || a.others && a.phase > 1 || a.phase > 2 }

func countArmy(s *chess.State, seat int) (a army) {
	for piece := chess.Pawn; piece <= chess.King; piece++ {
		for set := s.Pieces(seat, piece); set != 0; set &= set - 1 {
			value := squareValues[piece][(bits.TrailingZeros64(set)^56*seat)&63]
			a.middle, a.end = a.middle+value.middle, a.end+value.end
			a.material, a.phase = a.material+pieceValues[piece], a.phase+piecePhases[piece]
		}
	}
	bishops := s.Pieces(seat, chess.Bishop)
	if bishops&(bishops-1) != 0 {
		a.middle, a.end = a.middle+bishopPair, a.end+bishopPair
	}
	a.pawns = s.Pieces(seat, chess.Pawn) != 0
	a.others = bishops|s.Pieces(seat, chess.Rook)|s.Pieces(seat, chess.Queen) != 0
	return a
}

// bareKing judges for the seat whose opponent has only a king. Mate is too far off
// for the search to see, so this leads the way: drive the king to a corner, and
// follow with one's own.
func bareKing(s *chess.State, seat int, a army) int {
	const (
		huntBonus   = 200 // so that taking the last man never looks like a loss
		darkSquares = 0xaa55aa55aa55aa55
	)
	if !a.canWin() {
		return 0
	}
	hunter, prey := bits.TrailingZeros64(s.Pieces(seat, chess.King)), bits.TrailingZeros64(s.Pieces(seat^1, chess.King))
	file, rank := prey&7, prey>>3
	apart := distance(hunter&7, file) + distance(hunter>>3, rank)
	cornered := 20 * (6 - inward(file) - inward(rank))
	if a.material == pieceValues[chess.Bishop]+pieceValues[chess.Knight] {
		// These two mate only in a corner of the bishop's colour.
		if s.Pieces(seat, chess.Bishop)&darkSquares != 0 {
			file = 7 - file
		}
		cornered = cornered/2 + 40*distance(file, rank)
	}
	return huntBonus + a.end + cornered - 10*apart
}

func distance(a, b int) int { return max(a-b, b-a) }
