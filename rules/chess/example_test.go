package chess_test

import (
	"fmt"
	"log"

	"github.com/kingmaker/kingmaker/rules"
	"github.com/kingmaker/kingmaker/rules/chess"
)

func Example() {
	game := chess.Game{}
	record := rules.NewRecord(game, nil)
	for _, text := range []string{"f3", "e7e5", "g4", "qh4"} {
		m, err := game.ParseMove(record.State(), text)
		if err != nil {
			log.Fatal(err)
		}
		fmt.Print(game.FormatMove(record.State(), m), " ")
		if err := record.Play(m); err != nil {
			log.Fatal(err)
		}
	}
	outcome, _ := record.Outcome()
	fmt.Println(outcome.Reason)
	// Output: f3 e5 g4 Qh4# checkmate
}
