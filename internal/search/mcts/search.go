// Package mcts is Monte Carlo tree search, for any number of seats and any order of turns.
//
// A simulation goes down the tree, with each seat choosing by its own scores, and adds one
// node. With networks that is AlphaZero's search: PUCT over the policy's priors, and the value
// network at the leaves. Without them it is UCT, with a random playout from each leaf. Endings
// are backed up as proofs (MCTS-Solver), and the tree is kept from one move to the next. At a
// roll nobody chooses: the visits are shared out by the probabilities.
//
// A move that has had n of the N visits gets a bonus. In PUCT that is c·P·√N/(1 + n), where P is its prior and c is
// 0.5 by default. In UCT it is c·√(ln N/n), where c is 0.7, and a playout has up to 400 plies. In Chinese Checkers
// and YALi most random moves go nowhere, so their playouts prefer the moves that gain most.
package mcts

import (
	"bytes"
	"context"
	"math"
	"math/rand/v2"
	"slices"

	"github.com/kingmaker/kingmaker/internal/search"
	"github.com/kingmaker/kingmaker/internal/search/race"
	"github.com/kingmaker/kingmaker/rules"
)

const (
	// A search reports when its nodes have doubled, beginning with firstReport, and at least
	// every reportNodes.
	firstReport, reportNodes = 256, 1 << 18
	// minBytes holds the root's children and a long path, in a game of some hundred moves a turn.
	minBytes = 1 << 20
)

// An Evaluator is what a search knows of a game beyond its rules: [Networks] or [Playouts].
type Evaluator interface {
	// order sorts the new children of s, which are those of moves, into the order in which
	// they are first tried, and sets any priors.
	order(children []node, s rules.State, moves []rules.Move, rng *rand.Rand)
	hasPriors() bool
	// evaluate judges a position in which the game goes on. It may change s.
	evaluate(s rules.State, rng *rand.Rand) scores
}

// A Searcher implements [search.Searcher], on one thread. It counts a simulation as a node,
// and the mean length of their paths as its depth.
type Searcher struct {
	tree
	search.Budget
	evaluator   Evaluator
	exploration float64
	seats       int
	rng         *rand.Rand

	start, state, child rules.State // the root, the end of the path, and scratch
	path                []step
	hashes              []uint64 // of the game up to the root, and then of the path
	history             int      // how many are the game's, or 0 when there is no tree
	plies               int64    // in all the paths of this search

	chance    rules.Stochastic // the end of the path, or nil
	firstRoll float64          // from 0 to 1

	progress  race.Progress
	racer     rules.Racer // the root, or nil
	stepBonus float64

	moves, lines []rules.Move
	ranking      []*node
	others       []search.Result
	packed       []byte
}

// New returns a search whose tree takes at most so many bytes. The higher its exploration
// constant, the more visits go to moves that look worse.
func New(game rules.Game, evaluator Evaluator, exploration float64, memory int) *Searcher {
	s := &Searcher{
		tree: newTree(max(memory, minBytes)), evaluator: evaluator, exploration: exploration, seats: len(game.Seats()),
		start: game.Start(), state: game.Start(), child: game.Start(), progress: race.NewProgress(game),
	}
	s.racer, _ = s.start.(rules.Racer)
	s.chance, _ = s.state.(rules.Stochastic)
	return s
}

// Clear makes the search as good as new.
func (s *Searcher) Clear() {
	s.history = 0
	s.progress.Clear()
}

// Search is as [search.Searcher]. A pace is kept by taking it for every move. It ends early
// once the result is proven. Where a roll is to come, the result has a score and no line.
func (s *Searcher) Search(ctx context.Context, record *rules.Record, limits search.Limits, rng *rand.Rand, report func(search.Result)) search.Result {
	if limits.Depth > 0 && limits.Nodes == 0 {
		limits.Nodes = int64(s.capacity) // since a wide tree may never get so deep
	}
	s.Budget, s.rng, s.plies = search.NewBudget(ctx, limits), rng, 0
	s.Hurry(1)
	if s.chance != nil {
		s.firstRoll = rng.Float64()
	}
	s.moveRoot(record)

	for next := int64(firstReport); ; {
		simulated := s.simulate()
		withinLimits := s.Deepen()
		if !simulated || !withinLimits || s.finished(len(record.Legal())) {
			break
		}
		if report != nil && s.Nodes >= next {
			report(s.result())
			next += min(next, reportNodes)
		}
	}
	result := s.result()
	if report != nil {
		report(result)
	}
	return result
}

// finished reports whether the depth is reached, or more simulations could change nothing.
func (s *Searcher) finished(legal int) bool {
	root := s.root()
	known := s.Limits.Lines <= 1 && (root.proven || int(root.children) < legal)
	deep := s.Limits.Depth > 0 && s.depth() >= s.Limits.Depth
	return known || deep || root.visits == math.MaxUint32 || s.allProven()
}

// allProven reports whether every move at the root has been proven.
func (s *Searcher) allProven() bool {
	return s.root().proven && !slices.ContainsFunc(s.childrenOf(s.root()), func(child node) bool { return !child.proven })
}

func (s *Searcher) depth() int { return int(max(1, s.plies/max(s.Nodes, 1))) }

// moveRoot makes the record's position the root, and keeps what the tree knows of it.
func (s *Searcher) moveRoot(record *rules.Record) {
	switch root := s.find(record); {
	case root == nil || !s.hasMoves(root, record.Legal()):
		s.clear()
	case root != s.root():
		s.keep(*root, 0)
	}
	s.start.CopyFrom(record.State())
	s.hashes, s.history = append(s.hashes[:0], record.Hashes()...), len(record.Hashes())
	s.progress.CatchUp(record)
	s.stepBonus = s.progress.Bonus(s.start.Seat())

	if s.root().children == 0 {
		s.state.CopyFrom(s.start)
		s.expand(0, record.Legal(), s.Limits.Lines > 1)
	}
	s.proveEndings()
}

// find returns the node of the record's position, or nil if the tree lacks it.
func (s *Searcher) find(record *rules.Record) *node {
	hashes := record.Hashes()
	if s.history == 0 || s.history > len(hashes) || !slices.Equal(s.hashes[:s.history], hashes[:s.history]) {
		return nil
	}
	n := s.root()
	s.state.CopyFrom(s.start)
	for _, m := range record.Moves()[s.history-1:] {
		children := s.childrenOf(n)
		i := slices.IndexFunc(children, func(child node) bool { return child.move == m })
		if i < 0 {
			return nil
		}
		n = &children[i]
		s.state.Play(s.state, m)
	}
	// Hashes leave out the draw counters.
	s.packed = record.State().AppendPacked(s.state.AppendPacked(s.packed[:0]))
	if half := len(s.packed) / 2; !bytes.Equal(s.packed[:half], s.packed[half:]) {
		return nil
	}
	return n
}

// hasMoves reports whether a node's children are just these moves, which a caller may have narrowed.
func (s *Searcher) hasMoves(n *node, moves []rules.Move) bool {
	return int(n.children) == len(moves) &&
		!slices.ContainsFunc(s.childrenOf(n), func(child node) bool { return !slices.Contains(moves, child.move) })
}

// proveEndings proves the root's moves that end the game, so that none is missed for its low prior.
func (s *Searcher) proveEndings() {
	children := s.childrenOf(s.root())
	for i := range children {
		if child := &children[i]; child.visits == 0 {
			s.state.Play(s.start, child.move)
			s.hashes = append(s.hashes[:s.history], s.state.Hash())
			s.proveEnding(child)
		}
	}
	s.prove(s.root(), s.start.Seat())
}
