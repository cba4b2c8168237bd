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

func ExampleTournament() {
	checkers := games.Builtin()[0]
	tournament := arena.Tournament{Game: checkers, Games: 10000, SPRT: &arena.SPRT{Elo0: 0, Elo1: 50}}
	for _, spec := range []string{"classic:depth=2", "random"} {
		player, err := checkers.Player(spec)
		if err != nil {
			log.Fatal(err)
		}
		tournament.Players = append(tournament.Players, player)
	}
	standings, err := tournament.Play(context.Background())
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(tournament.SPRT.Verdict(standings.Pairings[0].Result), "within 100 games:", standings.Games() <= 100)
	// Output: H1 within 100 games: true
}

func ExampleResult_Elo() {
	// The pairs that gave 0, ½, 1, 1½ and 2 points.
	elo, margin := arena.Result{Games: 580, Rounds: []int{34, 54, 63, 64, 75}}.Elo()
	fmt.Printf("%.2f ± %.2f\n", elo, margin)
	// Output: 55.58 ± 27.65
}
