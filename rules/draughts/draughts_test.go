package draughts_test

import (
	"testing"

	"github.com/kingmaker/kingmaker/rules/draughts"
	"github.com/kingmaker/kingmaker/rules/rulestest"
)

func TestConformance(t *testing.T) {
	for _, game := range draughts.Games() {
		if err := rulestest.Check(game, "W:WK29,K30,22:BK4", "B:WK14,K15,21,22:BK1,K3,9,10,11"); err != nil {
			t.Errorf("%s: %v", game.Name(), err)
		}
	}
}
