package search

import (
	"math"
	"slices"

	"github.com/kingmaker/kingmaker/nn"
	"github.com/kingmaker/kingmaker/rules"
)

const (
	// Win less the plies that it takes is the score of a forced win, and the
	// negative that of a loss.
	Win      = 30000
	infinity = Win + 1
	maxEval  = 20000
)

// Decisive reports whether a score is a forced win or loss.
func Decisive(score int) bool { return abs(score) > maxEval }

// Expectation turns a score into the expected result, from 0 to 1.
func Expectation(score int) float32 {
	return float32(1 / (1 + math.Exp(-float64(max(-maxEval, min(score, maxEval)))/nn.Scale)))
}

// final scores a game that has ended at ply, for the seat to move.
func final(s rules.State, ply int) int {
	switch score := s.Outcome().Scores[s.Seat()]; {
	case score > 0.5:
		return Win - ply
	case score < 0.5:
		return ply - Win
	}
	return 0
}

// evaluate fades the evaluation as the draw counter runs, so that the side that
// is ahead prefers progress to shuffling.
func (s *Searcher) evaluate(f *frame) int {
	const fadePlies = 256
	eval := max(-maxEval, min(s.eval.Evaluate(f.state), maxEval))
	return eval * (fadePlies - min(f.state.Reversible(), fadePlies/2)) / fadePlies
}

// repeats reports whether the position at ply has occurred before. One
// repetition counts as a draw: what could be repeated once can be again.
func (s *Searcher) repeats(ply, reversible int) bool {
	here := s.root + ply
	return slices.Contains(s.hashes[max(0, here-reversible):here], s.hashes[here])
}

func abs(x int) int { return max(x, -x) }
