package alphabeta

import (
	"slices"

	"github.com/kingmaker/kingmaker/internal/search"
	"github.com/kingmaker/kingmaker/rules"
)

const infinity = search.Win + 1

// final scores a game that has ended at ply, for the seat to move.
func final(s rules.State, ply int) int {
	switch score := s.Outcome().Scores[s.Seat()]; {
	case score > 0.5:
		return search.Win - ply
	case score < 0.5:
		return ply - search.Win
	}
	return 0
}

// evaluate fades the evaluation as the draw counter runs, so that the side that
// is ahead prefers progress to shuffling.
func (s *Searcher) evaluate(f *frame) int {
	const fadePlies = 256
	eval := max(-search.MaxEval, min(s.eval.Evaluate(f.state), search.MaxEval))
	return eval * (fadePlies - min(f.state.Reversible(), fadePlies/2)) / fadePlies
}

// repeats reports whether the position at ply has occurred before. One
// repetition counts as a draw: what could be repeated once can be again.
func (s *Searcher) repeats(ply, reversible int) bool {
	here := s.root + ply
	return slices.Contains(s.hashes[max(0, here-reversible):here], s.hashes[here])
}

func abs(x int) int { return max(x, -x) }
