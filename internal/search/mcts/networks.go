package mcts

import (
	"cmp"
	"math"
	"math/rand/v2"
	"slices"

	"github.com/kingmaker/kingmaker/internal/search"
	"github.com/kingmaker/kingmaker/rules"
)

const (
	// temperature flattens the policy, so that a move which it rules out still gets a visit in time.
	temperature = 1.5
	// quiescencePlies is the longest exchange that is played out at a leaf.
	quiescencePlies = 12
)

// A Policy gives each move a logit, as nn.Policy does.
type Policy interface {
	AppendScores(scores []float32, s rules.State, moves []rules.Move) []float32
}

// A Value judges a position for every seat, counted from the mover, as nn.Value does.
type Value interface {
	Outputs(s rules.State) []int32
}

// Networks returns the guide that takes its priors from a policy network, and judges a
// position by a value network.
func Networks(game rules.Game, policy Policy, value Value) Guide {
	n := &networks{policy: policy, value: value, seats: len(game.Seats())}
	for ply := range n.stack {
		n.stack[ply].child = game.Start()
	}
	return n
}

type networks struct {
	policy Policy
	value  Value
	seats  int
	logits []float32
	stack  [quiescencePlies]struct {
		child rules.State
		moves []rules.Move
	}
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
	mover := s.Seat()
	if n.seats == 2 {
		result[mover] = search.Expectation(n.quiesce(s, 0, -search.MaxEval, search.MaxEval))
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

// quiesce plays out the forced and the noisy moves of a two-seat position by alpha-beta,
// since the value network has learned only quiet ones. The score is for the mover.
func (n *networks) quiesce(s rules.State, ply, alpha, beta int) int {
	switch {
	case s.Over():
		return finalScore(s)
	case ply == quiescencePlies:
		return int(n.value.Outputs(s)[0])
	}
	frame := &n.stack[ply]
	frame.moves = frame.moves[:0]
	if forcer, ok := s.(rules.Forcer); ok && forcer.Forced() {
		frame.moves = s.AppendMoves(frame.moves)
		if len(frame.moves) == 0 {
			return finalScore(s)
		}
	} else {
		alpha = max(alpha, int(n.value.Outputs(s)[0]))
		if noisy, ok := s.(rules.Noisy); ok && alpha < beta {
			frame.moves = noisy.AppendNoisy(frame.moves)
		}
	}
	for _, m := range frame.moves {
		frame.child.Play(s, m)
		if frame.child.Seat() == s.Seat() {
			alpha = max(alpha, n.quiesce(frame.child, ply+1, alpha, beta))
		} else {
			alpha = max(alpha, -n.quiesce(frame.child, ply+1, -beta, -alpha))
		}
		if alpha >= beta {
			break
		}
	}
	return alpha
}

// finalScore is the mover's score where the game has ended.
func finalScore(s rules.State) int { return int((2*s.Outcome().Scores[s.Seat()] - 1) * search.MaxEval) }
