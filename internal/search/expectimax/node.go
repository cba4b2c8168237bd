package expectimax

import (
	"github.com/kingmaker/kingmaker/internal/search"
	"github.com/kingmaker/kingmaker/rules"
)

// Scores hold an expected result for each seat, from 0 to 1.
type Scores = [rules.MaxSeats]float32

// forcedPlies is the longest run of forced positions that is played out past the horizon.
const forcedPlies = 12

// A frame is what the search keeps for one ply.
type frame struct {
	state  rules.State
	chance rules.Stochastic // these are the same state,
	forcer rules.Forcer     // or nil
	moves  []rules.Move
	evals  []int // the static score after each move
	forced int   // the forced positions that have led here, past the horizon
}

func (s *Searcher) frame(ply int) *frame {
	for len(s.stack) <= ply {
		f := &frame{state: s.game.Start()}
		f.chance = f.state.(rules.Stochastic)
		f.forcer, _ = f.state.(rules.Forcer)
		s.stack = append(s.stack, f)
	}
	return s.stack[ply]
}

// Evaluate judges a position without looking past the next roll. It plays out a forced one, such as
// one with dice to play, since the value network has not learned those.
func (s *Searcher) Evaluate(state rules.State) Scores {
	s.frame(0).state.CopyFrom(state)
	return s.value(0, 0)
}

// value scores the position at ply, looking so many choices ahead. It is meaningless once the search
// has stopped.
func (s *Searcher) value(ply, depth int) (scores Scores) {
	f := s.stack[ply]
	if depth == 0 || f.state.Over() {
		s.staticScore(ply, 0, -search.Win, &scores)
		return scores
	}
	rolling := f.chance.Rolling()
	if !rolling && depth == 1 { // too cheap to be worth a place in the hash table
		return s.bestAtOnePly(ply, 0)
	}
	slot, key := s.tt.find(f.state.Hash(), depth, s.selective)
	if slot.key == key {
		s.Count()
		return slot.scores
	}
	if rolling {
		f.moves = f.state.AppendMoves(f.moves[:0])
		scores = s.mean(ply, depth, f.moves)
	} else {
		scores = s.best(ply, depth)
	}
	if !s.Stopped {
		*slot = entry{key, scores}
	}
	return scores
}

// mean is the value of a position in which one of some rolls is to come.
func (s *Searcher) mean(ply, depth int, rolls []rules.Move) (sum Scores) {
	f, shared := s.stack[ply], s.share(ply, depth, rolls)
	var weight float32
	for i, m := range rolls {
		var scores Scores
		if shared != nil {
			scores = shared[i]
		} else if scores = s.afterRoll(ply, m, depth); s.Stopped {
			break
		}
		probability := float32(f.chance.Probability(m))
		weight += probability
		for seat := range s.seats {
			sum[seat] += float32(probability * scores[seat]) // rounded, since some processors would fuse the two
		}
	}
	for seat := range s.seats {
		sum[seat] /= weight
	}
	return sum
}

// afterRoll is the value of one outcome. A roll costs no depth unless another follows it, as they may for ever.
func (s *Searcher) afterRoll(ply int, m rules.Move, depth int) Scores {
	child := s.frame(ply + 1)
	if child.state.Play(s.stack[ply].state, m); child.chance.Rolling() {
		depth--
	}
	return s.value(ply+1, depth)
}

// best is the value of a position with a choice, at two plies or more. Only the moves that look nearly
// best are searched, and the more depth is left, the more of them.
func (s *Searcher) best(ply, depth int) (best Scores) {
	f, child := s.stack[ply], s.frame(ply+1)
	best = s.bestAtOnePly(ply, 0)
	mover, leader := f.state.Seat(), 0
	for i, eval := range f.evals {
		if eval > f.evals[leader] {
			leader = i
		}
	}
	searched, width := false, margin*(depth-2)*(depth-2)/2
	for i, m := range f.moves {
		if s.selective && i != leader && f.evals[leader]-f.evals[i] >= width {
			continue
		}
		child.state.Play(f.state, m)
		if scores := s.value(ply+1, depth-1); !searched || scores[mover] > best[mover] {
			best, searched = scores, true
		}
		if s.Stopped {
			break
		}
	}
	return best
}

// bestAtOnePly is the value of a position with a choice, at one ply. It leaves the moves and their
// static scores in the frame.
func (s *Searcher) bestAtOnePly(ply, forced int) (best Scores) {
	f, child := s.stack[ply], s.frame(ply+1)
	f.moves, f.evals = f.state.AppendMoves(f.moves[:0]), f.evals[:0]
	if len(f.moves) == 0 {
		return f.state.Outcome().Scores
	}
	mover, highest := f.state.Seat(), -search.Win
	child.forced = forced
	for _, m := range f.moves {
		child.state.Play(f.state, m)
		eval := s.staticScore(ply+1, mover, highest, &best)
		f.evals, highest = append(f.evals, eval), max(highest, eval)
	}
	child.forced = 0
	return best
}

// staticScore scores the position at ply for one seat, as a logit, with no search but of forced moves.
// Only if that is above bar does it take the time to fill in the scores of all seats.
func (s *Searcher) staticScore(ply, seat, bar int, scores *Scores) (logit int) {
	s.Count()
	f := s.stack[ply]
	var known Scores
	switch {
	case f.state.Over():
		known = f.state.Outcome().Scores
		if logit = search.Logit(float64(known[seat])); known[seat] == 0 || known[seat] == 1 {
			logit = int(2*known[seat]-1) * (search.Win - 1)
		}
	case f.forcer != nil && f.forcer.Forced() && f.forced < forcedPlies && !f.chance.Rolling():
		known = s.bestAtOnePly(ply, f.forced+1)
		logit = search.Logit(float64(known[seat]))
	default:
		outputs, mover := s.eval.Outputs(f.state), f.state.Seat()
		if logit = search.SeatOutput(outputs, seat, mover, s.seats); logit > bar {
			for other := range s.seats {
				known[other] = search.Expectation(search.SeatOutput(outputs, other, mover, s.seats))
			}
		}
	}
	if logit > bar {
		*scores = known
	}
	return logit
}
