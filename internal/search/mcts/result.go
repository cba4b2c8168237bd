package mcts

import (
	"cmp"
	"slices"

	"github.com/kingmaker/kingmaker/internal/search"
)

// result gives the best of the root's moves, and as many others as are asked for.
func (s *Searcher) result() search.Result {
	mover, children := s.start.Seat(), s.childrenOf(s.root())
	if s.root().rolling {
		return search.Result{Score: search.Logit(s.expected(s.root(), mover)), Depth: s.depth(), Nodes: s.Nodes}
	}
	s.ranking, s.lines, s.others = s.ranking[:0], s.lines[:0], s.others[:0]
	for i := range children {
		s.ranking = append(s.ranking, &children[i])
	}
	slices.SortStableFunc(s.ranking, func(a, b *node) int {
		return cmp.Or(compareVisits(a, b, mover), cmp.Compare(b.mean(mover)+s.bonus(b.move), a.mean(mover)+s.bonus(a.move)))
	})
	best := s.resultOf(s.ranking[0], mover)
	for _, other := range s.ranking[1:max(1, min(s.Limits.Lines, len(s.ranking)))] {
		if other.visits > 0 || other.proven {
			s.others = append(s.others, s.resultOf(other, mover))
			best.Others = s.others
		}
	}
	return best
}

// compareVisits puts the better of two moves first: a proven win, then the most visited, and
// last a proven loss. Of two that are proven, the better result comes first.
func compareVisits(a, b *node, mover int) int {
	switch {
	case a.proven && b.proven:
		return compareProven(a, b, mover)
	case a.wonBy(mover) || b.lostBy(mover):
		return -1
	case b.wonBy(mover) || a.lostBy(mover):
		return 1
	}
	return cmp.Compare(b.visits, a.visits)
}

func (s *Searcher) resultOf(n *node, mover int) search.Result {
	result := search.Result{Score: scoreOf(n, mover), Depth: s.depth(), Nodes: s.Nodes}
	first := len(s.lines)
	s.state.CopyFrom(s.start)
	for ; n != nil; n = s.bestChild(n, s.state.Seat()) {
		s.lines = append(s.lines, n.move)
		s.state.Play(s.state, n.move)
	}
	result.Line = slices.Clip(s.lines[first:])
	return result
}

// bestChild returns nil at a roll, and if no child has been visited.
func (s *Searcher) bestChild(n *node, mover int) (best *node) {
	if n.rolling {
		return nil
	}
	children := s.childrenOf(n)
	for i := range children {
		if child := &children[i]; (child.visits > 0 || child.proven) && (best == nil || compareVisits(child, best, mover) < 0) {
			best = child
		}
	}
	return best
}

// scoreOf gives a move's mean as a logit, or its proof as a forced win or loss.
func scoreOf(n *node, mover int) int {
	switch {
	case n.wonBy(mover):
		return search.Win - int(n.plies) - 1
	case n.lostBy(mover):
		return int(n.plies) + 1 - search.Win
	}
	return search.Logit(n.mean(mover))
}
