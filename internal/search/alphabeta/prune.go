package alphabeta

import (
	"math"

	"github.com/kingmaker/kingmaker/internal/search"
)

// Everything here can err, and a search with Limits.FullWidth uses none of it.

// prune looks at a position that is not forced before its moves are listed. It either
// gives the score, or says in v how to search them.
func (s *Searcher) prune(f *frame, v *visit, known entry, alpha, beta int) (score int, pruned bool) {
	s.staticEval(f, known)
	v.improving = f.improving()
	if f.staged != nil && f.parent.eval != noEval && f.excluded == noMove && known.bound == 0 {
		s.rewardLastMove(f, max(-historyLimit/8, min(-(f.eval+f.parent.eval)*300/s.unit, historyLimit/8)))
	}
	s.reviewReduction(f, v)
	if v.kind != pvNode && !search.Decisive(beta) && f.excluded == noMove {
		guess := known.refine(f.eval)
		if s.reverseFutile(v, guess, beta) {
			return (guess + beta) / 2, true
		}
		if score := s.nullMove(f, v, guess, beta); score >= beta || s.Stopped {
			return score, true
		}
		if score := s.hopeless(f, v, guess, alpha); score <= alpha || s.Stopped {
			return score, true
		}
		s.razor(v, guess, alpha)
	}
	s.reduceUnknown(v, known)
	return s.extendSingular(f, v, known, beta)
}

// improving reports whether the mover stands better than it did at its last turn.
func (f *frame) improving() bool {
	before := f.parent.parent
	return before.seat != f.seat || f.eval > before.eval
}

// reviewReduction gives a ply back to a move that was much reduced and turns out well, and takes
// another from one that turns out badly.
func (s *Searcher) reviewReduction(f *frame, v *visit) {
	before := f.parent
	if f.staged == nil || before.eval == noEval || f.excluded != noMove || before.seat == f.seat {
		return
	}
	switch loss := f.eval + before.eval; {
	case before.reduction >= 3 && loss < 0:
		v.depth++
	case before.reduction >= 1 && v.depth >= 2 && loss > s.unit*4/5:
		v.depth--
	}
}

// reviewDepth is the plies that a reduced move gets more once it has beaten alpha: one if it leads
// the moves before it by much, and one less if it barely does.
func (s *Searcher) reviewDepth(f *frame, depth, score int) int {
	switch lead := score - f.best; {
	case f.staged == nil || f.ply == 0:
	case lead > s.unit*(20+depth)/50 && f.ply < s.depth:
		return 1
	case lead < s.unit/14:
		return -1
	}
	return 0
}

// reverseFutile reports that a position is so far above beta that it will stay there.
func (s *Searcher) reverseFutile(v *visit, guess, beta int) bool {
	margin := s.params.ReverseFutility * v.depth
	if v.improving {
		margin -= s.params.ReverseFutility / 2
	}
	return v.depth <= 8 && guess-margin >= beta
}

// nullMove is what a shallow search gives the mover for passing, in a game where that
// is a fair lower bound. A deep cutoff is verified with real moves, in case of zugzwang.
func (s *Searcher) nullMove(f *frame, v *visit, guess, beta int) int {
	const verifyDepth = 10
	child := &s.stack[f.ply+1]
	if f.passer == nil || guess < beta || v.depth < 2 || f.verifying || f.parent.played.move() == noMove || !child.passer.Pass(f.state) {
		return -infinity
	}
	child.seat, f.played = child.state.Seat(), newChoice(noMove, 0)
	reduction := 4 + v.depth/4 + min((guess-beta)/(2*s.unit), 3)
	score := s.descend(f.ply, v.depth-reduction, beta-1, beta, allNode)
	if score > search.MaxEval {
		score = beta // a win that needs a pass proves nothing
	}
	if score < beta || v.depth < verifyDepth || s.Stopped {
		return score
	}
	raw, eval := f.raw, f.eval
	f.verifying = true
	score = min(score, s.node(f.ply, v.depth-reduction, beta-1, beta, cutNode))
	f.verifying, f.raw, f.eval = false, raw, eval
	return score
}

// seeksMate reports that the game is as good as won. What remains is to find the mate, which may take a sacrifice.
func (s *Searcher) seeksMate(alpha int) bool { return alpha >= 6*s.unit }

// hopeless is what its gains alone give a position near the horizon that is very far below alpha.
func (s *Searcher) hopeless(f *frame, v *visit, guess, alpha int) int {
	if f.staged == nil || s.seeksMate(alpha) || v.depth > 3 || guess+2*s.unit*v.depth > alpha {
		return infinity
	}
	raw, eval := f.raw, f.eval
	score := s.qsearch(f.ply, 0, alpha, alpha+1, allNode)
	f.raw, f.eval = raw, eval
	return score
}

// razor takes a ply from a position that is far below alpha.
func (s *Searcher) razor(v *visit, guess, alpha int) {
	if v.depth > 1 && guess+s.params.Razoring+s.params.Razoring*v.depth/5 <= alpha {
		v.depth--
	}
}

