package search

import (
	"math"

	"github.com/kingmaker/kingmaker/rules"
)

// Everything here can err, and a search with Limits.FullWidth uses none of it. Margins
// are in the evaluation's units.
const (
	// A position this far above beta for each ply of depth stays there.
	leadMargin, leadDepth = 45, 4
	// One this far below alpha gets a ply less.
	trailMargin, trailPerPly = 100, 20
	// A quiet move gains no more than this, and as much again for each ply.
	quietGain = 80
	// From this depth, a position that the table does not know gets a ply less.
	unknownDepth = 4
	// From this depth, a move that leads all others by the margin gets a ply more.
	singularDepth, singularMargin = 5, 40
	// Up to this depth, a move that gives material away is not tried.
	lossDepth = 4
)

const noMove = ^rules.Move(0)

// appraise looks at a position that is not forced before its moves are listed. It
// either settles the score, or says in v how to search them.
func (s *Searcher) appraise(v *visit, known entry, alpha, beta int) (score int, settled bool) {
	f, hit := &s.stack[v.ply], known.bound != 0
	if !v.principal && !Decisive(beta) {
		if v.eval = int(known.eval); !hit || v.eval == noEval {
			v.eval = s.evaluate(f)
		}
		guess := known.refine(v.eval)
		if guess >= beta && f.skipped == noMove {
			if v.depth <= leadDepth && guess-leadMargin*v.depth >= beta {
				return guess, true
			}
			if score := s.afterPass(v, beta); score >= beta || s.stopped {
				return score, true
			}
		}
		if v.depth > 1 && guess+trailMargin+trailPerPly*v.depth <= alpha {
			v.depth--
		}
	}
	if !hit && v.depth >= unknownDepth {
		v.depth--
	}

	const freshPlies = 3
	if v.depth < singularDepth || f.skipped != noMove || known.bound&atLeast == 0 || int(known.depth) < v.depth-freshPlies || Decisive(int(known.score)) {
		return 0, false
	}
	rival := int(known.score) - singularMargin
	f.skipped = known.move
	v.singular = s.node(v.ply, (v.depth-1)/2, rival-1, rival) < rival
	f.skipped = noMove
	// If a second move beats beta too, one of the two will hold.
	return rival, s.stopped || !v.singular && !v.principal && rival >= beta
}

// afterPass is what a shallow search gives the mover for passing, in a game where that
// is a fair lower bound.
func (s *Searcher) afterPass(v *visit, beta int) int {
	f, child := &s.stack[v.ply], &s.stack[v.ply+1]
	if f.passer == nil || v.depth < 2 || s.stack[v.ply-1].passed || !child.passer.Pass(f.state) {
		return -infinity
	}
	child.seat, f.passed = child.state.Seat(), true
	score := s.descend(v.ply, v.depth-4-v.depth/4, beta-1, beta)
	f.passed = false
	return min(score, maxEval)
}

// hopeless reports that the quiet move at some place among count, and so all that follow
// it, will not reach alpha.
func (v *visit) hopeless(place, count, reduction, alpha int) bool {
	return place >= 2+count/6+v.depth*v.depth || v.eval != noEval && v.eval+quietGain*(1+v.depth-reduction) <= alpha
}

// reductions grow with the logarithms of the depth and of a move's place.
var reductions = func() (table [32][32]uint8) {
	for depth := 2; depth < len(table); depth++ {
		for place := 1; place < len(table[depth]); place++ {
			table[depth][place] = uint8(0.5 + math.Log(float64(depth))*math.Log(float64(place+1))/2)
		}
	}
	return table
}()

func lateReduction(depth, place int, principal bool) int {
	reduction := int(reductions[min(depth, 31)][min(place, 31)])
	if principal {
		return max(0, min(reduction-1, depth-2))
	}
	return min(reduction, depth-1)
}

// Params are the margins that a game may change. Zero stands for the default.
type Params struct{ ReverseFutility, Futility, Razoring, Singular int }

// Tune sets the margins. It must come before AddThread.
func (s *Searcher) Tune(p Params) { s.params = p }
