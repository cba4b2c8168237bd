package draughts

import (
	"math/bits"

	"github.com/kingmaker/kingmaker/rules"
	"github.com/kingmaker/kingmaker/rules/draughts"
)

const (
	manValue        = 100
	kingValue       = 145
	flyingKingValue = 300
	// Each of these is for one man: with another diagonally behind it, with a free square
	// ahead, and by which one wing outnumbers the other.
	supportBonus, mobilityBonus, imbalancePenalty = 2, 1, 2
)

// A classic is the hand-written evaluation of one rule set.
type classic struct {
	game draughts.Game
	// men and kings hold a piece's worth by its bit, for the side at the bottom.
	men, kings          [64]int
	leftWing, rightWing uint64
	squares             int
}

// Evaluation returns the classic bot's evaluation, which judges a position for its mover.
// It counts material, a man's advance, the centre, the back row, formations and balance.
func Evaluation(game draughts.Game) func(rules.State) int {
	if game == draughts.Giveaway {
		return evaluateGiveaway
	}
	c := &classic{game: game, squares: bits.OnesCount64(game.Board())}
	last := game.Size() - 1
	for square, rest := 1, game.Board(); rest != 0; square, rest = square+1, rest&(rest-1) {
		column, row := game.Place(square)
		bit, fromSide, advance := bits.TrailingZeros64(rest), min(column, last-column), last-row
		c.men[bit] = manValue + 2*min(fromSide, 3) + 24*advance*advance/(last*last)
		if advance == 0 && fromSide > 0 {
			c.men[bit] += 8 // it keeps out kings
		}
		switch {
		case !game.KingsFly():
			c.kings[bit] = kingValue + 4*min(fromSide, row, last-row)
		case column+row == last: // the long diagonal
			c.kings[bit] = flyingKingValue + 15
		default:
			c.kings[bit] = flyingKingValue
		}
		if column < last/3 {
			c.leftWing |= rest & -rest
		} else if last-column < last/3 {
			c.rightWing |= rest & -rest
		}
	}
	return c.evaluate
}

func (c *classic) evaluate(state rules.State) int {
	own, enemy, kings := state.(*draughts.State).View()
	empty := c.game.Board() &^ (own | enemy)
	lead := c.side(own, kings, empty) - c.side(c.game.Turn(enemy), c.game.Turn(kings), c.game.Turn(empty))
	// The same lead weighs more on an emptier board, so the leader trades down.
	return lead * (c.squares + bits.OnesCount64(empty)) * 4 / (5 * c.squares)
}

// side adds up a side whose men move up the board.
func (c *classic) side(pieces, kings, empty uint64) (total int) {
	men := pieces &^ kings
	for rest := men; rest != 0; rest &= rest - 1 {
		total += c.men[bits.TrailingZeros64(rest)&63]
	}
	for rest := pieces & kings; rest != 0; rest &= rest - 1 {
		total += c.kings[bits.TrailingZeros64(rest)&63]
	}
	imbalance := bits.OnesCount64(men&c.leftWing) - bits.OnesCount64(men&c.rightWing)
	return total + supportBonus*bits.OnesCount64(men&(men>>5|men>>6)) +
		mobilityBonus*bits.OnesCount64(men&(empty<<5|empty<<6)) - imbalancePenalty*max(imbalance, -imbalance)
}
