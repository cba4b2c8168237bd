package playout

import (
	"slices"

	"github.com/kingmaker/kingmaker/rules"
)

// playRound adds so many playouts to each option, unless the search is stopped.
func (s *Searcher) playRound(field []option, samples, depth int) {
	s.yields = slices.Grow(s.yields[:0], len(field)*samples)[:len(field)*samples]
	s.taken.Store(0)
	s.Together(func(thread int) {
		worker := s
		if thread > 0 {
			worker = s.helpers[thread-1]
		}
		worker.playShare(s, field, samples, depth)
		worker.Tally()
	})
	if len(s.helpers) > 0 {
		s.Stopped = s.Stopped || s.Spent() || slices.ContainsFunc(s.helpers, func(h *Searcher) bool { return h.Stopped })
	}
	for i, y := range s.yields {
		o := &field[i/samples]
		o.expected, o.merit, o.playouts = o.expected+y.expected, o.merit+y.merit, o.playouts+1
	}
}

// playShare does playouts of the first thread's round, until none is left.
func (s *Searcher) playShare(first *Searcher, field []option, samples, depth int) {
	for !s.Stopped {
		i := int(first.taken.Add(1)) - 1
		if i >= len(first.yields) {
			return
		}
		o := &field[i/samples]
		first.yields[i] = s.playOut(o, o.playouts+i%samples, depth)
	}
}

// playOut does an option's playout of some number. Its worth is a mean over the root
// seat's turns, which evens out the evaluation's errors. The first counts half.
func (s *Searcher) playOut(o *option, number, depth int) yield {
	s.now.Play(s.start, o.move)
	if number == 0 {
		o.line = append(o.line[:0], o.move)
	}
	now, turns := o.first, 1
	expected, merit, weight := int64(now.expected), int64(now.merit()), int64(1)
	for ply := 1; ply < depth && !now.settled && !s.Stopped; ply++ {
		own := s.now.Seat() == s.seat
		m, after, moved := s.reply(s.turnOf(s.now, turns, now.credit), uint64(number))
		if now = after; moved {
			s.now.Play(s.now, m)
		}
		if moved && number == 0 {
			o.line = append(o.line, m)
		}
		if own {
			turns++
		}
		if own || now.settled || ply == depth-1 {
			expected, merit, weight = expected+2*int64(now.expected), merit+2*int64(now.merit()), weight+2
		}
	}
	return yield{expected / weight, merit / weight}
}

// reply finds the move of a playout, and what it leaves the root's seat. The noise
// depends on the playout's number and the move alone, so that all options meet the
// same rivals, and playout 0 has none.
func (s *Searcher) reply(t turn, playout uint64) (choice rules.Move, root worth, moved bool) {
	if s.moves = s.now.AppendMoves(s.moves[:0]); len(s.moves) == 0 {
		root = settledAt(s.now.Outcome().Scores[s.seat])
		root.credit = t.credit
		return 0, root, false
	}
	if t.mover == s.seat {
		playout = 0
	}
	var best int32
	for _, m := range advances(t.racer, s.moves) {
		s.Count()
		s.child.Play(s.now, m)
		merit, after := s.weigh(&t, m, s.child)
		noise := (uint64(m) + 1) * playout * 0x9e3779b97f4a7c15
		merit += int32((noise ^ noise>>32) * 0xd6e8feb86659fd93 >> (64 - noiseBits))
		if !moved || merit > best {
			choice, root, best, moved = m, after, merit, true
		}
	}
	return choice, root, true
}

// advances keeps, in a race, the forward moves that gain nearly as much as any. The
// rest are seldom played, and would take most of the time.
func advances(racer rules.Racer, moves []rules.Move) []rules.Move {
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
