package checkers_test

import (
	"fmt"
	"log"

	"github.com/kingmaker/kingmaker/rules/checkers"
)

// A capture is forced, and all of its jumps are one move.
func Example() {
	game := checkers.Game{}
	s, err := game.ParsePosition("B:W19,27,32:B1,15")
	if err != nil {
		log.Fatal(err)
	}
	moves := s.AppendMoves(nil)
	fmt.Println(len(moves), "move:", game.FormatMove(s, moves[0]))
	s.Play(s, moves[0])
	fmt.Println(game.FormatPosition(s))
	// Output:
	// 1 move: 15x24x31
	// W:W32:B1,K31
}
