package yali_test

import (
	"fmt"
	"log"

	"github.com/kingmaker/kingmaker/rules/yali"
)

// Turns do not alternate: a player goes on until the other end is down.
func Example() {
	game := yali.Game{}
	s := game.Start().(*yali.State)
	for _, text := range []string{"c1-a3", "a11-a10", "b11-b10", "c11-c10"} {
		m, err := game.ParseMove(s, text)
		if err != nil {
			log.Fatal(err)
		}
		mover := game.Seats()[s.Seat()]
		s.Play(s, m)
		fmt.Println(mover, text, "tilt", s.Tilt())
	}
	// Output:
	// Silver c1-a3 tilt 2
	// Gold a11-a10 tilt 1
	// Gold b11-b10 tilt 0
	// Gold c11-c10 tilt -1
}
