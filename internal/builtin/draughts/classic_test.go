package draughts_test

import (
	"testing"

	"github.com/kingmaker/kingmaker/internal/arena"
	"github.com/kingmaker/kingmaker/internal/dev/fixture"
	"github.com/kingmaker/kingmaker/rules/draughts"
)

func TestClassicBeatsGreedy(t *testing.T) {
	for _, game := range draughts.Games() {
		d := fixture.Game(t, game.Rules())
		players := fixture.Job(t, d, 1, "classic:nodes=300", "greedy").Players
		result, err := arena.Match{Game: d, A: players[0], B: players[1], Games: 30, Seed: 1, Workers: 1}.Play(t.Context())
		if err != nil || result.Score() < 0.9 {
			t.Errorf("%s: classic scores %.2f, %v", game.Rules(), result.Score(), err)
		}
	}
}
