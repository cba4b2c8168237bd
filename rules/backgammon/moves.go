package backgammon

import (
	"math/bits"

	"github.com/kingmaker/kingmaker/rules"
)

// A play holds the place that each of its steps leaves, in five bits, the first step lowest.
// A roll holds its two dice, in three bits each.
const (
	stepBits            = 5
	stepMask            = 1<<stepBits - 1
	allSteps            = 1<<(4*stepBits) - 1
	lowFirst rules.Move = 1 << 20 // the first step is by the lower die
	rollFlag rules.Move = 1 << 22

	// Pass is the move of a side that cannot play its roll.
	Pass rules.Move = 1 << 21
)

func rollOf(first, second int) rules.Move { return rollFlag | rules.Move(first<<3|second) }

// Faces returns the dice of a roll, or zeros for any other move. The higher comes first, but in the
// opening roll White's does.
func Faces(m rules.Move) (first, second int) {
	if m&rollFlag == 0 {
		return 0, 0
	}
	return int(m >> 3 & 7), int(m & 7)
}

// Probability implements [rules.Stochastic].
func (s *State) Probability(m rules.Move) float64 {
	switch first, second := Faces(m); {
	case s.opening:
		return 1.0 / 30
	case first == second:
		return 1.0 / 36
	}
	return 2.0 / 36
}

// AppendMoves lists the rolls, or the plays of the roll that has been made. No two plays reach the
// same position, which is ensured by how they are listed and not by comparing them.
func (s *State) AppendMoves(buf []rules.Move) []rules.Move {
	if s.Over() {
		return buf
	}
	if s.high == 0 {
		return s.appendRolls(buf)
	}
	before := len(buf)
	if own, open, die := s.own(), s.open(), uint(s.high); s.high != s.low {
		buf = s.appendMixed(buf)
	} else if steps := doubleSteps(own, open, die); steps > 0 {
		buf = appendDoubles(buf, own, open, die, onBar|points, 0, 0, steps)
	}
	if len(buf) == before {
		buf = append(buf, Pass)
	}
	return buf
}

func (s *State) appendRolls(buf []rules.Move) []rules.Move {
	for first := 1; first <= 6; first++ {
		for second := 1; second < first; second++ {
			buf = append(buf, rollOf(first, second))
			if s.opening {
				buf = append(buf, rollOf(second, first))
			}
		}
		if !s.opening {
			buf = append(buf, rollOf(first, first))
		}
	}
	return buf
}

// doubleSteps is how often a double can be played. No step rules out another by the same die, so
// every way of playing it gets equally far.
func doubleSteps(men side, open uint32, die uint) (steps uint) {
	for ; steps < 4; steps++ {
		sources := men.sources(open, die)
		if sources == 0 {
			break
		}
		men = men.step(highest(sources), die)
	}
	return steps
}

// appendDoubles completes a play that has made some of its steps. Each play is listed once, with
// its steps from the back to the front, so within is the places up to the last one left.
func appendDoubles(buf []rules.Move, men side, open uint32, die uint, within uint32, play rules.Move, made, steps uint) []rules.Move {
	for sources := men.sources(open, die) & within; sources != 0; sources &= sources - 1 {
		from := uint(bits.TrailingZeros32(sources))
		if longer := play | rules.Move(from)<<(stepBits*made&31); made+1 == steps {
			buf = append(buf, longer)
		} else {
			buf = appendDoubles(buf, men.step(from, die), open, die, 2<<(from&31)-1, longer, made+1, steps)
		}
	}
	return buf
}

// appendMixed lists the plays of two different dice.
func (s *State) appendMixed(buf []rules.Move) []rules.Move {
	own, open, blots := s.own(), s.open(), Facing(s.sides[s.seat&1^1].blots())
	high, low, before := uint(s.high), uint(s.low), len(buf)
	highSources, lowSources := own.sources(open, high), own.sources(open, low)

	var seconds [32]uint32 // where the low die can be played from, after the high one from each place
	// twin reports whether a man that goes on from its low step could go by its high step
	// first, to the same effect.
	twin := func(from uint) bool {
		return from > high && seconds[from&31]>>(from-high)&1 != 0 && blots&(1<<(from-high)|1<<(from-low)) == 0
	}
	for sources := highSources; sources != 0; {
		first := highest(sources)
		sources ^= 1 << first
		follow := own.step(first, high).sources(open, low)
		seconds[first] = follow
		if behind := first + low; follow>>behind&1 != 0 && twin(behind) {
			follow ^= 1 << behind
		}
		for ; follow != 0; follow &= follow - 1 {
			buf = append(buf, rules.Move(first)|rules.Move(bits.TrailingZeros32(follow))<<stepBits)
		}
	}
	if own.occupied() >= 2<<low { // or else either die bears off the same man
		for sources := lowSources; sources != 0; sources &= sources - 1 {
			first := uint(bits.TrailingZeros32(sources))
			for follow := own.step(first, low).sources(open, high); follow != 0; follow &= follow - 1 {
				second := uint(bits.TrailingZeros32(follow))
				if seconds[second&31]>>first&1 == 0 && (second+low != first || !twin(first)) {
					buf = append(buf, lowFirst|rules.Move(first|second<<stepBits))
				}
			}
		}
	}
	if len(buf) > before {
		return buf
	}
	sources, die := highSources, rules.Move(0)
	if sources == 0 {
		sources, die = lowSources, lowFirst
	}
	for ; sources != 0; sources &= sources - 1 {
		buf = append(buf, die|rules.Move(bits.TrailingZeros32(sources)))
	}
	return buf
}

// Play implements [rules.State].
func (s *State) Play(from rules.State, m rules.Move) {
	*s = *from.(*State)
	if first, second := Faces(m); first != 0 {
		if s.opening && second > first {
			s.seat = Black
		}
		s.high, s.low, s.opening = uint8(max(first, second)), uint8(min(first, second)), false
		return
	}
	own, pips := s.own(), uint(0)
	var landed uint32
	die, next := s.dice(m)
	for steps := uint(m & allSteps); steps != 0; steps >>= stepBits {
		source := steps & stepMask
		target := landing(source, die)
		own = own.remove(1 << source).add(1 << (target & 31))
		landed |= 1 << ((Bar - target) & 31)
		pips += source - target
		die = next
	}
	mover := s.seat & 1
	s.sides[mover] = own
	s.pips[mover] -= uint16(pips)
	other := &s.sides[mover^1]
	for hit := landed & other.blots(); hit != 0; hit &= hit - 1 {
		*other = other.remove(hit & -hit).add(onBar)
		s.pips[mover^1] += uint16(Bar - bits.TrailingZeros32(hit))
	}
	s.seat, s.high, s.low = mover^1, 0, 0
}

// dice returns the die of a play's first step, and that of the others.
func (s *State) dice(m rules.Move) (first, rest uint) {
	if m&lowFirst != 0 {
		return uint(s.low), uint(s.high)
	}
	return uint(s.high), uint(s.low)
}

// Gain implements [rules.Gainer]. It counts the pips that a play's hits cost the opponent, and the
// men that it bears off.
func (s *State) Gain(m rules.Move) int {
	if s.high == 0 {
		return 0
	}
	var after State
	after.Play(s, m)
	mover := s.Seat()
	return after.Pips(mover^1) - s.Pips(mover^1) + after.Men(mover, Off) - s.Men(mover, Off)
}
