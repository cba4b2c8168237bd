package nn_test

import (
	"fmt"
	"log"
	"math"
	"slices"

	"github.com/kingmaker/kingmaker/encode"
	"github.com/kingmaker/kingmaker/nn"
	"github.com/kingmaker/kingmaker/rules/checkers"
)

// The shipped value network knows that four men beat two.
func ExampleValue() {
	net, err := nn.Load("../models/checkers/value.safetensors")
	if err != nil {
		log.Fatal(err)
	}
	game := checkers.Game{}
	value, err := nn.NewValue(net, game, encode.Checkers())
	if err != nil {
		log.Fatal(err)
	}
	s, err := game.ParsePosition("B:W30,31:B1,2,3,4")
	if err != nil {
		log.Fatal(err)
	}
	expected := 1 / (1 + math.Exp(-float64(value.Evaluate(s))/nn.UnitsPerLogit))
	fmt.Println("Black expects to win:", expected > 0.75)
	// Output: Black expects to win: true
}

func ExamplePolicy() {
	net, err := nn.Load("../models/checkers/policy.safetensors")
	if err != nil {
		log.Fatal(err)
	}
	game := checkers.Game{}
	policy, err := nn.NewPolicy(net, game, encode.Checkers())
	if err != nil {
		log.Fatal(err)
	}
	s, err := game.ParsePosition("B:W14,15,23,32:B1,10") // 10x17 takes one man, and 10x19x26 two
	if err != nil {
		log.Fatal(err)
	}
	moves := s.AppendMoves(nil)
	scores := policy.AppendScores(nil, s, moves)
	fmt.Println(game.FormatMove(s, moves[slices.Index(scores, slices.Max(scores))]))
	// Output: 10x19x26
}
