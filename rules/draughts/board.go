package draughts

import (
	"math/bits"
	"strconv"
)

// A geometry is where a board lies on the grid that the package comment describes.
type geometry struct {
	board    uint64
	crowning [2]uint64 // by colour, as are the rest
	// lastButOne is the row before the crowning row.
	lastButOne [2]uint64
	home       [2]uint64
	// turnShift brings a reversed bitboard back onto the board.
	turnShift uint8

	size, indent int       // its columns, and those of the grid to its left
	numbers      [64]uint8 // by bit
	bits         [51]uint8 // by number
}

func newGeometry(size, indent int) geometry {
	g := geometry{size: size, indent: indent}
	rows := make([]uint64, size)
	number := uint8(0)
	for row := range size {
		for column := indent; column < indent+size; column++ {
			if (row+column)%2 == 1 {
				bit := (11*row + column) / 2
				number++
				g.numbers[bit], g.bits[number] = number, uint8(bit)
				rows[row] |= 1 << bit
			}
		}
		g.board |= rows[row]
	}
	g.crowning = [2]uint64{black: rows[size-1], white: rows[0]}
	g.lastButOne = [2]uint64{black: rows[size-2], white: rows[1]}
	for row := range size/2 - 1 {
		g.home[black] |= rows[row]
		g.home[white] |= rows[size-1-row]
	}
	g.turnShift = uint8(bits.LeadingZeros64(g.board))
	return g
}

func (g *geometry) turn(b uint64) uint64 { return bits.Reverse64(b) >> (g.turnShift & 63) }

func (g *geometry) squares() int { return g.size * g.size / 2 }

func (g *geometry) mostPieces() int { return bits.OnesCount64(g.home[black]) }

// Size is the number of rows and of columns: 8 or 10. The squares in play are numbered
// from 1 to half its square.
func (g Game) Size() int { return g.variant().size }

// Place gives a square's column and row, counted from 0 at the top left with Black at the top.
func (g Game) Place(square int) (column, row int) {
	v := g.variant()
	cell := 2*int(v.bits[square]) + 1
	return cell%11 - v.indent, cell / 11
}

// SquareName is how moves write a square: its number, or a name such as c3.
func (g Game) SquareName(square int) string {
	if !g.variant().algebraic {
		return strconv.Itoa(square)
	}
	column, row := g.Place(square)
	return string([]byte{'a' + byte(column), '8' - byte(row)})
}

// Board is the bitboard of all squares in play.
func (g Game) Board() uint64 { return g.variant().board }

// Turn gives a bitboard as it looks from the other side of the board.
func (g Game) Turn(b uint64) uint64 { return g.variant().turn(b) }

func bit(square int) uint64 { return 1 << (square & 63) }

func lowest(b uint64) int { return bits.TrailingZeros64(b) }

// directions are what a step adds to a square's bit. One that leaves the grid at the top
// or the bottom comes, modulo 64, to the ten bits that no board uses.
var directions = [4]int{-6, -5, 5, 6}

// slide adds to some squares the empty ones that lie in line with them in a direction,
// up to seven steps away, which is as far as a victim can be.
func slide(from, empty uint64, direction int) uint64 {
	from |= empty & bits.RotateLeft64(from, direction)
	empty &= bits.RotateLeft64(empty, direction)
	from |= empty & bits.RotateLeft64(from, 2*direction)
	empty &= bits.RotateLeft64(empty, 2*direction)
	return from | empty&bits.RotateLeft64(from, 4*direction)
}

// rays holds, by square and direction, the squares of the 10×10 board that lie that way.
var rays = func() (all [64][4]uint64) {
	board := newGeometry(10, 0).board
	for from := range all {
		for i, direction := range directions {
			for to := from + direction; board&bit(to) != 0; to += direction {
				all[from][i] |= bit(to)
			}
		}
	}
	return all
}()

// flights gives the squares that a flying king can move to.
func flights(from int, empty uint64) uint64 {
	r := &rays[from&63]
	above := func(ray uint64) uint64 { return ray & (^uint64(0) << (bits.Len64(ray&^empty) & 63)) }
	below := func(ray uint64) uint64 { return ray & empty & (ray&^empty - 1) }
	return above(r[0]) | above(r[1]) | below(r[2]) | below(r[3])
}
