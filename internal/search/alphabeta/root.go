package alphabeta

import (
	"cmp"
	"slices"

	"github.com/kingmaker/kingmaker/internal/search"
	"github.com/kingmaker/kingmaker/rules"
)

// iterate searches one depth: the best line, and as many others as the limits ask for. If
// the search is stopped it may still have found a better move. Its line lasts until the
// next call that finds one.
func (s *Searcher) iterate(depth, guess int) (result search.Result, score int, found bool) {
	s.depth = depth
	score, found = s.searchFrom(0, guess)
	if !found {
		return result, 0, false
	}
	root := &s.stack[0]
	if search.Mates(score) {
		s.completeLine(score)
	} else if s.Stopped && len(root.line) == 1 {
		s.addReply()
	}
	result = search.Result{Line: root.line, Score: s.endgame.shown(score), Depth: depth}
	if s.Limits.Lines > 1 {
		result.Line = slices.Clone(result.Line)
		result = s.addOthers(result, score)
		return result, score, !s.Stopped
	}
	return result, score, true
}

// completeLine follows the hash moves until the root's line reaches its mate. A search
// that is stopped may have proved a mate and not yet have followed it to its end.
func (s *Searcher) completeLine(score int) {
	root, f := &s.stack[0], &s.stack[1]
	f.state.CopyFrom(root.state)
	for ply := range search.Win - abs(score) {
		if ply == len(root.line) {
			m := s.tt.probe(ttKey(f.state.Hash(), f.state.Reversible(), noMove)).move
			f.moves = f.state.AppendMoves(f.moves[:0])
			if len(f.moves) == 0 {
				return
			}
			if !slices.Contains(f.moves, m) {
				m = f.moves[0]
				if winning := (f.state.Seat() == root.seat) == (score > 0); winning && len(f.moves) > 1 {
					return // any defence will do, but not any attack
				}
			}
			root.line = append(root.line, m)
		}
		f.state.Play(f.state, root.line[ply])
	}
}

// addReply gives the hash table's answer to a move that the search had no time to follow up.
func (s *Searcher) addReply() {
	root, f := &s.stack[0], &s.stack[1]
	s.play(0, root.line[0])
	f.moves = f.state.AppendMoves(f.moves[:0])
	if m := s.tt.probe(ttKey(f.state.Hash(), f.state.Reversible(), noMove)).move; !f.state.Over() && slices.Contains(f.moves, m) {
		root.line = append(root.line, m)
	}
}

// addOthers searches the next best moves, each among those that are left.
func (s *Searcher) addOthers(best search.Result, guess int) search.Result {
	root, lines := &s.stack[0], []search.Result{best}
	for first := 1; first < min(s.Limits.Lines, len(root.picks)) && !s.Stopped; first++ {
		guess, _ = s.searchFrom(first, guess)
		lines = append(lines, search.Result{Line: slices.Clone(root.line), Score: s.endgame.shown(guess), Depth: best.Depth})
	}
	lines = append(lines, s.worseByTables(s.Limits.Lines-len(lines))...)
	slices.SortStableFunc(lines, func(a, b search.Result) int { return cmp.Compare(b.Score, a.Score) })
	best = lines[0]
	best.Others = lines[1:]
	return best
}

// searchFrom finds the best of the root's moves from some place on, and brings it to
// that place. It tries a narrow window around a guess first (aspiration).
func (s *Searcher) searchFrom(first, guess int) (score int, found bool) {
	if s.endgame.decided {
		return s.searchDecided(first)
	}
	s.rankRoot(first)
	alpha, beta, step := -infinity, infinity, s.params.Aspiration
	if s.depth >= 4 && !search.Decisive(guess) {
		alpha, beta = guess-step, guess+step
	}
	for depth, staged := s.depth, s.stack[0].staged != nil; ; step *= 2 {
		value, improved := s.searchRoot(first, depth, alpha, beta)
		if improved && search.Mates(value) && value > 0 && !search.Mates(guess) {
			value = s.quickestMate(first, value)
			guess = value
		}
		if improved {
			score, found = value, true
		}
		switch {
		case s.Stopped:
			return score, found
		case !improved:
			if staged && !search.Decisive(alpha) && !search.Decisive(beta) {
				beta = (alpha+beta)/2 + 1
			}
			alpha, depth = widen(value, -step), s.depth
		case value >= beta:
			if staged && !search.Decisive(value) { // good news needs less proof
				depth = max(depth-1, s.depth-3, 1)
			}
			beta = widen(value, step)
		default:
			return score, true
		}
	}
}

// quickestMate looks for a mate in a few plies, once a longer one is known. Pruning may have
// hidden it, and against a mate's score little is pruned.
func (s *Searcher) quickestMate(first, score int) int {
	const deepest = 7
	for depth := 1; depth <= min(deepest, search.Win-score) && s.selective && !s.Stopped; depth++ {
		if quicker, improved := s.searchRoot(first, depth, score, infinity); improved {
			score = quicker
		}
	}
	return score
}

// widen moves the edge of a window past a score, or takes it away past a forced result.
func widen(score, step int) int {
	if edge := score + step; !search.Decisive(edge) && !search.Decisive(score) {
		return edge
	}
	return infinity * cmp.Compare(step, 0)
}

// rankRoot orders the moves after the one at first, which the last iteration liked best.
func (s *Searcher) rankRoot(first int) {
	root := &s.stack[0]
	if s.depth > 1 && s.guide == nil {
		h := s.historyOf(root)
		for i, c := range root.picks[first+1:] {
			if c.quiet() {
				root.picks[first+1+i] = c.ranked(h.of(c))
			}
		}
		slices.SortStableFunc(root.picks[first+1:], func(a, b choice) int { return cmp.Compare(b.rank(), a.rank()) })
	}
}

// searchRoot reports whether a move from some place on beat alpha. The best such move goes
// to that place and to the front of the root's line, even if the search is then stopped.
func (s *Searcher) searchRoot(first, depth, alpha, beta int) (best int, improved bool) {
	root, v := &s.stack[0], visit{depth: depth, kind: pvNode, improving: true}
	best = -infinity
	for place, c := range root.picks[first:] {
		reduction := 0
		if s.selective && place > 0 {
			if s.guide != nil && best >= -search.MaxEval && s.skipsAtRoot(c, depth) {
				continue
			}
			reduction = s.lateReduction(root, &v, c, place)
		}
		before := s.Nodes
		score := s.searchMove(root, c, place, depth-1, reduction, alpha, beta, pvNode)
		if place > 0 {
			s.rivalNodes += s.Nodes - before
		}
		if s.Stopped {
			break
		}
		best = max(best, score)
		if score > alpha {
			alpha, improved = score, true
			root.extendLine(c.move(), &s.stack[1])
			root.promote(first, first+place)
			if alpha >= beta {
				break
			}
		}
	}
	return best, improved
}

// promote brings the move at some place forward to an earlier one.
func (f *frame) promote(to, from int) {
	c := f.picks[from]
	copy(f.picks[to+1:from+1], f.picks[to:from])
	f.picks[to] = c
}

func (f *frame) extendLine(m rules.Move, child *frame) {
	f.line = append(append(f.line[:0], m), child.line...)
}
