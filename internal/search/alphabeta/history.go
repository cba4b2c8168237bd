package alphabeta

import "github.com/kingmaker/kingmaker/rules"

const (
	historySize  = 1 << 14 // keyed by a move's low bits
	historyLimit = 1 << 13

	// Continuations are hashed: the earlier move picks a row, and the later a place in it.
	continuationRows, continuationWidth = 1 << 8, 1 << 9

	correctionSize, structureParts = 1 << 13, 4
)

// histories say how moves and evaluations have done lately, by seat.
type histories struct {
	quiet, capture [2][historySize]int16
	continuation   [2][continuationRows]continuation
	// correction is by how much the search has overruled the evaluation, by each part of the
	// position's structure and by the moves that led to it.
	correction [2][structureParts + 1][correctionSize]int16
}

type continuation [continuationWidth]int16

func scatter(m rules.Move) uint32 { return uint32(m) % historySize * 0x9e3779b1 }

// A quietHistory rates the quiet moves of one position: on their own, and after each of
// the last two moves.
type quietHistory struct {
	alone           *[historySize]int16
	reply, followUp *continuation
}

func (s *Searcher) historyOf(f *frame) quietHistory {
	rows := &s.history.continuation[f.seat&1]
	return quietHistory{
		alone:    &s.history.quiet[f.seat&1],
		reply:    &rows[scatter(f.parent.played.move())>>24],
		followUp: &rows[^scatter(f.parent.parent.played.move())>>24],
	}
}

// own is the entry of a move on its own, which differs with the attacks that it leaves and enters.
func (h quietHistory) own(c choice) *int16 {
	return &h.alone[(uint32(c)+uint32(c>>attackShift&3)*0x9e37)%historySize]
}

func (h quietHistory) of(c choice) int {
	place := scatter(c.move()) >> 23
	return int(*h.own(c)) + int(h.reply[place]) + int(h.followUp[place])
}

func (h quietHistory) add(c choice, change int) {
	place := scatter(c.move()) >> 23
	nudge(h.own(c), change)
	nudge(&h.reply[place], change)
	nudge(&h.followUp[place], change)
}

func (s *Searcher) captureHistory(f *frame, m rules.Move, gain int) *int16 {
	return &s.history.capture[f.seat&1][(uint32(m)+uint32(gain)*0x9e37)%historySize]
}

// nudge changes an entry the less, the nearer it is to the limit on that side.
func nudge(entry *int16, change int) {
	*entry += int16(change - int(*entry)*abs(change)/historyLimit)
}

func bonus(depth int) int { return min(48*depth*depth+150*depth, historyLimit/3) }

// reward credits the move at some place with a refutation, and debits those that failed before it.
func (s *Searcher) reward(f *frame, place, depth int) {
	if f.forced && f.staged == nil {
		return
	}
	best, h, amount := f.picks[place], s.historyOf(f), bonus(depth)
	if best.quiet() {
		f.killer = best.move()
	}
	for _, c := range f.picks[:place+1] {
		change := -amount
		if c == best {
			change = amount
		}
		switch {
		case c&skippedBit != 0:
		case !c.quiet():
			nudge(s.captureHistory(f, c.move(), f.gainer.Gain(c.move())), change)
		case best.quiet():
			h.add(c, change)
		}
	}
}

// rewardLastMove credits the quiet move that led to a position, or debits it.
func (s *Searcher) rewardLastMove(f *frame, change int) {
	if last := f.parent.played; last.quiet() && last.move() != noMove && f.parent.seat != f.seat {
		s.historyOf(f.parent).add(last, change)
	}
}

// correct moves the corrections of a position toward what its search has found.
func (s *Searcher) correct(f *frame, depth, score int, kind bound) {
	if kind == atLeast && score <= f.eval || kind == atMost && score >= f.eval {
		return
	}
	change := max(-historyLimit/4, min((score-f.eval)*depth*200/s.unit, historyLimit/4))
	for _, entry := range &f.corrections {
		nudge(entry, change)
	}
}

// correction is what to add to a position's evaluation. It notes which entries apply.
func (s *Searcher) correction(f *frame) int {
	byPart, parts := &s.history.correction[f.seat&1], f.structured.Structure()
	moves := scatter(f.parent.played.move())>>19 ^ scatter(f.parent.parent.played.move())>>13
	f.corrections[structureParts] = &byPart[structureParts][moves%correctionSize]
	sum := int(*f.corrections[structureParts])
	for i := range structureParts {
		entry := &byPart[i][parts%correctionSize]
		f.corrections[i], sum, parts = entry, sum+int(*entry), parts>>16
	}
	return sum * s.params.Correction / ((structureParts + 1) * historyLimit)
}
