package alphabeta

import (
	"github.com/kingmaker/kingmaker/internal/search"
	"github.com/kingmaker/kingmaker/rules"
)

// node scores the position at ply for its mover. The score is exact between alpha and
// beta, a bound outside them, and meaningless once the search has stopped.
func (s *Searcher) node(ply, depth, alpha, beta int, kind nodeKind) int {
	if depth <= 0 {
		return s.qsearch(ply, 0, alpha, beta, kind)
	}
	f := &s.stack[ply]

	// 1. The end of the search, of the game, or of the line.
	if score, ended := s.enter(f); ended {
		return score
	}

	// 2. Mate distance pruning: no result here can beat a quicker one that is in hand.
	alpha, beta = max(alpha, ply-search.Win), min(beta, search.Win-ply)
	if alpha >= beta {
		return alpha
	}

	// 3. What an earlier visit found. The principal variation is always searched.
	key := ttKey(s.hashes[s.root+ply], f.reversible, f.excluded)
	known := s.tt.probe(key)
	if kind != pvNode && (s.selective || int(known.depth) == depth) {
		if score, ok := known.cutoff(ply, depth, beta); ok {
			return score
		}
	}

	// 4. Whether the position deserves less search than that, or its best move more.
	v := visit{depth: depth, kind: kind, ttMove: known.move}
	f.raw, f.eval = noEval, noEval
	if f.excluded == noMove {
		f.wasPV = kind == pvNode || known.wasPV
	}
	if s.selective && !f.forced {
		if score, pruned := s.prune(f, &v, known, alpha, beta); pruned {
			return score
		}
	}

	// 5. The moves.
	score, move := s.searchMoves(f, &v, alpha, beta)
	if s.Stopped {
		return 0
	}

	// 6. What to remember.
	bound := boundOf(score, alpha, beta)
	s.tt.store(key, ply, v.depth, score, f.raw, move, bound, f.wasPV)
	if s.params.Correction > 0 && f.eval != noEval && f.excluded == noMove && !v.gains {
		s.correct(f, v.depth, score, bound)
	}
	return score
}

// A nodeKind is what a node is expected to do: lie on the principal variation, refute
// the move before it, or fail to.
type nodeKind uint8

const (
	allNode nodeKind = iota
	cutNode
	pvNode
)

// child is the kind of node that a move leads to, when it is searched as expected.
func (k nodeKind) child() nodeKind { return [...]nodeKind{cutNode, allNode, pvNode, 0}[k&3] }

// A visit is what a node has found out about itself.
type visit struct {
	depth  int
	kind   nodeKind
	ttMove rules.Move
	// extension is the plies that ttMove gets more, or less.
	extension int
	// improving says that the mover stands better than at its last turn.
	improving bool
	// gains says that the best move wins something at once.
	gains bool
}

// enter counts a node, and scores it if it needs no search. Otherwise it fills in the frame.
func (s *Searcher) enter(f *frame) (score int, ended bool) {
	f.line = f.line[:0]
	if s.Count() {
		return 0, true
	}
	if f.state.Over() {
		return final(f.state, f.ply), true
	}
	f.reversible = f.state.Reversible()
	hash := f.state.Hash()
	prefetch(s.tt.bucket(ttKey(hash, f.reversible, f.excluded)))
	s.hashes[s.root+f.ply] = hash
	if f.reversible > 1 && search.Repeats(s.hashes[:s.root+f.ply+1], s.root+1, f.reversible) {
		return 0, true
	}
	if f.reversible == 0 && s.endgame.probing {
		if score, found := s.probe(f.ply); found {
			return score, true
		}
	}
	if f.ply >= maxPly {
		return s.evaluate(f), true
	}
	f.forced = f.forcer != nil && f.forcer.Forced()
	return 0, false
}

// searchMoves tries a position's moves. It returns the best score, and its move if that
// beat alpha or else the hash move.
func (s *Searcher) searchMoves(f *frame, v *visit, alpha, beta int) (int, rules.Move) {
	s.listMoves(f, v)
	s.stack[f.ply+1].cutoffs = 0
	best, bestMove, bestPlace := -infinity, v.ttMove, -1
	for place := 0; s.pick(f, place) || best < -search.MaxEval && s.listUnlikely(f) && s.pick(f, place); place++ {
		c := f.picks[place]
		if c.move() == f.excluded {
			best = alpha
			continue
		}
		depth, reduction := v.depth-1, 0
		switch {
		case !s.selective:
		case place == 0:
			depth += s.extend(f, v, c)
		default:
			reduction = s.lateReduction(f, v, c, place)
			// Any move may be a quicker win, or the way out of a loss.
			if alpha <= search.MaxEval && best >= -search.MaxEval && s.skips(f, v, c, place, reduction, alpha) {
				f.picks[place] = c.skipped()
				continue
			}
		}
		f.best = best
		score := s.searchMove(f, c, place, depth, reduction, alpha, beta, v.kind)
		if s.Stopped {
			return 0, 0
		}
		best = max(best, score)
		if score <= alpha {
			continue
		}
		alpha, bestMove, bestPlace, v.gains = score, c.move(), place, !c.quiet()
		if v.kind == pvNode {
			f.extendLine(bestMove, &s.stack[f.ply+1])
		}
		if alpha >= beta {
			s.stack[f.ply].cutoffs++
			break
		}
	}
	switch {
	case len(f.picks) == 0:
		return final(f.state, f.ply), noMove
	case best >= beta:
		s.reward(f, bestPlace, v.depth)
	case bestPlace < 0 && v.kind == cutNode:
		s.rewardLastMove(f, bonus(v.depth)/3)
	}
	return best, bestMove
}

// searchMove plays the move that is tried at some place, and returns its score.
func (s *Searcher) searchMove(f *frame, c choice, place, depth, reduction, alpha, beta int, kind nodeKind) int {
	s.play(f.ply, c.move())
	f.played = c
	if f.staller != nil && s.selective && f.staller.Stalls(c.move()) {
		alpha = charge(alpha, -stallCost)
		beta = max(charge(beta, -stallCost), alpha+1)
		return charge(s.pvs(f.ply, place, depth, reduction, alpha, beta, kind), stallCost)
	}
	return s.pvs(f.ply, place, depth, reduction, alpha, beta, kind)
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
func (s *Searcher) pvs(ply, place, depth, reduction, alpha, beta int, kind nodeKind) int {
	if place > 0 {
		s.stack[ply].reduction = reduction
		score := s.descend(ply, depth-reduction, alpha, alpha+1, cutNode)
		s.stack[ply].reduction = 0
		if score > alpha && reduction > 0 && !s.Stopped {
			tried := depth - reduction
			if depth += s.reviewDepth(&s.stack[ply], depth, score); depth > tried {
				score = s.descend(ply, depth, alpha, alpha+1, min(kind, cutNode).child())
			}
		}
		if score <= alpha || kind != pvNode || s.Stopped {
			return score
		}
	}
	return s.descend(ply, depth, alpha, beta, kind.child())
}

func (s *Searcher) play(ply int, m rules.Move) {
	child := &s.stack[ply+1]
	child.state.Play(s.stack[ply].state, m)
	child.seat = child.state.Seat()
}

// descend scores the position after ply for the mover at ply. The score changes
// sign only where the seat does.
func (s *Searcher) descend(ply, depth, alpha, beta int, kind nodeKind) int {
	if s.stack[ply+1].seat != s.stack[ply].seat {
		return -s.node(ply+1, depth, -beta, -alpha, kind)
	}
	return s.node(ply+1, depth, alpha, beta, kind.child())
}
