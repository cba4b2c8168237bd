package chinesecheckers_test

import (
	"fmt"
	"log"

	"github.com/kingmaker/kingmaker/rules/chinesecheckers"
)

func Example() {
	game, err := chinesecheckers.New(3)
	if err != nil {
		log.Fatal(err)
	}
	s := game.Start().(*chinesecheckers.State)
	m, err := game.ParseMove(s, "c1-e5")
	if err != nil {
		log.Fatal(err)
	}
	s.Play(s, m)
	for seat, name := range game.Seats() {
		fmt.Println(name, "has", s.Remaining(seat), "steps to go")
	}
	// Output:
	// Red has 118 steps to go
	// Green has 120 steps to go
	// Purple has 120 steps to go
}
