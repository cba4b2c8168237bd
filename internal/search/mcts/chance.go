package mcts

import (
	"math"

	"github.com/kingmaker/kingmaker/rules"
)

// weigh gives the children of a roll their probabilities as priors.
func weigh(children []node, s rules.Stochastic) {
	for i := range children {
		children[i].prior = float32(s.Probability(children[i].move))
	}
}

// roll picks the outcome that a visit follows. Each is as likely as it should be, but the visits of a
// node go round them by the golden ratio, which evens out far sooner than dice would. All nodes
// begin at the same place, so that moves are compared under the same luck.
func (s *Searcher) roll(at uint32) (child uint32) {
	n := &s.nodes[at]
	_, u := math.Modf(s.firstRoll + float64(float64(n.visits)*(math.Phi-1)))
	for child = n.first; child < n.first+n.children-1; child++ {
		if u -= float64(s.nodes[child].prior); u < 0 {
			break
		}
	}
	return child
}

// proveRoll gives a roll its result if every outcome is proven to have that one, and reports whether it did.
func (t *tree) proveRoll(n *node) bool {
	children := t.childrenOf(n)
	var plies uint16
	for _, child := range children {
		if !child.proven || child.result != children[0].result {
			return false
		}
		plies = max(plies, child.plies)
	}
	n.proven, n.plies, n.result = true, plies+1, children[0].result
	return true
}

// expected is what a roll's outcomes are worth to the seat that rolls, as far as they are known.
func (t *tree) expected(n *node, seat int) float64 {
	var sum, weight float64
	for _, child := range t.childrenOf(n) {
		if child.visits > 0 || child.proven {
			sum, weight = sum+float64(float64(child.prior)*child.mean(seat)), weight+float64(child.prior)
		}
	}
	return sum / weight
}
