package search

import "github.com/kingmaker/kingmaker/rules"

// searchMove plays the move that is tried index-th at ply, and returns its score.
func (s *Searcher) searchMove(ply int, m rules.Move, index, depth, reduction, alpha, beta int) int {
	s.play(ply, m)
	if staller := s.stack[ply].staller; staller != nil && s.selective && staller.Stalls(m) {
		alpha = charge(alpha, -stallCost)
		beta = max(charge(beta, -stallCost), alpha+1)
		return charge(s.scout(ply, index, depth, reduction, alpha, beta), stallCost)
	}
	return s.scout(ply, index, depth, reduction, alpha, beta)
}

const stallCost = 40

// charge takes a cost from a score, unless it is a forced result.
func charge(score, cost int) int {
	if Decisive(score) {
		return score
	}
	return max(-maxEval, min(score-cost, maxEval))
}

// scout scores the position after ply. After any move but the first it is expected
// to be worse, so it is first tried in a null window, less deep by reduction.
func (s *Searcher) scout(ply, index, depth, reduction, alpha, beta int) int {
	if index > 0 {
		score := s.descend(ply, depth-reduction, alpha, alpha+1)
		if score > alpha && reduction > 0 && !s.stopped {
			score = s.descend(ply, depth, alpha, alpha+1)
		}
		if score <= alpha || score >= beta || s.stopped {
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
	if s.count() {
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
	key := tableKey(hash, reversible, f.skipped)
	if depth > 0 {
		prefetch(s.table.bucket(key))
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
		return s.settle(ply, depth, forced, alpha, beta)
	}

	// 2. What an earlier visit found. The principal line is always searched.
	v := visit{ply: ply, depth: depth, eval: noEval, forced: forced, principal: beta-alpha > 1}
	known, hit := s.table.probe(key)
	if hit && !v.principal && (s.selective || int(known.depth) == depth) {
		if score, ok := known.cutoff(ply, depth, beta); ok {
			return score
		}
	}

	// 3. Whether the position deserves less search than that, or its best move more.
	if v.hint = known.move; s.selective && !forced {
		if score, settled := s.appraise(&v, known, alpha, beta); settled {
			return score
		}
	}

	// 4. The moves.
	if f.moves = f.state.AppendMoves(f.moves[:0]); len(f.moves) == 0 {
		return final(f.state, ply)
	}
	score, move := s.searchMoves(&v, alpha, beta)
	if !s.stopped {
		s.table.store(key, ply, v.depth, score, v.eval, move, boundOf(score, alpha, beta))
	}
	return score
}

// A visit is what a node knows before it tries its moves.
type visit struct {
	ply, depth        int
	eval              int // or noEval
	hint              rules.Move
	forced, principal bool
	// singular says that the hint is far better than any other move.
	singular bool
}

// searchMoves tries the moves listed at a ply. It returns the best score, and its
// move if that beat alpha or else the hint.
func (s *Searcher) searchMoves(v *visit, alpha, beta int) (int, rules.Move) {
	f := &s.stack[v.ply]
	s.rank(f, v.hint)
	best, bestMove := -infinity, v.hint
	for i := range f.moves {
		m, quiet := f.pick(i)
		if m == f.skipped {
			best = alpha
			continue
		}
		next, reduction := v.depth-1, 0
		switch {
		case !s.selective:
		case len(f.moves) == 1, i == 0 && v.singular:
			next = v.depth // with no choice to make, the ply is free
		case i > 0 && quiet && !v.forced:
			reduction = lateReduction(v.depth, i, v.principal)
			if v.principal || best < -maxEval {
				break
			}
			if v.hopeless(i, len(f.moves), reduction, alpha) {
				return best, bestMove
			}
			if v.depth <= lossDepth && f.loses(m) {
				continue
			}
		}
		score := s.searchMove(v.ply, m, i, next, reduction, alpha, beta)
		if s.stopped {
			break
		}
		if best = max(best, score); score <= alpha {
			continue
		}
		alpha, bestMove = score, m
		if v.principal {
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

// settle plays out forced and noisy moves, until the position can be evaluated.
func (s *Searcher) settle(ply, depth int, forced bool, alpha, beta int) int {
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
		if best = max(best, s.descend(ply, depth-1, max(alpha, best), beta)); best >= beta || s.stopped {
			break
		}
	}
	return best
}
