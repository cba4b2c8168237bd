package alphabeta

import (
	"github.com/kingmaker/kingmaker/internal/search"
	"github.com/kingmaker/kingmaker/rules"
)

// searchMove plays the move that is tried index-th at ply, and returns its score.
func (s *Searcher) searchMove(ply int, m rules.Move, index, depth, reduction, alpha, beta int) int {
	s.play(ply, m)
	if staller := s.stack[ply].staller; staller != nil && s.selective && staller.Stalls(m) {
		alpha = charge(alpha, -stallCost)
		beta = max(charge(beta, -stallCost), alpha+1)
		return charge(s.pvs(ply, index, depth, reduction, alpha, beta), stallCost)
	}
	return s.pvs(ply, index, depth, reduction, alpha, beta)
}

const stallCost = 40

// charge takes a cost from a score, unless it is a forced result.
func charge(score, cost int) int {
	if search.Decisive(score) {
		return score
	}
	return max(-search.MaxEval, min(score-cost, search.MaxEval))
}

// pvs scores the position after ply. After any move but the first it is expected
// to be worse, so it is first tried in a null window, less deep by reduction.
func (s *Searcher) pvs(ply, index, depth, reduction, alpha, beta int) int {
	if index > 0 {
		score := s.descend(ply, depth-reduction, alpha, alpha+1)
		if score > alpha && reduction > 0 && !s.Stopped {
			score = s.descend(ply, depth, alpha, alpha+1)
		}
		if score <= alpha || score >= beta || s.Stopped {
			return score
		}
	}
	return s.descend(ply, depth, alpha, beta)
}

func (s *Searcher) play(ply int, m rules.Move) {
	child := &s.stack[ply+1]
	child.state.Play(s.stack[ply].state, m)
	child.seat = child.state.Seat()
}

// descend scores the position after ply for the mover at ply. The score changes
// sign only where the seat does.
func (s *Searcher) descend(ply, depth, alpha, beta int) int {
	if s.stack[ply+1].seat == s.stack[ply].seat {
		return s.node(ply+1, depth, alpha, beta)
	}
	return -s.node(ply+1, depth, -beta, -alpha)
}

// node scores the position at ply for its mover. The score is exact between alpha
// and beta, a bound outside them, and meaningless once the search has stopped.
func (s *Searcher) node(ply, depth, alpha, beta int) int {
	f := &s.stack[ply]
	f.line = f.line[:0]

	// 1. The end of the search, of the game, or of the line.
	if s.Count() {
		return 0
	}
	if f.state.Over() {
		return final(f.state, ply)
	}
	reversible := f.state.Reversible()
	var hash uint64 // of no use at the horizon, unless the position can be a repetition
	if depth > 0 || reversible > 1 {
		hash = f.state.Hash()
	}
	key := ttKey(hash, reversible, f.excluded)
	if depth > 0 {
		prefetch(s.tt.bucket(key))
	}
	s.hashes[s.root+ply] = hash
	if reversible > 1 && s.repeats(ply, reversible) {
		return 0
	}
	if reversible == 0 && s.endgame.probing {
		if score, found := s.probe(ply); found {
			return score
		}
	}
	if ply >= maxPly {
		return s.evaluate(f)
	}
	forced := f.forcer != nil && f.forcer.Forced()
	if depth <= 0 {
		return s.qsearch(ply, depth, forced, alpha, beta)
	}

	// 2. What an earlier visit found. The principal line is always searched.
	v := visit{ply: ply, depth: depth, eval: noEval, forced: forced, pv: beta-alpha > 1}
	known, hit := s.tt.probe(key)
	if hit && !v.pv && (s.selective || int(known.depth) == depth) {
		if score, ok := known.cutoff(ply, depth, beta); ok {
			return score
		}
	}

	// 3. Whether the position deserves less search than that, or its best move more.
	v.ttMove = known.move
	if s.selective && !forced {
		if score, pruned := s.prune(&v, known, alpha, beta); pruned {
			return score
		}
	}

	// 4. The moves.
	if f.moves = f.state.AppendMoves(f.moves[:0]); len(f.moves) == 0 {
		return final(f.state, ply)
	}
	score, move := s.searchMoves(&v, alpha, beta)
	if !s.Stopped {
		s.tt.store(key, ply, v.depth, score, v.eval, move, boundOf(score, alpha, beta))
	}
	return score
}

// A visit is what a node knows before it tries its moves.
type visit struct {
	ply, depth int
	eval       int // or noEval
	ttMove     rules.Move
	forced, pv bool
	// singular says that the ttMove is far better than any other move.
	singular bool
}

// searchMoves tries the moves listed at a ply. It returns the best score, and its
// move if that beat alpha or else the ttMove.
func (s *Searcher) searchMoves(v *visit, alpha, beta int) (int, rules.Move) {
	f := &s.stack[v.ply]
	s.rank(f, v.ttMove)
	best, bestMove := -infinity, v.ttMove
	for i := range f.moves {
		m, quiet := f.pick(i)
		if m == f.excluded {
			best = alpha
			continue
		}
		next, reduction := v.depth-1, 0
		switch {
		case !s.selective:
		case len(f.moves) == 1, i == 0 && v.singular:
			next = v.depth // with no choice to make, the ply is free
		case i > 0 && quiet && !v.forced:
			reduction = lateReduction(v.depth, i, v.pv)
			if v.pv || best < -search.MaxEval {
				break
			}
			if v.lateMove(i, len(f.moves)) || s.futile(v, reduction, alpha) {
				return best, bestMove
			}
			if v.depth <= lossDepth && f.loses(m) {
				continue
			}
		}
		score := s.searchMove(v.ply, m, i, next, reduction, alpha, beta)
		if s.Stopped {
			break
		}
		if best = max(best, score); score <= alpha {
			continue
		}
		alpha, bestMove = score, m
		if v.pv {
			f.extendLine(m, &s.stack[v.ply+1])
		}
		if alpha >= beta {
			if quiet && !v.forced {
				s.reward(f, i, v.depth)
			}
			break
		}
	}
	return best, bestMove
}

// noisyPlies bounds optional exchanges past the horizon, which a board full of
// queens could draw out for minutes.
const noisyPlies = 8

// qsearch plays out forced and noisy moves, until the position can be evaluated.
func (s *Searcher) qsearch(ply, depth int, forced bool, alpha, beta int) int {
	f := &s.stack[ply]
	best := -infinity
	if forced {
		if f.moves = f.state.AppendMoves(f.moves[:0]); len(f.moves) == 0 {
			return final(f.state, ply)
		}
	} else {
		if best = s.evaluate(f); best >= beta || f.noisy == nil || depth <= -noisyPlies {
			return best
		}
		f.moves = f.noisy.AppendNoisy(f.moves[:0])
	}
	for _, m := range f.moves {
		s.play(ply, m)
		if best = max(best, s.descend(ply, depth-1, max(alpha, best), beta)); best >= beta || s.Stopped {
			break
		}
	}
	return best
}
