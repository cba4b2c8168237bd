//go:build integration

package endgame

import (
	"testing"

	"github.com/kingmaker/kingmaker/rules/draughts"
)

// Only with four pieces do three of them meet a lone king, under a count that a man's
// move does not clear.
func TestDraughtsWithFourPieces(t *testing.T) {
	for _, game := range draughts.Games() {
		if Draughts(game).Most >= 4 {
			t.Run(game.Rules(), func(t *testing.T) { checkDraughts(t, game, 4, 300000) })
		}
	}
}
