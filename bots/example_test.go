package bots_test

import (
	"context"
	"fmt"
	"log"

	"github.com/kingmaker/kingmaker/bots"
	"github.com/kingmaker/kingmaker/rules"
	"github.com/kingmaker/kingmaker/rules/checkers"
)

// Even with no evaluation at all, a search finds the shot that gives two men for three.
func ExampleLookahead() {
	game := checkers.Game{}
	position, err := game.ParsePosition("W:W18,26,30:B10,11,19")
	if err != nil {
		log.Fatal(err)
	}
	level := func(rules.State) int { return 0 }
	bot, err := bots.Lookahead(game, level, bots.SearchOptions{Limits: bots.Limits{Depth: 3}})(1)
	if err != nil {
		log.Fatal(err)
	}
	defer bot.Close()

	choice, err := bot.Move(context.Background(), rules.NewRecord(game, position))
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(game.FormatMove(position, choice.Move), choice.Score)
	// Output: 18-14 1
}
