package chess_test

import (
	"testing"

	"github.com/kingmaker/kingmaker/rules/chess"
	"github.com/kingmaker/kingmaker/rules/rulestest"
)

var game chess.Game

func position(t testing.TB, fen string) *chess.State {
	t.Helper()
	s, err := game.ParsePosition(fen)
	if err != nil {
		t.Fatal(err)
	}
	return s.(*chess.State)
}

func TestConformance(t *testing.T) {
	if err := rulestest.Check(game, kiwipete, "n1n5/PPPk4/8/8/8/8/4Kppp/5N1N b - - 0 1", "4k3/8/8/2pP4/8/8/8/4K3 w - c6 0 65535"); err != nil {
		t.Fatal(err)
	}
}
