package games_test

import (
	"io/fs"
	"slices"
	"testing"

	"github.com/kingmaker/kingmaker/arena"
	"github.com/kingmaker/kingmaker/internal/dev/fixture"
)

// untrained are the games that have no models yet.
var untrained = []string{
	"draughts:rules=international", "draughts:rules=brazilian", "draughts:rules=russian", "draughts:rules=pool",
	"draughts:rules=italian", "draughts:rules=optional-captures", "draughts:rules=giveaway",
}

func TestEveryGameShipsModelsThatBeatRandomPlay(t *testing.T) {
	const mostBytes = 15e6
	var bytes int
	for _, d := range fixture.Catalog() {
		if slices.Contains(untrained, d.Rules.Name()) {
			continue
		}
		for _, name := range []string{"policy.safetensors", "value.safetensors", "README.md"} {
			content, err := fs.ReadFile(d.Models, name)
			if err != nil {
				t.Fatalf("%s: %v", d.Rules.Name(), err)
			}
			bytes += len(content)
		}
		for _, bot := range []string{"policy", "search:nodes=300"} {
			players := fixture.Job(t, d, 1, bot, "random").Players
			result, err := arena.Match{Game: d, A: players[0], B: players[1], Games: 60, Seed: 1, Workers: 2}.Play(t.Context())
			if err != nil || result.Score() < 0.75 {
				t.Errorf("%s: %s scores %.2f against random, %v", d.Rules.Name(), bot, result.Score(), err)
			}
		}
	}
	if bytes > mostBytes {
		t.Errorf("the models take %d bytes", bytes)
	}
}
