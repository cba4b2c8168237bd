package endgame

import (
	"math/bits"

	"github.com/kingmaker/kingmaker/rules/checkers"
)

// manSquares is how many squares a man can stand on: all but its crowning row.
const manSquares = 28

// A position is seen from its mover, who plays down the board as Black does. Its
// bitboards are those of package checkers.
type position struct{ men, kings, enemyMen, enemyKings uint32 }

func positionOf(s *checkers.State) position {
	var p position
	p.men, p.kings = s.Pieces(checkers.Black)
	p.enemyMen, p.enemyKings = s.Pieces(checkers.White)
	if s.Seat() == checkers.White {
		return p.turned()
	}
	return p
}

// turned is the same board with the other side to move.
func (p position) turned() position {
	return position{bits.Reverse32(p.enemyMen), bits.Reverse32(p.enemyKings), bits.Reverse32(p.men), bits.Reverse32(p.kings)}
}

// A material counts each kind of piece.
type material struct{ men, kings, enemyMen, enemyKings int }

func (p position) material() material {
	return material{bits.OnesCount32(p.men), bits.OnesCount32(p.kings), bits.OnesCount32(p.enemyMen), bits.OnesCount32(p.enemyKings)}
}

func (m material) turned() material { return material{m.enemyMen, m.enemyKings, m.men, m.kings} }

func (m material) key() int { return ((m.men*most+m.kings)*most+m.enemyMen)*most + m.enemyKings }

// materials lists those of exactly so many pieces and men, with both sides present.
func materials(pieces, men int) (list []material) {
	for own := range men + 1 {
		for kings := range pieces - men + 1 {
			if side := own + kings; side > 0 && side < pieces {
				list = append(list, material{own, kings, men - own, pieces - men - kings})
			}
		}
	}
	return list
}

// A section is where one material's values lie. It has a block for each placing of
// the men, so that the positions which kings' moves join are close together. Blocks
// in which two men share a square stay empty.
type section struct {
	start                           int
	enemyMenWays, block, enemyKings int // enemyKings counts their placings
}

// sections holds every material's by its key, and sizes the bytes of all that have up
// to so many pieces.
var sections, sizes = func() (all [most * most * most * most]section, sizes [most + 1]int) {
	start := 0
	for pieces := fewest; pieces <= most; pieces++ {
		for men := range pieces + 1 {
			for _, m := range materials(pieces, men) {
				s := section{start: start, enemyMenWays: choose(manSquares, m.enemyMen), enemyKings: choose(32-men-m.kings, m.enemyKings)}
				s.block = choose(32-men, m.kings) * s.enemyKings
				all[m.key()] = s
				start += choose(manSquares, m.men) * s.enemyMenWays * s.block
			}
		}
		sizes[pieces] = start
	}
	return all, sizes
}()

// index is the place of a position's value.
func (p position) index() int {
	s := &sections[p.material().key()]
	return s.blockOf(p) + s.within(p)
}

func (s *section) blockOf(p position) int {
	return s.start + (rank(p.men, 0)*s.enemyMenWays+rank(p.enemyMen>>(32-manSquares), 0))*s.block
}

func (s *section) within(p position) int {
	men := p.men | p.enemyMen
	return rank(p.kings, men)*s.enemyKings + rank(p.enemyKings, men|p.kings)
}

// rank counts the lower bitboards that have as many squares as set, none of them taken.
func rank(set, taken uint32) (count int) {
	for k := 1; set != 0; k, set = k+1, set&(set-1) {
		count += choose(bits.OnesCount32((set&-set-1)&^taken), k)
	}
	return count
}

// appendSets appends, in the order of their ranks, base with each choice of k free squares.
func appendSets(buf []uint32, base, free uint32, k int) []uint32 {
	if k == 0 {
		return append(buf, base)
	}
	for rest := free; rest != 0; rest &= rest - 1 {
		highest := rest & -rest
		buf = appendSets(buf, base|highest, free&(highest-1), k-1)
	}
	return buf
}

func choose(n, k int) int { return int(binomials[k&7][n&63]) }

var binomials = func() (table [8][64]int32) {
	for n := range 33 {
		table[0][n] = 1
		for k := 1; k < len(table) && n > 0; k++ {
			table[k][n] = table[k-1][n-1] + table[k][n-1]
		}
	}
	return table
}()
