package checkers

import (
	"math/bits"

	"github.com/kingmaker/kingmaker/rules"
	"github.com/kingmaker/kingmaker/rules/checkers"
)

const (
	manValue = 100
	// At two men or more, the bot would give up men to stop a crowning.
	kingValue = 145
	// Bitboards of the squares off the edge, and of the eight in the middle.
	innerSquares  = 0x07e7e7e0
	centreSquares = 0x00666600
)

// rowBonus rewards a man's advance, though the back row, which keeps out kings,
// counts more than the second.
var rowBonus = [7]int{9, 1, 3, 5, 8, 12, 17}

// Evaluate is the classic bot's evaluation. It judges a position for its mover.
func Evaluate(state rules.State) int {
	s := state.(*checkers.State)
	blackMen, blackKings := s.Pieces(checkers.Black)
	whiteMen, whiteKings := s.Pieces(checkers.White)
	black, white := side(blackMen, blackKings), side(bits.Reverse32(whiteMen), whiteKings)
	// The same lead weighs more on an emptier board, so the leader trades down.
	lead := (black - white) * (64 - bits.OnesCount32(blackMen|blackKings|whiteMen|whiteKings)) / 40
	if s.Seat() == checkers.White {
		return -lead
	}
	return lead
}

// side adds up a side whose men move down the board.
func side(men, kings uint32) int {
	total := manValue*bits.OnesCount32(men) + kingValue*bits.OnesCount32(kings) +
		5*bits.OnesCount32(kings&innerSquares) + 5*bits.OnesCount32(kings&centreSquares)
	for row, bonus := range rowBonus {
		total += bonus * bits.OnesCount32(men>>(4*row)&0xf)
	}
	return total
}
