package draughts

import (
	"math/bits"

	"github.com/kingmaker/kingmaker/rules"
)

// State implements [rules.State], [rules.Gainer], [rules.Forcer], [rules.Noisy] and
// [rules.ManRemover]. Its zero value is no position, and is only to be overwritten by Play
// or CopyFrom.
type State struct {
	own, enemy uint64 // the mover's pieces, and the opponent's
	kings      uint64
	game       Game
	colour     uint8 // of the mover
	counters
}

// Seat implements [rules.State].
func (s *State) Seat() int { return int(s.colour ^ s.game.variant().first) }

// At says what stands on a square, given by its number.
func (s *State) At(square int) (seat int, king, occupied bool) {
	b := bit(int(s.game.variant().bits[square]))
	switch {
	case s.own&b != 0:
		return s.Seat(), s.kings&b != 0, true
	case s.enemy&b != 0:
		return s.Seat() ^ 1, s.kings&b != 0, true
	}
	return 0, false, false
}

// View gives the bitboards of the mover's pieces, the opponent's and all kings, with the
// mover at the bottom. When Black moves they are turned.
func (s *State) View() (own, enemy, kings uint64) {
	if s.colour == white {
		return s.own, s.enemy, s.kings
	}
	v := s.game.variant()
	if s.kings != 0 {
		kings = v.turn(s.kings)
	}
	return v.turn(s.own), v.turn(s.enemy), kings
}

// Material counts the pieces on the board, and the sides that have a king.
func (s *State) Material() (pieces, crownedSides int) {
	return bits.OnesCount64(s.own | s.enemy), int(-(s.own&s.kings)>>63 + -(s.enemy&s.kings)>>63)
}

// CopyFrom implements [rules.State].
func (s *State) CopyFrom(other rules.State) { *s = *other.(*State) }

// Play implements [rules.State].
func (s *State) Play(from rules.State, m rules.Move) {
	before := from.(*State)
	v, colour := before.game.variant(), before.colour&1
	start, end := bit(origin(m)), bit(destination(m))
	own, enemy, kings := before.own^start^end, before.enemy, before.kings
	crowned := end & v.crowning[colour]
	var counted counters
	if isCapture(m) {
		victims := before.victims(v, m)
		if v.crownsInPassing && victims&v.lastButOne[colour] != 0 {
			crowned = end // a man takes a piece there only by a jump to the far row
		}
		enemy, kings = enemy&^victims, kings&^victims
	} else if kings != 0 {
		counted = before.countStep(v, start, end)
	}
	if kings&start != 0 {
		crowned = end
	}
	s.own, s.enemy, s.kings = enemy, own, kings&^start|crowned
	s.game, s.colour, s.counters = before.game, colour^1, counted
}

// Outcome implements [rules.State]. A side with no move has lost, or in giveaway has won,
// even on the ply that would draw.
func (s *State) Outcome() rules.Outcome {
	v := s.game.variant()
	winner := s.Seat() ^ 1
	if v.blockedWins {
		winner = s.Seat()
	}
	switch empty := s.empty(v); {
	case s.own == 0:
		return rules.Win(winner, "no pieces left")
	case s.jumpers(v, empty) == 0 && !s.canStep(empty):
		return rules.Win(winner, "no move left")
	}
	return rules.Draw(2, s.drawRule(v))
}

// Hash implements [rules.State].
func (s *State) Hash() uint64 {
	high, low := bits.Mul64(s.own^0x9e3779b97f4a7c15, s.enemy^0xd6e8feb86659fd93)
	high, low = bits.Mul64(low^(s.kings<<1|uint64(s.colour))^0xc2b2ae3d27d4eb4f, high^0xa0761d6478bd642f)
	return high ^ low
}

// Gain implements [rules.Gainer]: 10 for each man taken, 15 for each king or 30 if kings
// fly, and 1 for ending on the far row as a man. In giveaway those are losses.
func (s *State) Gain(m rules.Move) int {
	v := s.game.variant()
	gain := int(^s.kings >> origin(m) & (v.crowning[s.colour&1] >> destination(m)) & 1)
	if isCapture(m) {
		gain += 10 * captures(m)
		if s.enemy&s.kings != 0 {
			bonus := 5
			if v.kingsFly {
				bonus = 20
			}
			gain += bonus * bits.OnesCount64(s.victims(v, m)&s.kings)
		}
	}
	if v.blockedWins {
		return -gain
	}
	return gain
}

// RemoveMan implements [rules.ManRemover]. In giveaway, to lose a man is no loss.
func (s *State) RemoveMan(which int) bool {
	v, men := s.game.variant(), s.own&^s.kings
	if v.blockedWins || single(men) {
		return false
	}
	for range which % bits.OnesCount64(men) {
		men &= men - 1
	}
	s.own ^= men & -men
	s.counters = s.possibleCounters(v)
	return true
}
