package expectimax

import (
	"slices"
	"sync/atomic"

	"github.com/kingmaker/kingmaker/internal/search"
	"github.com/kingmaker/kingmaker/rules"
)

// AddThread gives the search another thread, with an evaluator and a hash table of its own. The
// threads divide the outcomes of the first roll, and so reach sooner what one would find.
func (s *Searcher) AddThread(eval search.Evaluator) {
	s.helpers = append(s.helpers, New(s.game, eval, s.tt.bytes))
}

func (s *Searcher) prepareHelpers() {
	if len(s.helpers) > 0 {
		s.Divide(1 + len(s.helpers))
	}
	for _, h := range s.helpers {
		h.Budget, h.selective = s.Share(), s.selective
	}
}

// share has all threads work out the values of the rolls at ply. It returns nil if that is not worth
// their start, or they are at work already.
func (s *Searcher) share(ply, depth int, rolls []rules.Move) []Scores {
	if len(s.helpers) == 0 || s.sharing || depth < 2 {
		return nil
	}
	values := make([]Scores, len(rolls))
	var started atomic.Int64
	s.sharing = true
	state := s.stack[ply].state
	s.Together(func(thread int) {
		worker, at := s, ply
		if thread > 0 {
			worker, at = s.helpers[thread-1], 0
			worker.frame(0).state.CopyFrom(state)
			worker.Deepen() // from which the limits apply
		}
		for i := started.Add(1) - 1; i < int64(len(values)) && !worker.Stopped; i = started.Add(1) - 1 {
			values[i] = worker.afterRoll(at, rolls[i], depth)
		}
		worker.Tally()
	})
	s.sharing = false
	s.Stopped = s.Stopped || slices.ContainsFunc(s.helpers, func(h *Searcher) bool { return h.Stopped })
	return values
}
