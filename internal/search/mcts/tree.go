package mcts

import (
	"math"
	"unsafe"

	"github.com/kingmaker/kingmaker/rules"
)

// scores holds an expected result for each seat, from 0 to 1.
type scores = [rules.MaxSeats]float32

// whole is a proven score of 1. The score of every place, shared or not, is a whole
// number of these parts.
const whole = 240

// A node is a move and the position after it. Its figures are those of the seat that made
// the move, so neither the number of seats nor the order of their turns matters.
type node struct {
	total  float64 // of the scores of its visits
	visits uint32
	prior  float32
	move   rules.Move
	// Its children are so many nodes from first on, in falling order of their priors.
	first, children uint32
	// rolling says that they are the outcomes of a roll instead, with their probabilities as priors.
	rolling bool

	// A proven node has each seat's final score, and the plies from it to the end of the game.
	proven bool
	plies  uint16
	result [rules.MaxSeats]uint8
}

// mean is the expected score of the seat that made the move.
func (n *node) mean(seat int) float64 {
	if n.proven {
		return float64(n.result[seat]) / whole
	}
	return n.total / float64(max(n.visits, 1))
}

func (n *node) wonBy(seat int) bool  { return n.proven && n.result[seat] == whole }
func (n *node) lostBy(seat int) bool { return n.proven && n.result[seat] == 0 }

// end marks the node as an end of the game.
func (n *node) end(final *scores) {
	n.proven, n.plies = true, 0
	for seat, score := range final {
		n.result[seat] = uint8(math.Round(float64(score) * whole))
	}
}

// A tree keeps its nodes in one slice, with the root first. It drops nodes by copying the
// rest into a spare slice, so each of the two gets half of the memory.
type tree struct {
	nodes, spare []node
	capacity     int // of each
}

func newTree(bytes int) tree {
	return tree{capacity: min(bytes/(2*int(unsafe.Sizeof(node{}))), math.MaxInt32)}
}

func (t *tree) root() *node { return &t.nodes[0] }

func (t *tree) childrenOf(n *node) []node { return t.nodes[n.first:][:n.children] }

// clear leaves a root that has not been visited.
func (t *tree) clear() { t.nodes = append(t.nodes[:0], node{}) }

// reserve lets the tree take so many more nodes without moving. They must fit its capacity.
func (t *tree) reserve(more int) {
	if needed := len(t.nodes) + more; needed > cap(t.nodes) {
		t.nodes = append(make([]node, 0, min(2*needed, t.capacity)), t.nodes...)
	}
}

// keep makes a node the root. Below it, a node with fewer than so many visits loses its
// children, but keeps what it has learned from them.
func (t *tree) keep(root node, visits uint32) {
	if cap(t.spare) < cap(t.nodes) {
		t.spare = make([]node, 0, cap(t.nodes))
	}
	kept := append(t.spare[:0], root)
	for i := 0; i < len(kept); i++ {
		n := &kept[i]
		if i > 0 && n.visits < visits {
			n.children = 0
		}
		children := t.childrenOf(n)
		n.first = uint32(len(kept))
		kept = append(kept, children...)
	}
	t.nodes, t.spare = kept, t.nodes
}

// prune frees half of the memory, by dropping the branches that were visited least.
func (t *tree) prune() {
	for visits := uint32(4); visits > 0 && len(t.nodes) > t.capacity/2; visits *= 2 {
		t.keep(*t.root(), visits)
	}
}

// prove gives a node its result if its mover has a proven win or only proven moves, and
// reports whether it did. Each seat is taken to choose what is best for itself.
func (t *tree) prove(n *node, mover int) bool {
	if n.rolling {
		return t.proveRoll(n)
	}
	children, open := t.childrenOf(n), false
	var best *node
	for i := range children {
		switch child := &children[i]; {
		case !child.proven:
			open = true
		case best == nil || compareProven(child, best, mover) < 0:
			best = child
		}
	}
	if best == nil || open && !best.wonBy(mover) {
		return false
	}
	n.proven, n.plies, n.result = true, best.plies+1, best.result
	return true
}

// compareProven puts the better of two proven moves first: the higher score, and then
// the quicker win or the slower loss.
func compareProven(a, b *node, mover int) int {
	switch {
	case a.result[mover] != b.result[mover]:
		return int(b.result[mover]) - int(a.result[mover])
	case a.lostBy(mover):
		return int(b.plies) - int(a.plies)
	}
	return int(a.plies) - int(b.plies)
}
