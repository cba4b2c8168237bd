// Package connectfour shows how a game of your own gets the train and play
// commands, on the exported API alone.
//
// X and O take turns to drop a disc into one of the columns a–g, which hold six
// each. Four in a row, in any direction, wins. A full board is a draw.
package connectfour

import (
	"math/bits"
	"strings"

	"github.com/kingmaker/kingmaker/encode"
	"github.com/kingmaker/kingmaker/games"
	"github.com/kingmaker/kingmaker/rules"
)

// Catalog lists the one game.
func Catalog() games.Catalog {
	return games.Catalog{{Rules: game{}, Encoder: encoder{}, Board: board}}
}

// encoder implements encode.Encoder. The features are the mover's bitboard and the
// opponent's. A move's output is the cell that its disc lands in.
type encoder struct{}

func (encoder) Shape() encode.Shape {
	return encode.Shape{Name: "connect-four-1", Features: 128, Active: columns * rows, Outputs: 7 * columns}
}

func (encoder) Features(set []uint64, s rules.State) {
	discs := s.(*state).discs
	set[0], set[1] = discs[s.Seat()], discs[1-s.Seat()]
}

func (encoder) AppendOutputs(buf []int32, s rules.State, m rules.Move) []int32 {
	return append(buf, int32(bits.TrailingZeros64(s.(*state).landings()&inColumn(m))))
}

func board(s rules.State, _ games.View) string {
	spaced := strings.NewReplacer(".", " .", "x", " X", "o", " O", "/", "\n")
	return spaced.Replace(game{}.FormatPosition(s)) + "\n a b c d e f g\n"
}
