package arena_test

import (
	"context"
	"fmt"
	"log"

	"github.com/kingmaker/kingmaker/arena"
	"github.com/kingmaker/kingmaker/bots"
	"github.com/kingmaker/kingmaker/games"
)

func ExampleMatch() {
	checkers := games.Builtin()[0]
	classic, err := checkers.Player("classic:depth=3")
	if err != nil {
		log.Fatal(err)
	}
	random := games.Player{Name: "random", New: bots.Random()}
	result, err := arena.Match{Game: checkers, A: classic, B: random, Games: 20, Workers: 2}.Play(context.Background())
	if err != nil {
		log.Fatal(err)
	}
	elo, margin := result.Elo()
	fmt.Println(result.Games, "games; clearly stronger:", elo-margin > 0)
	// Output: 20 games; clearly stronger: true
}
