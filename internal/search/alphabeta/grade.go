package alphabeta

import (
	"context"
	"math/rand/v2"
	"slices"

	"github.com/kingmaker/kingmaker/internal/search"
	"github.com/kingmaker/kingmaker/rules"
)

// AppendScores searches every legal move to one depth, on one thread and without endgame
// tables, and appends the scores in the order of the record's moves. A score that is more
// than margin below the best is only an upper bound.
func (s *Searcher) AppendScores(scores []int, record *rules.Record, depth, margin int, rng *rand.Rand) []int {
	s.prepare(record, search.Limits{}, rng)
	s.Budget, s.depth, s.endgame.probing = search.NewBudget(context.Background(), search.Limits{}), depth, false
	root, legal, first, best := &s.stack[0], record.Legal(), len(scores), -infinity
	scores = slices.Grow(scores, len(legal))[:first+len(legal)]
	for _, c := range root.picks {
		score := s.searchMove(root, c, 0, depth-1, 0, max(best-margin, -infinity), infinity, pvNode)
		scores[first+slices.Index(legal, c.move())], best = score, max(best, score)
	}
	return scores
}
