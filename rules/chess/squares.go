package chess

import (
	"math/bits"

	"github.com/kingmaker/kingmaker/rules/chess/bitboard"
)

func bit(square int) uint64 { return 1 << (square & 63) }

// first is the lowest square of a set that is not empty.
func first(set uint64) int { return bits.TrailingZeros64(set) & 63 }

func several(set uint64) bool { return set&(set-1) != 0 }

func squareName(square int) string {
	return string([]byte{byte('a' + square&7), byte('1' + square>>3)})
}

// forward is the step of a seat's pawns, in squares.
func forward(seat int) int { return 8 - 16*seat }

// ownRank is a rank counted from 0 at a seat's own end.
func ownRank(seat, rank int) uint64 { return bitboard.Rank1 << (8 * (rank ^ 7*seat) & 63) }
