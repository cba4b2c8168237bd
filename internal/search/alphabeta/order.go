package alphabeta

import "github.com/kingmaker/kingmaker/rules"

// A choice is a move with its rank above it, so that the highest choice is the most
// promising move. Four bits between them say what kind of move it is.
type choice int64

const (
	gainsBit    choice = 1 << 32 // it wins something at once
	skippedBit  choice = 1 << 33 // it was pruned, and so has not failed
	attackShift        = 34      // whether a quiet move leaves an attack, and whether it enters one
	rankShift          = 36
)

func newChoice(m rules.Move, rank int) choice { return choice(rank)<<rankShift | choice(m) }

func (c choice) move() rules.Move { return rules.Move(c) }
func (c choice) rank() int        { return int(c >> rankShift) }
func (c choice) quiet() bool      { return c&gainsBit == 0 }
func (c choice) skipped() choice  { return c | skippedBit }

// ranked is the same choice with another rank.
func (c choice) ranked(rank int) choice { return choice(rank)<<rankShift | c&(1<<rankShift-1) }

// First comes the hash move, then gains, then the last refutation at this ply, and the
// quiet moves by their history. A gain that is lost again at once goes among the worse of those.
const (
	lossRank   = -historyLimit / 2
	killerRank = 4 * historyLimit
	gainRank   = 8 * historyLimit
	ttRank     = 1 << 26
	// unitRank is what a unit of gain adds.
	unitRank = historyLimit / 16
	// safetyRank is what a quiet move gains by leaving the attack of a lesser man, and loses by entering one.
	safetyRank = historyLimit
)

// A stage says which of a position's moves are still to be listed.
type stage uint8

const (
	noneLeft stage = iota
	quietsLeft
	allLeft
)

// listMoves readies a position's moves for pick. Those of a [rules.Staged] state are listed in stages, since
// the hash move or a capture often refutes.
func (s *Searcher) listMoves(f *frame, v *visit) {
	f.checksOnly = false
	ttMove := v.ttMove
	if s.guide != nil {
		f.moves = f.state.AppendMoves(f.moves[:0])
		s.listLikely(f, ttMove, s.reach(v.depth, v.kind))
		return
	}
	if f.staged == nil || f.forced {
		s.listAll(f, ttMove)
		return
	}
	f.picks, f.stage, f.ttMove = f.picks[:0], allLeft, ttMove
	if ttMove == noMove || !f.staged.Allows(ttMove) {
		return
	}
	c := f.first(ttMove)
	if c.quiet() {
		f.moves = append(f.moves[:0], ttMove)
		f.findDangers()
		c |= f.attacks(0)
	}
	f.picks = append(f.picks, c)
}

func (f *frame) findDangers() {
	if f.threatened != nil {
		f.dangers = f.threatened.AppendDangers(f.dangers[:0], f.moves)
	}
}

// danger is that of one of the frame's moves, and none in a game that cannot tell.
func (f *frame) danger(i int) rules.Danger {
	if i < len(f.dangers) {
		return f.dangers[i]
	}
	return 0
}

// attacks are the bits of its choice that its danger sets.
func (f *frame) attacks(i int) choice {
	return choice(f.danger(i)&(rules.LeavesAttack|rules.EntersAttack)) << attackShift
}

// first is the choice of a move that is to be tried before all others.
func (f *frame) first(m rules.Move) choice {
	if f.gainer != nil && !f.races && f.gainer.Gain(m) > 0 {
		return newChoice(m, ttRank) | gainsBit
	}
	return newChoice(m, ttRank)
}

func (s *Searcher) listAll(f *frame, ttMove rules.Move) {
	f.moves = f.state.AppendMoves(f.moves[:0])
	s.rankAll(f, ttMove)
}

