package playout

import (
	"slices"

	"github.com/kingmaker/kingmaker/rules"
)

// playRound adds so many playouts to each candidate, unless the search is stopped.
func (s *Searcher) playRound(remaining []candidate, count, depth int) {
	s.returns = slices.Grow(s.returns[:0], len(remaining)*count)[:len(remaining)*count]
	s.started.Store(0)
	s.Together(func(thread int) {
		worker := s
		if thread > 0 {
			worker = s.helpers[thread-1]
		}
		worker.runPlayouts(s, remaining, count, depth)
		worker.Tally()
	})
	if len(s.helpers) > 0 {
		exhausted := s.Exhausted()
		s.Stopped = s.Stopped || exhausted || slices.ContainsFunc(s.helpers, func(h *Searcher) bool { return h.Stopped })
	}
	for i, r := range s.returns {
		c := &remaining[i/count]
		c.expected, c.utility, c.playouts = c.expected+r.expected, c.utility+r.utility, c.playouts+1
	}
}

// runPlayouts does playouts of the first thread's round, until none is left.
func (s *Searcher) runPlayouts(first *Searcher, remaining []candidate, count, depth int) {
	for !s.Stopped {
		i := int(first.started.Add(1)) - 1
		if i >= len(first.returns) {
			return
		}
		c := &remaining[i/count]
		first.returns[i] = s.playout(c, c.playouts+i%count, depth)
	}
}

// playout does a candidate's playout of some number. Its value is a mean over the root
// seat's turns, which evens out the evaluation's errors. The first counts half.
func (s *Searcher) playout(c *candidate, number, depth int) playoutReturn {
	s.state.Play(s.start, c.move)
	if number == 0 {
		c.line = append(c.line[:0], c.move)
	}
	now, turns := c.first, 1
	expected, utility, weight := int64(now.expected), int64(now.utility()), int64(1)
	for ply := 1; ply < depth && !now.final && !s.Stopped; ply++ {
		own := s.state.Seat() == s.seat
		m, after, moved := s.playoutMove(s.turnOf(s.state, turns, now.bonus), uint64(number))
		now = after
		if moved {
			s.state.Play(s.state, m)
		}
		if moved && number == 0 {
			c.line = append(c.line, m)
		}
		if own {
			turns++
		}
		if own || now.final || ply == depth-1 {
			expected, utility, weight = expected+2*int64(now.expected), utility+2*int64(now.utility()), weight+2
		}
	}
	return playoutReturn{expected / weight, utility / weight}
}

// playoutMove finds the move of a playout, and what it leaves the root's seat. The noise
// depends on the playout's number and the move alone, so that all candidates meet the
// same rivals, and playout 0 has none.
func (s *Searcher) playoutMove(t turn, playout uint64) (choice rules.Move, root value, moved bool) {
	s.moves = s.state.AppendMoves(s.moves[:0])
	if len(s.moves) == 0 {
		root = finalValue(s.state.Outcome().Scores[s.seat])
		root.bonus = t.bonus
		return 0, root, false
	}
	if t.mover == s.seat {
		playout = 0
	}
	var best int32
	for _, m := range forwardMoves(t.racer, s.moves) {
		s.Count()
		s.child.Play(s.state, m)
		utility, after := s.evaluateMove(&t, m, s.child)
		noise := (uint64(m) + 1) * playout * 0x9e3779b97f4a7c15
		utility += int32((noise ^ noise>>32) * 0xd6e8feb86659fd93 >> (64 - noiseBits))
		if !moved || utility > best {
			choice, root, best, moved = m, after, utility, true
		}
	}
	return choice, root, true
}

// forwardMoves keeps, in a race, the forward moves that gain nearly as much as any. The
// rest are seldom played, and would take most of the time.
func forwardMoves(racer rules.Racer, moves []rules.Move) []rules.Move {
	if racer == nil {
		return moves
	}
	most, kept := racer.Gain(moves[0]), moves[:0]
	for _, m := range moves {
		if gain := racer.Gain(m); gain >= min(most, 1) {
			most, kept = max(most, gain), append(kept, m)
		}
	}
	least := max(most-gainWindow, min(most, 1))
	return slices.DeleteFunc(kept, func(m rules.Move) bool { return racer.Gain(m) < least })
}

// withoutRetreats drops the moves that lose ground, unless all do.
func withoutRetreats(racer rules.Racer, moves []rules.Move) []rules.Move {
	retreats := func(m rules.Move) bool { return racer.Gain(m) < 0 }
	if slices.ContainsFunc(moves, func(m rules.Move) bool { return !retreats(m) }) {
		return slices.DeleteFunc(moves, retreats)
	}
	return moves
}
