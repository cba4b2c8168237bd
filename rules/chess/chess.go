// Package chess is chess by the FIDE laws: castling, en passant, promotion, and
// no move that leaves the king in check. Checkmate wins. Stalemate draws, and so
// do, with no need for a claim, the third occurrence of a position, 100 plies with
// no capture and no pawn move, and material that cannot mate.
//
// Moves are written in standard algebraic notation (SAN), and positions as FEN.
// Squares count from a1 = 0, b1 = 1 to h8 = 63, and in a bitboard square n is bit n.
package chess

import (
	"github.com/kingmaker/kingmaker/rules"
	"github.com/kingmaker/kingmaker/rules/chess/bitboard"
)

// The seats.
const (
	White = 0
	Black = 1
)

// A Piece is a kind of man, of either colour.
type Piece uint8

// The pieces. Packed states and moves hold these numbers.
const (
	None Piece = iota
	Pawn
	Knight
	Bishop
	Rook
	Queen
	King
)

const pieceLetters = ".PNBRQK"

// String is the piece's capital letter, or a dot for None.
func (p Piece) String() string { return pieceLetters[p : p+1] }

// Game implements [rules.Game].
type Game struct{}

// Name is "chess".
func (Game) Name() string { return "chess" }

// Seats are White and Black.
func (Game) Seats() []string { return []string{"White", "Black"} }

// Start returns the starting position.
func (Game) Start() rules.State {
	const bothEnds = 1<<56 | 1
	return &State{
		kinds: [8]uint64{
			Pawn: bitboard.Rank1<<8 | bitboard.Rank8>>8, Knight: 0x42 * bothEnds, Bishop: 0x24 * bothEnds,
			Rook: 0x81 * bothEnds, Queen: 0x08 * bothEnds, King: 0x10 * bothEnds,
		},
		sides:    [2]uint64{White: 0xffff, Black: 0xffff << 48},
		castling: allRights,
		number:   1,
	}
}
