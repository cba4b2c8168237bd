package alphabeta

import (
	"context"

	"github.com/kingmaker/kingmaker/internal/search"
	"github.com/kingmaker/kingmaker/rules"
)

// noisyPlies bounds optional exchanges past the horizon, which a board full of
// queens could draw out for minutes.
const noisyPlies = 8

// Quiescence returns a function that scores a position for its mover once its forced and noisy moves
// are played out, as the search does at its horizon. It remembers nothing, and serves one goroutine.
func Quiescence(game rules.Game, eval Evaluator) func(rules.State) int {
	s := New(game, eval, 0)
	s.Budget, s.hashes = search.NewBudget(context.Background(), search.Limits{}), make([]uint64, len(s.stack))
	return func(state rules.State) int {
		s.stack[0].state.CopyFrom(state)
		s.stack[0].seat = state.Seat()
		return s.qsearch(0, 0, -infinity, infinity, allNode)
	}
}

// qsearch plays out forced and noisy moves, until the position can be evaluated. It is
// so many plies past the horizon.
func (s *Searcher) qsearch(ply, plies, alpha, beta int, kind nodeKind) int {
	f := &s.stack[ply]
	if score, ended := s.enter(f); ended {
		return score
	}
	if !s.selective {
		score, _ := s.searchNoisy(f, unknown, plies, alpha, beta, kind)
		return score
	}
	key := ttKey(s.hashes[s.root+ply], f.reversible, noMove)
	known := s.tt.probe(key)
	if score, ok := known.cutoff(ply, 0, beta); ok && kind != pvNode {
		return score
	}
	score, move := s.searchNoisy(f, known, plies, alpha, beta, kind)
	if !s.Stopped {
		s.tt.store(key, ply, 0, score, f.raw, move, boundOf(score, alpha, beta), known.wasPV)
	}
	return score
}

// searchNoisy gives the better of standing pat and the noisy moves, or in a forced
// position the best of all moves.
func (s *Searcher) searchNoisy(f *frame, known entry, plies, alpha, beta int, kind nodeKind) (best int, bestMove rules.Move) {
	best, bestMove = -infinity, known.move
	if f.forced {
		f.raw, f.eval = noEval, noEval
		s.listAll(f, known.move)
		if len(f.picks) == 0 {
			return final(f.state, f.ply), noMove
		}
	} else {
		s.staticEval(f, known)
		best = known.refine(f.eval)
		if best >= beta || f.noisy == nil || plies >= noisyPlies {
			return best, bestMove
		}
		s.listNoisy(f)
	}
	child := &s.stack[f.ply+1]
	for place := range f.picks {
		c := f.bringBest(place)
		if s.selective && best > -search.MaxEval && s.skipsNoisy(f, c, max(alpha, best)) {
			continue
		}
		s.play(f.ply, c.move())
		f.played = c
		var score int
		if child.seat != f.seat {
			score = -s.qsearch(f.ply+1, plies+1, -beta, -max(alpha, best), kind)
		} else {
			score = s.qsearch(f.ply+1, plies+1, max(alpha, best), beta, kind)
		}
		if score > max(alpha, best) {
			bestMove = c.move()
			if kind == pvNode {
				f.extendLine(bestMove, child)
			}
		}
		best = max(best, score)
		if best >= beta || s.Stopped {
			break
		}
	}
	return best, bestMove
}

// skipsNoisy reports that a move past the horizon is not worth trying, in a position that
// is known not to be lost.
func (s *Searcher) skipsNoisy(f *frame, c choice, alpha int) bool {
	switch {
	case f.staged == nil:
		return false
	case f.forced:
		return c.quiet() || !f.staged.Wins(c.move(), 0)
	case f.eval+s.params.Delta <= alpha:
		// Delta pruning: so far below alpha, an even trade will not do.
		return !f.staged.Wins(c.move(), 1)
	}
	return !f.staged.Wins(c.move(), 0)
}
