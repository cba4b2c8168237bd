package train_test

import (
	"context"
	"fmt"
	"log"
	"os"

	"github.com/kingmaker/kingmaker/datasets"
	"github.com/kingmaker/kingmaker/games/builtin"
	"github.com/kingmaker/kingmaker/nn"
	"github.com/kingmaker/kingmaker/train"
)

// This run is cut down to take a moment. A real one keeps the settings, and sets Time.
func ExampleRun() {
	dir, err := os.MkdirTemp("", "run")
	if err != nil {
		log.Fatal(err)
	}
	defer os.RemoveAll(dir)

	game, err := builtin.Catalog().Find("checkers")
	if err != nil {
		log.Fatal(err)
	}
	game.Endgames = nil // which would take a few seconds to build
	settings := game.Settings()
	settings.FirstGames, settings.Games, settings.GameGrowth = 100, 20, 5
	settings.Hidden, settings.ValueHidden = 16, 16
	_, err = train.Run(context.Background(), train.RunOptions{
		Game: game, Dir: dir, Seed: 1, Settings: settings, LastGeneration: new(2),
		OnGeneration: func(g train.Generation) { fmt.Printf("generation %d: %d games\n", g.Generation, g.Games) },
	})
	if err != nil {
		log.Fatal(err)
	}
	policy, err := game.Model(nn.PolicyKind, dir)
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println("a policy network of", policy.Sizes())
	// Output:
	// generation 0: 100 games
	// generation 1: 20 games
	// generation 2: 25 games
	// a policy network of [32 16 128]
}

// A new network learns the winners' moves from a run's games. Any dataset would do.
func ExampleFit() {
	files, err := datasets.List(nil, "testdata/v1/run")
	if err != nil {
		log.Fatal(err)
	}
	game, err := builtin.Catalog().Find(files[0].Game)
	if err != nil {
		log.Fatal(err)
	}
	net, epochs, err := train.Fit(context.Background(), train.FitOptions{
		Game: game, Files: files, Kind: nn.PolicyKind, Keep: datasets.Winners, Hidden: []int{32}, Batch: 16, Epochs: 5,
	})
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(net.Kind, net.Sizes(), "improved:", epochs[4].Loss < epochs[0].Loss)
	// Output: policy [32 32 128] improved: true
}
