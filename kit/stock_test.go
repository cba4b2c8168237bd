package kit_test

import (
	"slices"
	"testing"

	"github.com/kingmaker/kingmaker/examples/breakthrough"
	"github.com/kingmaker/kingmaker/examples/connectfour"
	"github.com/kingmaker/kingmaker/games"
	"github.com/kingmaker/kingmaker/games/fourinarow"
	"github.com/kingmaker/kingmaker/games/gomoku"
	"github.com/kingmaker/kingmaker/games/hex"
	"github.com/kingmaker/kingmaker/games/othello"
	"github.com/kingmaker/kingmaker/games/pig"
	"github.com/kingmaker/kingmaker/internal/dev/gametest"
	"github.com/kingmaker/kingmaker/rules"
	"github.com/kingmaker/kingmaker/rules/rulestest"
)

var stock = slices.Concat(fourinarow.Catalog(), othello.Catalog(), hex.Catalog(), gomoku.Catalog(), pig.Catalog(), breakthrough.Catalog())

func stockGame(spec string) *games.Definition { return gametest.Must(stock.Find(spec)) }

func TestTheStockGamesKeepThePromises(t *testing.T) {
	for _, spec := range []string{"four-in-a-row", "othello", "hex", "hex:size=5,swap=false", "gomoku", "pig", "breakthrough"} {
		if err := rulestest.Check(stockGame(spec).Rules); err != nil {
			t.Errorf("%s: %v", spec, err)
		}
	}
}

func TestOthelloPerft(t *testing.T) {
	game := stockGame("othello").Rules
	for i, want := range []uint64{4, 12, 56, 244, 1396, 8200, 55092, 390216} {
		if got := gametest.Must(rules.Perft(t.Context(), game, game.Start(), i+1)); got != want {
			t.Errorf("perft %d is %d, want %d", i+1, got, want)
		}
	}
	if got := gametest.Legal(game, game.Start()); got != "c4 d3 e6 f5" {
		t.Errorf("the first moves are %s", got)
	}
}

func TestWhiteCannotBeginHexWithoutFacingTheSwap(t *testing.T) {
	for spec, refused := range map[string]bool{"hex": true, "hex:swap=false": false} {
		if _, err := stockGame(spec).Layout.Setup(nil, 1); (err != nil) != refused {
			t.Errorf("%s: got %v", spec, err)
		}
	}
}

func TestFourInARowIsTheExamplesGame(t *testing.T) {
	game, example := stockGame("connect-four").Rules, connectfour.Catalog()[0].Rules
	for _, theirs := range gametest.RandomPositions(example, 3000) {
		text := example.FormatPosition(theirs)
		ours := gametest.Position(t, game, text)
		if ours.Seat() != theirs.Seat() || gametest.Legal(game, ours) != gametest.Legal(example, theirs) || ours.Outcome().Scores != theirs.Outcome().Scores {
			t.Fatalf("in %s the kit has the moves %q and the outcome %v", text, gametest.Legal(game, ours), ours.Outcome())
		}
	}
}
