package backgammon

import "math/bits"

// Sets of places. Place p is bit p.
const (
	onBar  = 1 << Bar
	points = onBar - 2
	home   = 1<<7 - 2
)

// A side counts one player's men on every place at once. Each word has one binary digit of all
// the counts, so that the places with at least so many men are a few logical operations away.
type side struct{ ones, twos, fours, eights uint32 }

// add puts a man on each of a set of places.
func (s side) add(places uint32) side {
	twos := s.ones & places
	fours := s.twos & twos
	return side{s.ones ^ places, s.twos ^ twos, s.fours ^ fours, s.eights ^ s.fours&fours}
}

// remove takes a man from each of a set of places.
func (s side) remove(places uint32) side {
	twos := places &^ s.ones
	fours := twos &^ s.twos
	return side{s.ones ^ places, s.twos ^ twos, s.fours ^ fours, s.eights ^ fours&^s.fours}
}

// step moves a man by a die.
func (s side) step(from, die uint) side {
	return s.remove(1 << (from & 31)).add(1 << (landing(from, die) & 31))
}

func landing(from, die uint) uint { return from - min(from, die) }

// occupied is the places in play that have a man, and made those that have two or more.
func (s side) occupied() uint32 { return (s.ones | s.twos | s.fours | s.eights) &^ (1 << Off) }
func (s side) made() uint32     { return (s.twos | s.fours | s.eights) & points }
func (s side) blots() uint32    { return s.ones & points &^ s.made() }

func (s side) count(place int) int {
	return int(s.ones>>place&1 | s.twos>>place&1<<1 | s.fours>>place&1<<2 | s.eights>>place&1<<3)
}

// total counts the men on a set of places.
func (s side) total(places uint32) int {
	return bits.OnesCount32(s.ones&places) + 2*bits.OnesCount32(s.twos&places) + 4*bits.OnesCount32(s.fours&places) + 8*bits.OnesCount32(s.eights&places)
}

// pips adds up the places of all the men. Each set has the places whose number has one bit set.
func (s side) pips() int {
	return s.total(0xaaaaaaaa) + 2*s.total(0xcccccccc) + 4*s.total(0xf0f0f0f0) + 8*s.total(0xff00ff00) + 16*s.total(0xffff0000)
}

// sources is the places from which a die can be played, given the points that are open.
func (s side) sources(open uint32, die uint) uint32 {
	occupied := s.occupied()
	movable := open << (die & 7)
	switch {
	case occupied >= onBar:
		return movable & onBar
	case occupied > home:
		return movable & occupied
	case occupied >= 1<<(die&7):
		return (movable | 1<<(die&7)) & occupied
	}
	return 1 << bits.Len32(occupied) >> 1
}

// Facing turns a set of places into the other side's numbers. Place p is bit p.
func Facing(places uint32) uint32 { return bits.Reverse32(places) >> (31 - Bar) }

func highest(places uint32) uint { return uint(bits.Len32(places)-1) & 31 }
