package draughts

import (
	"math/bits"

	"github.com/kingmaker/kingmaker/rules"
)

// A move packs, from the low bits up: the bit of its start square (6 bits), that of its
// end square (6), and a bit for each victim (20). So all routes of a move pack alike.
//
// A piece that jumps only its neighbours finds its victims on every other row and off the
// edge. That leaves four rows of four squares, and each square has a bit, in reading
// order. Where the piece may fly, each of the opponent's pieces has a bit instead, in
// reading order too. That is slower to read, and rarer.
const (
	toShift      = 6
	victimsShift = 12

	// fourRows are the squares that can be jumped, once the first has been shifted to bit 0.
	fourRows = 0xf | 0xf<<11 | 0xf<<22 | 0xf<<33
	twoPairs = 0xff | 0xff<<22
	// evenRows are the top row of the grid, and every other one below it.
	evenRows = 0x1f | 0x1f<<11 | 0x1f<<22 | 0x1f<<33 | 0x1f<<44
)

func origin(m rules.Move) int      { return int(m & 63) }
func destination(m rules.Move) int { return int(m >> toShift & 63) }
func captures(m rules.Move) int    { return bits.OnesCount32(uint32(m >> victimsShift)) }
func isCapture(m rules.Move) bool  { return m >= 1<<victimsShift }

// firstVictim is the lowest bit that a piece on a square could come to jump.
func firstVictim(from int) int { return 11 - 5*int(uint64(evenRows)>>(from&63)&1) }

// mayFly reports whether the piece on a square may take a victim at a distance.
func (s *State) mayFly(v *variant, from int) bool {
	return v.crownsInPassing || s.kings&bit(from) != 0 && v.kingsFly
}

func (s *State) packCapture(v *variant, from, to int, victims uint64) rules.Move {
	var packed uint64
	if s.mayFly(v, from) {
		for ; victims != 0; victims &= victims - 1 {
			packed |= bit(bits.OnesCount64(s.enemy & (victims&-victims - 1)))
		}
	} else {
		packed = victims >> (firstVictim(from) & 63)
		packed = (packed | packed>>7) & twoPairs
		packed = (packed | packed>>14) & 0xffff
	}
	return rules.Move(from|to<<toShift) | rules.Move(packed)<<victimsShift
}

// victims returns the squares that a move jumps over.
func (s *State) victims(v *variant, m rules.Move) (squares uint64) {
	packed := uint64(m >> victimsShift)
	if s.mayFly(v, origin(m)) {
		for rest := s.enemy; packed != 0; rest, packed = rest&(rest-1), packed>>1 {
			squares |= rest & -rest & -(packed & 1)
		}
		return squares
	}
	packed = (packed | packed<<14) & twoPairs
	return (packed | packed<<7) & fourRows << (firstVictim(origin(m)) & 63)
}

// Squares gives the bitboards of a legal move's start, end and victims, turned as those
// of [State.View] are.
func (s *State) Squares(m rules.Move) (from, to, victims uint64) {
	v := s.game.variant()
	from, to, victims = bit(origin(m)), bit(destination(m)), s.victims(v, m)
	if s.colour == black {
		return v.turn(from), v.turn(to), v.turn(victims)
	}
	return from, to, victims
}
