package alphabeta

import (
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
	eval := max(-search.MaxEval/2, min(s.eval.Evaluate(f.state), search.MaxEval/2))
	if f.cyclic {
		return eval
	}
	return eval * (fadePlies - min(f.reversible, fadePlies/2)) / fadePlies
}

// staticEval sets a frame's evaluation, from the hash table if that has it.
func (s *Searcher) staticEval(f *frame, known entry) {
	correction := 0 // comes first, so that its cache misses pass during the evaluation
	if s.selective && s.params.Correction > 0 {
		correction = s.correction(f)
	}
	f.raw = int(known.eval)
	if f.raw == noEval {
		f.raw = s.evaluate(f)
	}
	f.eval = f.raw + correction
}

func abs(x int) int { return max(x, -x) }
