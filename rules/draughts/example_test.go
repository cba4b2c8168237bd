package draughts_test

import (
	"fmt"
	"log"

	"github.com/kingmaker/kingmaker/rules/draughts"
)

// A Russian man that reaches the far row goes on capturing as a king.
func Example() {
	for _, game := range []draughts.Game{draughts.Russian, draughts.Brazilian} {
		s, err := game.ParsePosition("W:Wf6:Bc7,e7,h2")
		if err != nil {
			log.Fatal(err)
		}
		for _, m := range s.AppendMoves(nil) {
			after := game.Start()
			after.Play(s, m)
			fmt.Println(game.Rules(), game.FormatMove(s, m), game.FormatPosition(after))
		}
	}
	// Output:
	// russian f6:d8:b6 B:WK9:B28
	// russian f6:d8:a5 B:WK13:B28
	// brazilian f6xd8xb6 B:W9:B28
}
