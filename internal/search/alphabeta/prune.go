package alphabeta

import (
	"cmp"
	"math"

	"github.com/kingmaker/kingmaker/internal/search"
	"github.com/kingmaker/kingmaker/rules"
)

// Everything here can err, and a search with search.Limits.FullWidth uses none of it. Margins
// are in the evaluation's units.
var defaultParams = Params{ReverseFutility: 45, Futility: 80, Razoring: 100, Singular: 40}

// The depths up to which, or from which, each technique is used.
const reverseFutilityDepth, lossDepth, iirDepth, singularDepth = 4, 4, 4, 5

const noMove = ^rules.Move(0)

// prune looks at a position that is not forced before its moves are listed. It either
// gives the score, or says in v how to search them.
func (s *Searcher) prune(v *visit, known entry, alpha, beta int) (score int, pruned bool) {
	if !v.pv && !search.Decisive(beta) {
		v.eval = s.staticEval(v, known)
		guess := known.refine(v.eval)
		if guess >= beta && s.stack[v.ply].excluded == noMove {
			if s.reverseFutile(v, guess, beta) {
				return guess, true
			}
			if score := s.nullMove(v, beta); score >= beta || s.Stopped {
				return score, true
			}
		}
		s.razor(v, guess, alpha)
	}
	v.reduceUnknown(known)
	return s.extendSingular(v, known, beta)
}

func (s *Searcher) staticEval(v *visit, known entry) int {
	if known.bound != 0 && int(known.eval) != noEval {
		return int(known.eval)
	}
	return s.evaluate(&s.stack[v.ply])
}

// reverseFutile reports that a position is so far above beta that it will stay there.
func (s *Searcher) reverseFutile(v *visit, guess, beta int) bool {
	return v.depth <= reverseFutilityDepth && guess-s.params.ReverseFutility*v.depth >= beta
}

// nullMove is what a shallow search gives the mover for passing, in a game where that
// is a fair lower bound.
func (s *Searcher) nullMove(v *visit, beta int) int {
	f, child := &s.stack[v.ply], &s.stack[v.ply+1]
	if f.passer == nil || v.depth < 2 || s.stack[v.ply-1].nullMoved || !child.passer.Pass(f.state) {
		return -infinity
	}
	child.seat, f.nullMoved = child.state.Seat(), true
	score := s.descend(v.ply, v.depth-4-v.depth/4, beta-1, beta)
	f.nullMoved = false
	return min(score, search.MaxEval)
}

// razor takes a ply from a position that is far below alpha.
func (s *Searcher) razor(v *visit, guess, alpha int) {
	if v.depth > 1 && guess+s.params.Razoring+s.params.Razoring*v.depth/5 <= alpha {
		v.depth--
	}
}

// reduceUnknown is internal iterative reduction: a position that the table does not know
// is likely of little interest.
func (v *visit) reduceUnknown(known entry) {
	if known.bound == 0 && v.depth >= iirDepth {
		v.depth--
	}
}

// extendSingular notes whether the table's move leads all others. If a second move beats
// beta too, one of the two will hold, and the position is pruned (multi-cut).
func (s *Searcher) extendSingular(v *visit, known entry, beta int) (score int, pruned bool) {
	const freshPlies = 3
	f := &s.stack[v.ply]
	if v.depth < singularDepth || f.excluded != noMove || known.bound&atLeast == 0 || int(known.depth) < v.depth-freshPlies || search.Decisive(int(known.score)) {
		return 0, false
	}
	rival := int(known.score) - s.params.Singular
	f.excluded = known.move
	v.singular = s.node(v.ply, (v.depth-1)/2, rival-1, rival) < rival
	f.excluded = noMove
	return rival, s.Stopped || !v.singular && !v.pv && rival >= beta
}

// lateMove reports that a quiet move comes too late among count to be worth trying.
func (v *visit) lateMove(place, count int) bool { return place >= 2+count/6+v.depth*v.depth }

// futile reports that no quiet move will lift the position to alpha.
func (s *Searcher) futile(v *visit, reduction, alpha int) bool {
	return v.eval != noEval && v.eval+s.params.Futility*(1+v.depth-reduction) <= alpha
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

func lateReduction(depth, place int, pv bool) int {
	reduction := int(reductions[min(depth, 31)][min(place, 31)])
	if pv {
		return max(0, min(reduction-1, depth-2))
	}
	return min(reduction, depth-1)
}

// Params are the margins that a game may change. Zero stands for the default.
type Params struct{ ReverseFutility, Futility, Razoring, Singular int }

// Tune sets the margins. It must come before AddThread.
func (s *Searcher) Tune(p Params) {
	d := defaultParams
	s.params = Params{cmp.Or(p.ReverseFutility, d.ReverseFutility), cmp.Or(p.Futility, d.Futility), cmp.Or(p.Razoring, d.Razoring), cmp.Or(p.Singular, d.Singular)}
}
