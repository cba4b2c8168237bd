// Package backgammon holds what backgammon has beyond its rules and its encoder.
package backgammon

import (
	"math/bits"

	"github.com/kingmaker/kingmaker/rules"
	"github.com/kingmaker/kingmaker/rules/backgammon"
)

// Everything is reckoned in tenths of a pip.
const (
	pip      = 10
	offValue = 4 * pip // a man that is off wastes no more of a roll
	// outsideCost is for each quarter of the board that a man has to cross before it is home.
	outsideCost = 1 * pip
	linkValue   = 2 * pip // for two points held side by side
	// A hit costs the pips that the man has come, and its side a part of the next turn.
	tempoCost, closedPointCost = 8 * pip, 3 * pip
)

// pointValues are for holding each point. The best are those that block, and the anchors facing them.
var pointValues = [backgammon.Bar]int{
	1: 10, 25, 45, 70, 90, 100, 65, 55, 35, 25, 20, 10, 25,
	18: 45, 20, 60, 55, 35, 20, 15,
}

// shots is how many of the 36 rolls hit from each distance, when nothing is in the way.
var shots = [13]int{0, 11, 12, 14, 15, 15, 17, 6, 6, 5, 3, 2, 3}

// Evaluate judges a position for its mover, who is about to roll: by the race, the points held and
// the blots exposed. About 100 is a lead of ten pips.
func Evaluate(state rules.State) int {
	s := state.(*backgammon.State)
	mover, other := s.Seat(), s.Seat()^1
	score := race(s, mover) - race(s, other)
	if s.Contact() {
		// The mover can still cover or move its blots.
		score += holding(s, mover) - holding(s, other) + exposure(s, other) - exposure(s, mover)/4
	}
	return score
}

func race(s *backgammon.State, seat int) int {
	score := offValue*s.Men(seat, backgammon.Off) - pip*s.Pips(seat)
	for place := 7; place <= backgammon.Bar; place++ {
		score -= outsideCost * ((place - 1) / 6) * s.Men(seat, place)
	}
	return score
}

// places returns where a seat has men, and where it has two or more. Place p is bit p.
func places(s *backgammon.State, seat int) (occupied, held uint32) {
	ones, twos, fours, eights := s.Counts(seat)
	held = (twos | fours | eights) &^ (1 << backgammon.Off)
	return (ones | held) &^ (1 << backgammon.Off), held &^ (1 << backgammon.Bar)
}

const home = 1<<7 - 2

// holding values the points that an opposing man has still to pass, and the opposing men on the bar.
func holding(s *backgammon.State, seat int) (score int) {
	_, held := places(s, seat)
	opposing, _ := places(s, seat^1)
	score = s.Men(seat^1, backgammon.Bar) * (tempoCost/2 + closedPointCost*bits.OnesCount32(held&home)/2)
	held &^= 1<<bits.TrailingZeros32(backgammon.Facing(opposing)) - 1
	score += linkValue * bits.OnesCount32(held&(held>>1)&(1<<11-1))
	for ; held != 0; held &= held - 1 {
		score += pointValues[bits.TrailingZeros32(held)]
	}
	return score
}

// exposure is what a seat can expect to lose by its blots.
func exposure(s *backgammon.State, seat int) (cost int) {
	occupied, held := places(s, seat)
	opposing, opposingHeld := places(s, seat^1)
	attackers := backgammon.Facing(opposing)
	for blots := occupied &^ held &^ (1 << backgammon.Bar); blots != 0; blots &= blots - 1 {
		point, misses := bits.TrailingZeros32(blots), 36
		for distance := 1; distance < len(shots) && distance <= point; distance++ {
			if attackers>>(point-distance)&1 != 0 {
				misses -= misses * shots[distance] / 36
			}
		}
		loss := pip*(backgammon.Bar-point) + tempoCost/2 + closedPointCost*bits.OnesCount32(opposingHeld&home)
		cost += (36 - misses) * loss / 36
	}
	return cost
}
