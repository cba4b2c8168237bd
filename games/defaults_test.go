package games_test

import (
	"slices"
	"testing"

	"github.com/kingmaker/kingmaker/games"
	"github.com/kingmaker/kingmaker/games/builtin"
)

func TestSettingsFollowFromTheGame(t *testing.T) {
	of := func(game string) games.Settings {
		d, err := builtin.Catalog().Find(game)
		if err != nil {
			t.Fatal(err)
		}
		d.Tune = nil
		return d.Settings()
	}
	checkers, chess, race := of("checkers"), of("chess"), of("chinese-checkers:players=4")
	if checkers.FirstGames != 20000 || checkers.Games != 800 || checkers.Nodes != 20 || checkers.OpeningPlies != 13 {
		t.Errorf("checkers has left the settings that were found by hand: %+v", checkers)
	}
	if chess.Nodes < 4*checkers.Nodes || chess.Games >= checkers.Games || chess.WeightDecay <= checkers.WeightDecay {
		t.Errorf("chess has more moves, longer games and more weights, yet %+v", chess)
	}
	if quiet := of("yali"); quiet.Lambda <= chess.Lambda || quiet.Games >= chess.Games/2 {
		t.Errorf("YALi is as long as chess and has no captures, yet %+v", quiet)
	}
	if race.Nodes != 1 || race.Discount != 1 || slices.Contains(race.FirstBots, "random") {
		t.Errorf("a race of four has %+v", race)
	}
}
