package search

import (
	"math"

	"github.com/kingmaker/kingmaker/rules"
)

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
	hash, reversible := f.state.Hash(), f.state.Reversible()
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
	principal := beta-alpha > 1
	key := tableKey(hash, reversible)
	known, hit := s.table.probe(key)
	if hit && !principal && (s.selective || int(known.depth) == depth) {
		if score, ok := known.cutoff(ply, depth, beta); ok {
			return score
		}
	}

	// 3. A position so far above beta that a shallow search will not bring it down.
	eval := noEval
	if s.selective && !principal && !forced && !Decisive(beta) {
		if eval = int(known.eval); !hit || eval == noEval {
			eval = s.evaluate(f)
		}
		if depth <= futilityDepth && eval-futilityMargin*depth >= beta {
			return eval
		}
	}

	// 4. The moves.
	if f.moves = f.state.AppendMoves(f.moves[:0]); len(f.moves) == 0 {
		return final(f.state, ply)
	}
	score, move := s.searchMoves(ply, depth, known.move, forced, alpha, beta)
	if !s.stopped {
		s.table.store(key, ply, depth, score, eval, move, boundOf(score, alpha, beta))
	}
	return score
}

const (
	futilityDepth  = 6
	futilityMargin = 60 // a ply
)

// searchMoves tries the moves listed at ply. It returns the best score, and its
// move if that beat alpha or else the hint.
func (s *Searcher) searchMoves(ply, depth int, hint rules.Move, forced bool, alpha, beta int) (int, rules.Move) {
	f := &s.stack[ply]
	principal := beta-alpha > 1
	next := depth - 1
	if len(f.moves) == 1 && s.selective {
		next = depth // with no choice to make, the ply is free
	}
	s.rank(f, hint)
	best, bestMove := -infinity, hint
	for i := range f.moves {
		m, quiet := f.pick(i)
		reduction := 0
		if s.selective && quiet && !forced {
			reduction = lateReduction(depth, i, principal)
		}
		score := s.searchMove(ply, m, i, next, reduction, alpha, beta)
		if s.stopped {
			break
		}
		if best = max(best, score); score <= alpha {
			continue
		}
		alpha, bestMove = score, m
		if principal {
			f.extendLine(m, &s.stack[ply+1])
		}
		if alpha >= beta {
			if quiet && !forced {
				s.reward(f, i, depth)
			}
			break
		}
	}
	return best, bestMove
}

// reductions grow with the logarithms of the depth and of a move's place.
var reductions = func() (table [32][32]uint8) {
	for depth := 2; depth < len(table); depth++ {
		for index := 1; index < len(table[depth]); index++ {
			table[depth][index] = uint8(0.5 + math.Log(float64(depth))*math.Log(float64(index+1))/2)
		}
	}
	return table
}()

func lateReduction(depth, index int, principal bool) int {
	reduction := int(reductions[min(depth, 31)][min(index, 31)])
	if principal {
		reduction--
	}
	return max(0, min(reduction, depth-2))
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
