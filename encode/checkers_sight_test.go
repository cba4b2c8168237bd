package encode

import (
	"maps"
	"math/bits"
	"testing"

	"github.com/kingmaker/kingmaker/internal/dev/gametest"
	"github.com/kingmaker/kingmaker/rules/checkers"
)

// A plainBoard holds the pieces by row and column, with Black at the top.
type plainBoard map[[2]int]plainPiece

type plainPiece struct {
	seat int
	king bool
}

func plainBoardOf(s *checkers.State) plainBoard {
	board := plainBoard{}
	for seat := range 2 {
		men, kings := s.Pieces(seat)
		for square := range 32 {
			if row := square / 4; (men|kings)>>square&1 != 0 {
				board[[2]int{row, 2*(square%4) + 1 - row%2}] = plainPiece{seat, kings>>square&1 != 0}
			}
		}
	}
	return board
}

func plainBit(at [2]int) uint32 { return 1 << (4*at[0] + at[1]/2) }

func (b plainBoard) free(at [2]int) bool {
	_, taken := b[at]
	return !taken && min(at[0], at[1]) >= 0 && max(at[0], at[1]) < 8
}

// each visits every direction of every piece of a seat, with the next two squares.
func (b plainBoard) each(seat int, visit func(from, near, far [2]int)) {
	for from, piece := range b {
		for _, d := range [][2]int{{1, 1}, {1, -1}, {-1, 1}, {-1, -1}} {
			if piece.seat == seat && (piece.king || (d[0] > 0) == (seat == checkers.Black)) {
				visit(from, [2]int{from[0] + d[0], from[1] + d[1]}, [2]int{from[0] + 2*d[0], from[1] + 2*d[1]})
			}
		}
	}
}

// prey is the pieces that the first hop of a seat's capture could take.
func (b plainBoard) prey(seat int) (squares uint32) {
	b.each(seat, func(_, near, far [2]int) {
		if piece, taken := b[near]; taken && piece.seat != seat && b.free(far) {
			squares |= plainBit(near)
		}
	})
	return squares
}

// safeSteps tries each step of a seat, whether or not it has a capture to make.
func (b plainBoard) safeSteps(seat int) (squares uint32) {
	b.each(seat, func(from, to, _ [2]int) {
		if b.free(to) {
			after := maps.Clone(b)
			after[to] = b[from]
			delete(after, from)
			squares |= plainBit(to) &^ after.prey(seat^1)
		}
	})
	return squares
}

func TestSightAgreesWithAPlainBoard(t *testing.T) {
	seenBy := func(seat int, squares uint32) uint64 {
		if seat == checkers.Black {
			squares = bits.Reverse32(squares)
		}
		return uint64(squares)
	}
	for _, state := range gametest.RandomPositions(checkers.Game{}, 4000) {
		s := state.(*checkers.State)
		board, own, other := plainBoardOf(s), s.Seat(), s.Seat()^1
		ownMen, ownKings := s.Pieces(own)
		otherMen, otherKings := s.Pieces(other)
		want := sight{
			men: seenBy(own, ownMen) | seenBy(own, otherMen)<<32, kings: seenBy(own, ownKings) | seenBy(own, otherKings)<<32,
			safe: seenBy(own, board.safeSteps(own)) | seenBy(other, board.safeSteps(other))<<32, threatened: uint32(seenBy(own, board.prey(other))),
		}
		if got := sightOf(s); got != want {
			t.Fatalf("%s: got %x, want %x", checkers.Game{}.FormatPosition(s), got, want)
		}
	}
}
