package draughts

import (
	"math/bits"

	"github.com/kingmaker/kingmaker/rules"
	"github.com/kingmaker/kingmaker/rules/draughts"
)

// In giveaway a piece is a burden, but a side that runs short of steps must put itself in the
// way of the other's sacrifices.
const pieceBurden, stepBonus = 60, 30

func evaluateGiveaway(state rules.State) int {
	const game = draughts.Giveaway
	own, enemy, kings := state.(*draughts.State).View()
	empty := game.Board() &^ (own | enemy)
	return giveawaySide(own, kings, empty) - giveawaySide(game.Turn(enemy), game.Turn(kings), game.Turn(empty))
}

// giveawaySide adds up a side whose men move up the board.
func giveawaySide(pieces, kings, empty uint64) int {
	steps := 0
	for _, shift := range [...]int{5, 6} {
		steps += bits.OnesCount64(pieces&(empty<<shift)) + bits.OnesCount64(pieces&kings&(empty>>shift))
	}
	return stepBonus*steps - pieceBurden*bits.OnesCount64(pieces)
}
