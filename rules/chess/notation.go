package chess

import (
	"strings"

	"github.com/kingmaker/kingmaker/rules"
	"github.com/kingmaker/kingmaker/rules/chess/bitboard"
)

// FormatMove writes standard algebraic notation: Nbd7, exd6, e8=Q+, O-O.
func (Game) FormatMove(state rules.State, m rules.Move) string {
	s := state.(*State)
	after := *s
	after.play(m)
	switch text := s.describe(m); {
	case !after.InCheck():
		return text
	case after.canMove():
		return text + "+"
	default:
		return text + "#"
	}
}

// FormatCoordinates writes a move as UCI does: e2e4, e7e8q, and e1g1 for castling.
func (Game) FormatCoordinates(_ rules.State, m rules.Move) string {
	_, from, to, promotion := Decode(m)
	text := squareName(from) + squareName(to)
	if promotion != None {
		text += strings.ToLower(promotion.String())
	}
	return text
}

func castles(m rules.Move) bool {
	piece, from, to, _ := Decode(m)
	return piece == King && (to == from+2 || to == from-2)
}

// describe is a move's SAN without the sign for check.
func (s *State) describe(m rules.Move) string {
	piece, from, to, promotion := Decode(m)
	text := squareName(to)
	switch {
	case castles(m) && to > from:
		return "O-O"
	case castles(m):
		return "O-O-O"
	case piece != Pawn && s.pieceAt(to) != None:
		return piece.String() + s.distinguish(m) + "x" + text
	case piece != Pawn:
		return piece.String() + s.distinguish(m) + text
	case from&7 != to&7:
		text = squareName(from)[:1] + "x" + text
	}
	if promotion != None {
		text += "=" + promotion.String()
	}
	return text
}

// distinguish gives as much of a move's start as tells it from the legal moves of
// like pieces to the same square: nothing, the file, the rank, or both.
func (s *State) distinguish(m rules.Move) string {
	piece, from, to, _ := Decode(m)
	var buf [24]rules.Move
	var rivals uint64
	for _, other := range s.generate(buf[:0], bit(to), 0) {
		if otherPiece, otherFrom, _, _ := Decode(other); otherPiece == piece && other != m {
			rivals |= bit(otherFrom)
		}
	}
	switch start := squareName(from); {
	case rivals == 0:
		return ""
	case rivals&(bitboard.FileA<<(from&7)) == 0:
		return start[:1]
	case rivals&(bitboard.Rank1<<(from&56)) == 0:
		return start[1:]
	default:
		return start
	}
}
