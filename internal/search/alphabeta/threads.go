package alphabeta

import (
	"math/rand/v2"
	"slices"
	"sync"

	"github.com/kingmaker/kingmaker/internal/search"
	"github.com/kingmaker/kingmaker/internal/sys/seed"
	"github.com/kingmaker/kingmaker/rules"
)

// AddThread gives the search another thread, with an evaluator of its own. Its results
// then no longer repeat.
//
// The method is lazy SMP: every thread searches the whole tree, with its own order of
// moves, and finds in the shared hash table what the others have done.
func (s *Searcher) AddThread(eval Evaluator) {
	s.tt.shared = true
	helper := newSearcher(s.game, eval)
	helper.unit, helper.params = s.unit, s.params
	s.helpers = append(s.helpers, helper)
}

// searchTogether is the loop of iterations for several threads. The first ply is
// searched alone, since no limit applies to it. Only the caller's thread reports.
func (s *Searcher) searchTogether(record *rules.Record, rng *rand.Rand, report func(search.Result)) search.Result {
	best, reported := &findings{}, 0
	tell := func() {
		if last := best.lastFinished(); report != nil && last.Depth > reported {
			last.Nodes, reported = s.Tally(), last.Depth
			report(last.Result)
		}
	}
	s.Divide(1 + len(s.helpers))
	s.advance(best, finding{})
	tell()
	if !best.finished.final && !s.outOfTime(best.finished.Result) && s.Deepen() {
		helpersSeed, share := rng.Uint64(), s.Share()
		s.Together(func(thread int) {
			if thread == 0 {
				s.contribute(best, func() bool {
					tell()
					return !s.Stopped && s.outOfTime(best.lastFinished().Result)
				})
				return
			}
			h := s.helpers[thread-1]
			h.tt, h.Budget = s.tt, share
			h.UseTables(s.endgame.tables)
			h.prepare(record, share.Limits, seed.Rand(seed.Derive(helpersSeed, uint64(thread))))
			h.probeRoot(record)
			h.contribute(best, func() bool { return false })
		})
		tell()
	}
	result := best.choice()
	result.Nodes = s.Tally()
	return result
}

// contribute iterates until the search is over for one thread, and so for all. It asks
// enough after each iteration.
func (s *Searcher) contribute(best *findings, enough func() bool) {
	for last := best.lastFinished(); !last.final && s.Deepen(); last = best.lastFinished() {
		if s.advance(best, last); enough() {
			break
		}
	}
	s.Halt()
	s.Tally()
}

// advance searches one ply deeper than the last iteration of any thread, beginning with
// its move, so that a thread which has fallen behind is of use again at once.
func (s *Searcher) advance(best *findings, last finding) {
	root := &s.stack[0]
	if last.Depth > 0 {
		root.promote(0, max(0, slices.IndexFunc(root.picks, func(c choice) bool { return c.move() == last.Line[0] })))
	}
	if result, score, found := s.iterate(last.Depth+1, last.guess); found {
		result.Line = slices.Clone(result.Line)
		best.offer(finding{result, score, s.concludes(result)}, !s.Stopped)
	}
}

// A finding is the result of one iteration.
type finding struct {
	search.Result
	guess int  // the score before the endgame tables have their say
	final bool // no deeper iteration is wanted
}

// findings are the best of all threads' iterations: those that were finished, and
// those that were stopped.
type findings struct {
	mu                sync.Mutex
	finished, stopped finding
}

// offer keeps the deeper finding, or at one depth the one that promises more.
func (f *findings) offer(found finding, finished bool) {
	f.mu.Lock()
	defer f.mu.Unlock()
	kept := &f.stopped
	if finished {
		kept = &f.finished
	}
	if !f.finished.final && (found.Depth > kept.Depth || found.Depth == kept.Depth && found.guess > kept.guess) {
		*kept = found
	}
}

func (f *findings) lastFinished() finding {
	f.mu.Lock()
	defer f.mu.Unlock()
	return f.finished
}

// choice is the search's result, once all threads have returned.
func (f *findings) choice() search.Result {
	if !f.finished.final && f.stopped.Depth > f.finished.Depth {
		return f.stopped.Result
	}
	return f.finished.Result
}