// reduceUnknown is internal iterative reduction: a position for which the hash table has no
// move is likely of little interest.
func (s *Searcher) reduceUnknown(v *visit, known entry) {
	if v.depth >= 4 && (known.bound == 0 || v.kind != allNode && known.move == noMove) {
		v.depth--
	}
}

// extendSingular gives the hash move a ply more if it leads all others. If a second move
// beats beta too, one of the two will hold, and the position is pruned (multi-cut).
func (s *Searcher) extendSingular(f *frame, v *visit, known entry, beta int) (score int, pruned bool) {
	const freshPlies = 3
	if v.depth < 5 || f.excluded != noMove || known.bound&atLeast == 0 || known.move == noMove ||
		int(known.depth) < v.depth-freshPlies || search.Decisive(int(known.score)) || f.ply >= 2*s.depth {
		return 0, false
	}
	rival, raw, eval := int(known.score)-s.params.Singular, f.raw, f.eval
	f.excluded = known.move
	score = s.node(f.ply, (v.depth-1)/2, rival-1, rival, min(v.kind, cutNode))
	f.excluded, f.raw, f.eval = noMove, raw, eval
	switch {
	case v.kind != pvNode && score < rival-s.params.Singular && f.ply < s.depth:
		v.extension = 2
	case score < rival:
		v.extension = 1
	case v.kind != pvNode && rival >= beta:
		return rival, true
	case int(known.score) >= beta || v.kind == cutNode:
		v.extension = -1
	}
	return 0, s.Stopped
}

// extend is the plies that a position's first move gets more.
func (s *Searcher) extend(f *frame, v *visit, c choice) int {
	switch {
	case s.guide == nil && len(f.picks) == 1 && f.stage == noneLeft, s.guide != nil && s.obvious(f, c):
		return 1 // with no choice to make, the ply is free
	case c.move() == v.ttMove:
		return v.extension
	}
	return 0
}

// grain is the parts of a ply in which reductions are reckoned.
const grain = 256

// logs are natural logarithms in sixteenths.
var logs = func() (table [64]int) {
	for i := 1; i < len(table); i++ {
		table[i] = int(math.Round(16 * math.Log(float64(i))))
	}
	return table
}()

// lateReduction is the plies that a move gets less at first. They grow with the logarithms
// of the depth and of the move's place.
func (s *Searcher) lateReduction(f *frame, v *visit, c choice, place int) int {
	if v.depth < 2 || f.forced && f.staged == nil || !c.quiet() && c.rank() >= gainRank {
		return 0
	}
	lateness := logs[min(v.depth, 63)] * logs[min(place+1, 63)]
	r := grain/2 + lateness*s.params.Reduction/100
	switch {
	case s.guide != nil:
		r = guidedReduction(c, lateness)
	case c.quiet():
		r -= min(c.rank(), 2*historyLimit) * 200 / historyLimit
	default:
		r -= grain
	}
	if !v.improving {
		r += 100
	}
	if f.checks(c.move()) {
		r -= grain
	}
	if s.stack[f.ply+1].cutoffs > 3 {
		r += grain / 2
	}
	if f.wasPV && v.kind != pvNode && f.staged != nil {
		r -= grain
	}
	switch v.kind {
	case pvNode:
		return max(0, min(r/grain-1, v.depth-2))
	case cutNode:
		r += 200
	}
	return max(0, min(r/grain, v.depth-1))
}

// skips reports that a move is not worth trying at all. Once that holds for a quiet move
// by its place or by futility, it holds for all that follow, but for checks.
func (s *Searcher) skips(f *frame, v *visit, c choice, place, reduction, alpha int) bool {
	if f.forced || v.kind == pvNode && f.staged == nil || s.seeksMate(alpha) && f.checks(c.move()) {
		return false
	}
	if !c.quiet() {
		return c.rank() < gainRank && s.losesTooMuch(f, c, v.depth*9)
	}
	depth := v.depth - reduction
	if !f.checksOnly && (s.lateMove(f, v, place) || s.futile(f, depth, alpha)) {
		f.dropQuiets(place)
		if !f.checks(c.move()) {
			return true
		}
	}
	return s.losesTooMuch(f, c, (depth-1)*(depth-1)*5/2)
}

// lateMove reports that a quiet move comes too late among its position's to be worth trying.
func (s *Searcher) lateMove(f *frame, v *visit, place int) bool {
	count := v.depth * v.depth
	if !v.improving {
		count /= 2
	}
	return place >= 2+len(f.picks)/8+count
}

// futile reports that no quiet move, searched so deep, will lift the position to alpha.
func (s *Searcher) futile(f *frame, depth, alpha int) bool {
	return f.eval+s.params.Futility*(1+depth) <= alpha
}

// losesTooMuch reports that the exchange which a move begins costs more than some gain.
func (s *Searcher) losesTooMuch(f *frame, c choice, allowed int) bool {
	return f.staged != nil && !f.staged.Wins(c.move(), -allowed)
}
