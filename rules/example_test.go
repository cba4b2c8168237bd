package rules_test

import (
	"context"
	"fmt"
	"log"
	"slices"

	"github.com/kingmaker/kingmaker/rules"
	"github.com/kingmaker/kingmaker/rules/checkers"
)

// A record keeps a game, and knows the endings that a position alone does not.
func Example() {
	game := checkers.Game{}
	start, err := game.ParsePosition("B:WK32:BK1")
	if err != nil {
		log.Fatal(err)
	}
	record := rules.NewRecord(game, start)
	for _, text := range slices.Repeat([]string{"1-5", "32-28", "5-1", "28-32"}, 2) {
		m, err := game.ParseMove(record.State(), text)
		if err != nil {
			log.Fatal(err)
		}
		if err := record.Play(m); err != nil {
			log.Fatal(err)
		}
	}
	outcome, ended := record.Outcome()
	fmt.Println(ended, outcome.Reason, outcome.Scores[:2])
	// Output: true repetition [0.5 0.5]
}

func ExamplePerft() {
	game := checkers.Game{}
	fmt.Println(rules.Perft(context.Background(), game, game.Start(), 6))
	// Output: 36768 <nil>
}
