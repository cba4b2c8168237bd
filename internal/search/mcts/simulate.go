package mcts

import (
	"math"

	"github.com/kingmaker/kingmaker/internal/search"
	"github.com/kingmaker/kingmaker/rules"
)

const (
	// maxPlies is the longest path from the root.
	maxPlies = 512
	// firstPlayReduction is how much worse than its siblings an unvisited move is taken to
	// be, once those hold all of the prior.
	firstPlayReduction = 0.1
)

// A step is a node on the path of a simulation, with the seat that moved to it.
type step struct {
	node  uint32
	mover int
}

// simulate goes down from the root to a new node or a proven one, judges it, and backs the
// scores up. It reports false if the root has no move left that is worth a visit.
func (s *Searcher) simulate() bool {
	s.state.CopyFrom(s.start)
	s.path, s.hashes = append(s.path[:0], step{}), s.hashes[:s.history]
	at := uint32(0)
	for len(s.path) <= maxPlies {
		if s.nodes[at].children == 0 {
			s.expand(at, s.appendMoves(), false)
		}
		if s.nodes[at].children == 0 { // the memory is full
			s.prune()
			return true
		}
		child, found := s.choose(at)
		if !found && at == 0 {
			return false
		}
		at, s.path = child, append(s.path, step{child, s.state.Seat()})
		s.state.Play(s.state, s.nodes[at].move)
		s.hashes = append(s.hashes, s.state.Hash())
		if leaf := &s.nodes[at]; leaf.proven || leaf.visits == 0 {
			break
		}
	}
	s.backUp(s.evaluate(&s.nodes[at]))
	return true
}

func (s *Searcher) appendMoves() []rules.Move {
	s.moves = s.state.AppendMoves(s.moves[:0])
	return s.moves
}

// expand gives a node its children, unless the memory is full. That is put off until its
// second visit, which most nodes never get, since priors cost far more than a value.
func (s *Searcher) expand(at uint32, moves []rules.Move, all bool) {
	rolling := s.chance != nil && s.chance.Rolling()
	if !all && !rolling {
		moves = s.finishing(moves)
	}
	if len(s.nodes)+len(moves) > s.capacity {
		return
	}
	s.reserve(len(moves))
	n := &s.nodes[at]
	n.first, n.children = uint32(len(s.nodes)), uint32(len(moves))
	for _, m := range moves {
		s.nodes = append(s.nodes, node{move: m})
	}
	if n.rolling = rolling; rolling {
		weigh(s.childrenOf(n), s.chance)
	} else {
		s.evaluator.order(s.childrenOf(n), s.state, moves, s.rng)
	}
}

// finishing narrows the moves of a race to one that takes the best open place, if there is
// one. With more than two seats that does not end the game, so no proof would find it.
func (s *Searcher) finishing(moves []rules.Move) []rules.Move {
	racer, ok := s.state.(rules.Racer)
	if !ok || s.seats == 2 {
		return moves
	}
	mover, after := s.state.Seat(), s.child.(rules.Racer)
	_, best := racer.ScoreRange(mover)
	for i, m := range moves {
		s.child.Play(s.state, m)
		if lowest, _ := after.ScoreRange(mover); lowest >= best {
			return moves[i : i+1]
		}
	}
	return moves
}

// choose picks the child with the highest upper bound: by PUCT where the evaluator gives priors,
// and otherwise by UCB1. It passes over those that are won or lost, which visits cannot change.
func (s *Searcher) choose(at uint32) (child uint32, found bool) {
	parent, mover := &s.nodes[at], s.state.Seat()
	if parent.rolling {
		return s.roll(at), true
	}
	visits, puct := float64(max(parent.visits, 1)), s.evaluator.hasPriors()
	if !puct {
		visits = math.Log(visits)
	}
	width := s.exploration * math.Sqrt(visits)

	child = parent.first
	best := math.Inf(-1)
	var total, visited, prior float64 // of the children so far
	for i := parent.first; i < parent.first+parent.children; i++ {
		c := &s.nodes[i]
		if c.wonBy(mover) || c.lostBy(mover) {
			continue
		}
		var bound float64
		switch {
		case c.visits > 0 && puct:
			bound = c.mean(mover) + width*float64(c.prior)/float64(1+c.visits)
		case c.visits > 0:
			bound = c.mean(mover) + width/math.Sqrt(float64(c.visits))
		case puct && visited > 0 && (at != 0 || int(i-parent.first) >= s.Limits.Lines):
			bound = total/visited - firstPlayReduction*math.Sqrt(prior) + width*float64(c.prior)
		default:
			return i, true
		}
		if at == 0 {
			bound += s.bonus(c.move)
		}
		if bound > best {
			child, best, found = i, bound, true
		}
		if c.visits == 0 && at != 0 {
			break // the rest are unvisited too, with lower priors
		}
		total, visited, prior = total+c.total, visited+float64(c.visits), prior+float64(c.prior)*float64(min(c.visits, 1))
	}
	return child, found
}

// bonus is what the progress of one of the root's moves is worth in a race.
func (s *Searcher) bonus(m rules.Move) float64 {
	if s.racer == nil {
		return 0
	}
	return s.stepBonus * float64(s.racer.Gain(m))
}

// evaluate gives the scores of the node at the end of the path.
func (s *Searcher) evaluate(leaf *node) (result scores) {
	if !leaf.proven {
		s.proveEnding(leaf)
	}
	if !leaf.proven {
		return s.evaluator.evaluate(s.state, s.rng)
	}
	for seat := range s.seats {
		result[seat] = float32(leaf.mean(seat))
	}
	return result
}

// proveEnding proves a node if its position, which is the present one, ends the game.
func (s *Searcher) proveEnding(n *node) {
	ended := s.state.Over() || len(s.appendMoves()) == 0
	switch {
	case ended:
		n.end(new(s.state.Outcome().Scores))
	case search.Repeats(s.hashes, len(s.hashes), s.state.Reversible()):
		// A node has one history, so a third occurrence is as sure as any other ending.
		n.end(new(rules.Draw(s.seats, "").Scores))
	}
}

// backUp adds a visit to each node of the path, and proves those whose result follows from the leaf.
func (s *Searcher) backUp(result scores) {
	leaf := len(s.path) - 1
	proving := s.nodes[s.path[leaf].node].proven
	for i := leaf; i >= 0; i-- {
		n := &s.nodes[s.path[i].node]
		n.visits++
		n.total += float64(result[s.path[i].mover])
		if proving && i < leaf {
			proving = s.prove(n, s.path[i+1].mover)
		}
	}
	s.Nodes++
	s.plies += int64(leaf)
}