// rankAll makes choices of the frame's moves.
func (s *Searcher) rankAll(f *frame, ttMove rules.Move) {
	f.picks, f.stage = f.picks[:0], noneLeft
	if len(f.moves) == 1 {
		f.picks = append(f.picks, f.first(f.moves[0]))
		return
	}
	f.findDangers()
	h := s.historyOf(f)
	for i, m := range f.moves {
		gain := 0
		if f.gainer != nil {
			gain = f.gainer.Gain(m)
		}
		c := choice(m) | f.attacks(i)
		switch {
		case m == ttMove:
			c |= f.first(m)
		case gain > 0 && !f.races:
			c = s.rankGain(f, m, gain)
		case m == f.killer:
			c = c.ranked(killerRank)
		default:
			c = c.ranked(h.of(c) + gain*historyLimit/2)
		}
		f.picks = append(f.picks, c)
	}
}

func (s *Searcher) rankGain(f *frame, m rules.Move, gain int) choice {
	return newChoice(m, gainRank+historyLimit+gain*unitRank+int(*s.captureHistory(f, m, gain))/2) | gainsBit
}

// listNoisy lists the moves to try in a position that is past the horizon, and not forced.
func (s *Searcher) listNoisy(f *frame) {
	f.picks = f.picks[:0]
	if f.staged != nil && s.selective {
		f.ttMove = noMove
		s.listCaptures(f)
		return
	}
	f.moves = f.noisy.AppendNoisy(f.moves[:0])
	for i, m := range f.moves {
		f.picks = append(f.picks, newChoice(m, -i)|gainsBit)
	}
}

func (s *Searcher) listCaptures(f *frame) {
	f.moves = f.staged.AppendCaptures(f.moves[:0])
	for _, m := range f.moves {
		if m != f.ttMove {
			f.picks = append(f.picks, s.rankGain(f, m, f.gainer.Gain(m)))
		}
	}
}

func (s *Searcher) listQuiets(f *frame) {
	f.moves = f.staged.AppendQuiets(f.moves[:0])
	f.findDangers()
	h := s.historyOf(f)
	for i, m := range f.moves {
		switch c := choice(m) | f.attacks(i); m {
		case f.ttMove:
		case f.killer:
			f.picks = append(f.picks, c.ranked(killerRank))
		default:
			danger := f.danger(i)
			safety := int(danger&rules.LeavesLesser/rules.LeavesLesser) - int(danger&rules.EntersLesser/rules.EntersLesser)
			f.picks = append(f.picks, c.ranked(h.of(c)+safety*safetyRank))
		}
	}
}

// pick brings the best untried move to a place, and reports whether there is one. Sorting
// them all would be wasted, since the first usually refutes.
func (s *Searcher) pick(f *frame, place int) bool {
	for {
		if place < len(f.picks) {
			c := f.bringBest(place)
			switch rank := c.rank(); {
			case rank >= gainRank && rank != ttRank && f.loses(c.move()):
				f.picks[place] = newChoice(c.move(), lossRank+(rank-gainRank)/16) | gainsBit
				continue
			case rank >= gainRank || f.stage == noneLeft:
				return true
			}
		}
		switch f.stage {
		case allLeft:
			s.listCaptures(f)
		case quietsLeft:
			s.listQuiets(f)
		case noneLeft:
			return false
		}
		f.stage--
	}
}

func (f *frame) loses(m rules.Move) bool { return f.staged != nil && !f.staged.Wins(m, 0) }

func (f *frame) bringBest(place int) choice {
	rest := f.picks[place:]
	best, highest := 0, rest[0]
	for i, c := range rest {
		if c > highest {
			best, highest = i, c
		}
	}
	rest[best], rest[0] = rest[0], highest
	return highest
}

// dropQuiets removes the quiet moves after a place, but for those that give check.
func (f *frame) dropQuiets(place int) {
	kept := f.picks[:place+1]
	for _, c := range f.picks[place+1:] {
		if !c.quiet() || f.checks(c.move()) {
			kept = append(kept, c)
		}
	}
	f.picks, f.checksOnly = kept, true
}

func (f *frame) checks(m rules.Move) bool { return f.staged != nil && f.staged.Checks(m) }
