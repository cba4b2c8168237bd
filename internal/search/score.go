package search

import (
	"math"

	"github.com/kingmaker/kingmaker/nn"
	"github.com/kingmaker/kingmaker/rules"
)

const (
	// Win less the plies that it takes is the score of a forced win, and the
	// negative that of a loss.
	Win = 30000
	// TableWin less the plies to its conversion is the score of a win that the endgame
	// tables know. It lies above every evaluation and below every mate.
	TableWin = 25000
	// MaxEval is the largest evaluation.
	MaxEval = 20000
)

// Mates reports whether a score counts the plies to the end of the game, as [Win]
// describes. Any other that is [Decisive] comes from the endgame tables.
func Mates(score int) bool { return max(score, -score) > TableWin+1 }

// Decisive reports whether a score is a forced win or loss.
func Decisive(score int) bool { return max(score, -score) > MaxEval }

// Expectation turns a score into the expected result, from 0 to 1.
func Expectation(score int) float32 {
	return float32(1 / (1 + math.Exp(-float64(max(-MaxEval, min(score, MaxEval)))/nn.UnitsPerLogit)))
}

// MaxLogit is the score of an expected result that is all but 1, and not proven.
const MaxLogit = 8 * nn.UnitsPerLogit

// Logit is the reverse of [Expectation], up to ±MaxLogit.
func Logit(expected float64) int {
	return int(math.Round(max(-MaxLogit, min(nn.UnitsPerLogit*math.Log(expected/(1-expected)), MaxLogit))))
}

// An Evaluator judges a position for every seat, counted from the mover, in logits of the expected
// score times [nn.UnitsPerLogit], as [nn.Value] does. Two seats need only one output.
type Evaluator interface {
	Outputs(s rules.State) []int32
}

// SeatOutput picks a seat's logit from the outputs of an [Evaluator], within ±[MaxEval].
func SeatOutput(outputs []int32, seat, mover, seats int) int {
	index := seat - mover
	if index < 0 {
		index += seats
	}
	logit := -outputs[0] // two seats share one output
	if index < len(outputs) {
		logit = outputs[index]
	}
	return max(-MaxEval, min(int(logit), MaxEval))
}
