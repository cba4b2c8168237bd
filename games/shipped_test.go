package games_test

import (
	"io/fs"
	"testing"

	"github.com/kingmaker/kingmaker/arena"
	"github.com/kingmaker/kingmaker/internal/dev/fixture"
)

func TestEveryGameShipsModelsThatBeatRandomPlay(t *testing.T) {
	const mostBytes = 15e6
	var bytes int
	for _, d := range fixture.Catalog() {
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
