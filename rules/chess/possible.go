package chess

import (
	"errors"
	"fmt"
	"math/bits"

	"github.com/kingmaker/kingmaker/internal/impossible"
	"github.com/kingmaker/kingmaker/rules/chess/bitboard"
)

func seatName(seat int) string { return Game{}.Seats()[seat] }

// complete refuses a set-up that no game could reach, as far as that shows without
// retracing moves, and fills in what follows from it.
func (s *State) complete() error {
	for seat := range s.sides {
		if err := s.checkArmy(seat); err != nil {
			return err
		}
	}
	if s.castling&^s.possibleCastling() != 0 {
		return errors.New("a side may still castle, but its king or rook is not on the usual square, and Chess960 is not played")
	}
	mover := s.Seat()
	if s.attackers(mover, s.king(mover^1), s.occupied()) != 0 {
		return impossible.Because("check", "{seat} is in check, but it is {other}'s move", seatName(mover^1), seatName(mover))
	}
	s.checkers = s.attackers(mover^1, s.king(mover), s.occupied())
	if count := bits.OnesCount64(s.checkers); count > 2 {
		return impossible.Because("checks", "{seat} is in check from {count} pieces, and no move gives more than two checks", seatName(mover), count)
	}
	if s.passed == 0 {
		return nil
	}
	square := int(s.passed)
	if bit(square)&ownRank(mover, 5) == 0 || s.Pieces(mover^1, Pawn)&bit(square-forward(mover)) == 0 ||
		s.occupied()&(bit(square)|bit(square+forward(mover))) != 0 {
		return errNotPassed(square)
	}
	s.passed = 0
	s.offerEnPassant(square)
	return nil
}

func errNotPassed(square int) error {
	return fmt.Errorf("the en passant square is %s, but no pawn has just passed it", squareName(square))
}

func (s *State) checkArmy(seat int) error {
	count := func(piece Piece) int { return bits.OnesCount64(s.Pieces(seat, piece)) }
	pawns := count(Pawn)
	promoted := max(0, count(Knight)-2) + max(0, count(Bishop)-2) + max(0, count(Rook)-2) + max(0, count(Queen)-1)
	switch stray := s.Pieces(seat, Pawn) & (bitboard.Rank1 | bitboard.Rank8); {
	case count(King) == 0:
		return impossible.Because("no-king", "{seat} has no king", seatName(seat))
	case count(King) > 1:
		return impossible.Because("kings", "{seat} has {count} kings", seatName(seat), count(King))
	case stray != 0:
		return impossible.Because("stray-pawn", "{seat} has a pawn on {cell}, where no pawn can stand", seatName(seat), squareName(first(stray)))
	case pawns > 8:
		return impossible.Because("pawns", "{seat} has {count} pawns", seatName(seat), pawns)
	case pawns+promoted > 8:
		return impossible.Because("promotions", "{seat} has {count} pawns and {more} promoted pieces, which is more than eight", seatName(seat), pawns, promoted)
	}
	return nil
}

// possibleCastling is the rights whose king and rook stand on their squares.
func (s *State) possibleCastling() (rights uint8) {
	for seat := range s.sides {
		corner := 56 * seat
		for side, rook := range [...]int{corner + 7, corner} {
			if s.Pieces(seat, King)&bit(corner+4) != 0 && s.Pieces(seat, Rook)&bit(rook) != 0 {
				rights |= 1 << (2*seat + side)
			}
		}
	}
	return rights
}
