package chess

import (
	"slices"

	"github.com/kingmaker/kingmaker/rules"
	"github.com/kingmaker/kingmaker/rules/chess/bitboard"
)

// AppendCaptures implements [rules.Staged]. Promotions count as captures.
func (s *State) AppendCaptures(buf []rules.Move) []rules.Move {
	return s.generate(buf, s.sides[s.Seat()^1], bitboard.Rank1|bitboard.Rank8)
}

// AppendQuiets implements [rules.Staged].
func (s *State) AppendQuiets(buf []rules.Move) []rules.Move {
	if s.passed != 0 {
		without := *s
		without.passed = 0
		return without.AppendQuiets(buf)
	}
	return s.generate(buf, ^s.occupied(), ^(bitboard.Rank1 | bitboard.Rank8))
}

// Allows implements [rules.Staged]. It lists moves only for those of kings and pawns.
func (s *State) Allows(m rules.Move) bool {
	piece, from, to, _ := Decode(m)
	seat, occupied := s.Seat(), s.occupied()
	if s.Pieces(seat, piece)&bit(from) == 0 || s.sides[seat]&bit(to) != 0 {
		return false
	}
	var reached uint64
	switch piece {
	case Knight:
		reached = bitboard.Reaches[from].Knight
	case Bishop:
		reached = bitboard.BishopAttacks(from, occupied)
	case Rook:
		reached = bitboard.RookAttacks(from, occupied)
	case Queen:
		reached = bitboard.BishopAttacks(from, occupied) | bitboard.RookAttacks(from, occupied)
	case Pawn:
		if s.checkers == 0 {
			var buf [32]rules.Move
			return slices.Contains(s.appendPawnMoves(buf[:0], bit(to), bit(to), s.findPins(s.king(seat))), m)
		}
		fallthrough
	default:
		var buf [48]rules.Move
		return slices.Contains(s.generate(buf[:0], bit(to)|bitboard.Reaches[from].King&^s.sides[seat], bit(to)), m)
	}
	return m == newMove(piece, from, to) && reached&bit(to) != 0 &&
		s.attackers(seat^1, s.king(seat), occupied&^bit(from)|bit(to))&^bit(to) == 0
}
