package chinesecheckers

import (
	"iter"
	"math/bits"
	"strconv"

	"github.com/kingmaker/kingmaker/internal/sys/seed"
	"github.com/kingmaker/kingmaker/rules"
)

// Holes is the number of holes in the board.
const Holes = 121

// A Hole is numbered from 0 at the bottom tip, row by row and from the left, so
// that corner 0 is the first ten and corner 3 the last ten.
type Hole uint8

// String is the hole's name, such as "e5".
func (h Hole) String() string { return holeNames[h] }

var holeNames = func() (names [Holes]string) {
	var counts [Holes]int // by row
	for h := range Hole(Holes) {
		row, _ := h.Grid()
		counts[row]++
		names[h] = string(rune('a'+row)) + strconv.Itoa(counts[row])
	}
	return names
}()

// Grid places the hole in rows 0–16 from the bottom and columns 0–24 from the
// left. Neighbours in a row are two columns apart.
func (h Hole) Grid() (row, column int) {
	p := star.points[h]
	return p.r + radius, 2*p.q + p.r + 3*radius/2
}

// Turn is where the hole goes when the board turns clockwise by some corners, from
// −6 to 6. The player at corner c sees hole h as h.Turn(-c).
func (h Hole) Turn(corners int) Hole { return star.turned[corners+Corners][h] }

// Distance counts the steps to the top tip, the far end of corner 0's goal.
func (h Hole) Distance() int { return int(star.distance[h]) }

// A point has axial coordinates about the centre: q runs right, r up and right.
type point struct{ q, r int }

const radius = 8 // from the centre to a tip

var directions = [6]point{{0, 1}, {-1, 1}, {1, 0}, {-1, 0}, {1, -1}, {0, -1}}

// onBoard reports whether p is in either of the star's two large triangles.
func (p point) onBoard() bool {
	return min(p.q, p.r, -p.q-p.r) >= -radius/2 || max(p.q, p.r, -p.q-p.r) <= radius/2
}

func (p point) clockwise() point { return point{p.q + p.r, -p.q} }

// A hop changes q and r by even numbers, so a chain of them stays within one of
// four lattices. A bitboard gives each lattice a word, with rows of eight bits,
// and a whole chain is then found by shifting that one word.
type bitboard [4]uint64

// A cell is a bit of a bitboard: 64 × its lattice + its place in the word.
type cell uint8

// offBoard is a cell that is no hole.
const offBoard cell = 0

func (p point) cell() cell { return cell(64*(p.q&1+p.r&1*2) + 32 + p.q>>1 + p.r>>1*8) }

func (b *bitboard) flip(c cell)       { b[c/64] ^= 1 << (c % 64) }
func (b *bitboard) bit(c cell) uint64 { return b[c/64] >> (c % 64) & 1 }

// geometry holds the tables of the board. Those by hole have room for every byte,
// which spares their bounds checks.
type geometry struct {
	points   [Holes]point
	cells    [256]cell
	holes    [256]Hole // by cell
	all      bitboard
	turned   [2*Corners + 1][256]Hole
	distance [256]uint8
	steps    [256][len(directions)]step
	cornerOf [256]uint8 // Corners for a hole in the central hexagon
	corners  [Corners]bitboard
	keys     [rules.MaxSeats][256]uint64 // of a seat's man on a hole
	// cellDistance is [Hole.Distance] as the player at each corner sees it.
	cellDistance [Corners][256]uint8
}

type step struct {
	to   cell
	move uint16
}

var star = newGeometry()

func newGeometry() (g geometry) {
	count := Hole(0)
	for r := -radius; r <= radius; r++ {
		for q := -radius; q <= radius; q++ {
			if p := (point{q, r}); p.onBoard() {
				g.points[count], g.cells[count], g.holes[p.cell()] = p, p.cell(), count
				g.all.flip(p.cell())
				count++
			}
		}
	}
	for h := range Hole(Holes) {
		g.describe(h)
	}
	for corner := range Corners {
		for _, h := range g.turned[corner][:Men] {
			g.cornerOf[h] = uint8(corner)
			g.corners[corner].flip(g.cells[h])
		}
		for seen, h := range g.turned[corner][:Holes] {
			g.cellDistance[corner][g.cells[h]] = g.distance[seen]
		}
	}
	return g
}

func (g *geometry) describe(h Hole) {
	p, tip := g.points[h], g.points[Holes-1]
	q, r := tip.q-p.q, tip.r-p.r
	g.distance[h], g.cornerOf[h] = uint8(max(q, -q, r, q+r)), Corners
	for i, d := range directions {
		g.steps[h][i] = step{to: offBoard}
		if to := (point{p.q + d.q, p.r + d.r}); to.onBoard() {
			g.steps[h][i] = step{to.cell(), uint16(newMove(h, g.holes[to.cell()]))}
		}
	}
	for turn := range g.turned {
		g.turned[turn][h], p = g.holes[p.cell()], p.clockwise()
	}
	for seat := range g.keys {
		g.keys[seat][h] = seed.Derive(uint64(seat), uint64(h))
	}
}

// An Army is a set of holes: hole h is bit h%64 of word h/64.
type Army [2]uint64

// Has reports whether the army has a man on h.
func (a Army) Has(h Hole) bool { return a[h/64%2]>>(h%64)&1 != 0 }

// All yields the army's holes in rising order.
func (a Army) All() iter.Seq[Hole] {
	return func(yield func(Hole) bool) {
		for w, word := range a {
			for ; word != 0; word &= word - 1 {
				if !yield(Hole(64*w + bits.TrailingZeros64(word))) {
					return
				}
			}
		}
	}
}

func (a *Army) flip(h Hole) { a[h/64%2] ^= 1 << (h % 64) }
