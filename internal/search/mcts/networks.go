package mcts

import (
	"cmp"
	"math"
	"math/rand/v2"
	"slices"

	"github.com/kingmaker/kingmaker/internal/search"
	"github.com/kingmaker/kingmaker/internal/search/alphabeta"
	"github.com/kingmaker/kingmaker/internal/search/expectimax"
	"github.com/kingmaker/kingmaker/rules"
)

// temperature flattens the policy, so that a move which it rules out still gets a visit in time.
const temperature = 1.5

// A Policy gives each move a logit, as nn.Policy does.
type Policy interface {
	AppendScores(scores []float32, s rules.State, moves []rules.Move) []float32
}

// A Value judges a position for its mover and for every seat, as nn.Value does.
type Value interface {
	alphabeta.Evaluator
	search.Evaluator
}

// Networks returns the evaluator that takes its priors from a policy network, and judges a
// position by a value network.
func Networks(game rules.Game, policy Policy, value Value) Evaluator {
	n := &networks{policy: policy, value: value, seats: len(game.Seats())}
	if rules.HasChance(game) {
		n.chance = expectimax.New(game, value, 0)
	} else if n.seats == 2 {
		n.quiesce = alphabeta.Quiescence(game, value)
	}
	return n
}

type networks struct {
	policy Policy
	value  Value
	seats  int
	logits []float32
	// The value network has learned only quiet positions, so one of these may play the others out.
	quiesce func(rules.State) int
	chance  *expectimax.Searcher
}

func (*networks) hasPriors() bool { return true }

func (n *networks) order(children []node, s rules.State, moves []rules.Move, _ *rand.Rand) {
	if len(children) == 1 {
		children[0].prior = 1
		return
	}
	n.logits = n.policy.AppendScores(n.logits[:0], s, moves)
	highest := slices.Max(n.logits)
	var sum float32
	for i, logit := range n.logits {
		children[i].prior = float32(math.Exp(float64(logit-highest) / temperature))
		sum += children[i].prior
	}
	for i := range children {
		children[i].prior /= sum
	}
	slices.SortFunc(children, func(a, b node) int { return cmp.Compare(b.prior, a.prior) })
}

func (n *networks) evaluate(s rules.State, _ *rand.Rand) (result scores) {
	if n.chance != nil {
		return n.chance.Evaluate(s)
	}
	mover := s.Seat()
	if n.quiesce != nil {
		result[mover] = search.Expectation(n.quiesce(s))
		result[1-mover] = 1 - result[mover]
		return result
	}
	racer, _ := s.(rules.Racer)
	for turns, logit := range n.value.Outputs(s) {
		seat := (mover + turns) % n.seats
		result[seat] = search.Expectation(int(logit))
		if racer != nil { // nobody can expect a place that is taken
			lowest, highest := racer.ScoreRange(seat)
			result[seat] = max(lowest, min(result[seat], highest))
		}
	}
	return result
}
