package selfplay_test

import (
	"context"
	"fmt"
	"log"

	"github.com/kingmaker/kingmaker/datasets"
	"github.com/kingmaker/kingmaker/games/builtin"
	"github.com/kingmaker/kingmaker/internal/players"
	"github.com/kingmaker/kingmaker/selfplay"
)

// Two bots take turns at playing Black. To keep the games, save each shard to
// [datasets.ShardPath] instead.
func ExampleJob_Play() {
	game, err := builtin.Catalog().Find("checkers")
	if err != nil {
		log.Fatal(err)
	}
	job := selfplay.Job{Game: game, Rotate: true, Games: 3, Seed: 1}
	for _, spec := range []string{"greedy", "random"} {
		player, err := players.Load(game, spec)
		if err != nil {
			log.Fatal(err)
		}
		job.Players = append(job.Players, player)
	}
	err = job.Play(context.Background(), func(shard *datasets.Shard) error {
		for _, g := range shard.Games {
			fmt.Printf("game %d: %s against %s\n", g.Number, shard.Bot(g.Start), shard.Bot(g.Start+1))
		}
		return nil
	})
	if err != nil {
		log.Fatal(err)
	}
	// Output:
	// game 0: greedy against random
	// game 1: random against greedy
	// game 2: greedy against random
}
