package endgame

import "math/bits"

// A position is seen from its mover. Its bitboards are those of the game's own package.
type position struct{ men, kings, enemyMen, enemyKings uint64 }

// An index gives each position of one board its place among the values.
type index struct {
	// rows are the board's, from the mover's back row to its crowning row.
	rows []uint64
	// menSquares are where the mover's men can stand: all but the crowning row.
	board, menSquares, enemyMenSquares uint64
	turnShift                          uint8
	// sections holds every material's by its key, and sizes the bytes of all that have up
	// to so many pieces.
	sections [most * most * most * most]section
	sizes    [most + 1]int
}

func (x *index) turn(b uint64) uint64 { return bits.Reverse64(b) >> (x.turnShift & 63) }

// turned is the same board with the other side to move.
func (x *index) turned(p position) position {
	return position{x.turn(p.enemyMen), x.turn(p.enemyKings), x.turn(p.men), x.turn(p.kings)}
}

// A material counts each kind of piece.
type material struct{ men, kings, enemyMen, enemyKings int }

func (p position) material() material {
	return material{bits.OnesCount64(p.men), bits.OnesCount64(p.kings), bits.OnesCount64(p.enemyMen), bits.OnesCount64(p.enemyKings)}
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

// lay readies the index for a board of some rows.
func (x *index) lay(rows []uint64) {
	for _, row := range rows {
		x.board |= row
	}
	x.rows, x.turnShift = rows, uint8(bits.LeadingZeros64(x.board))
	x.menSquares, x.enemyMenSquares = x.board&^rows[len(rows)-1], x.board&^rows[0]
	squares, menSquares, start := bits.OnesCount64(x.board), bits.OnesCount64(x.menSquares), 0
	for pieces := fewest; pieces <= most; pieces++ {
		for men := range pieces + 1 {
			for _, m := range materials(pieces, men) {
				s := section{start: start, enemyMenWays: choose(menSquares, m.enemyMen), enemyKings: choose(squares-men-m.kings, m.enemyKings)}
				s.block = choose(squares-men, m.kings) * s.enemyKings
				x.sections[m.key()] = s
				start += choose(menSquares, m.men) * s.enemyMenWays * s.block
			}
		}
		x.sizes[pieces] = start
	}
}

// place is that of a position's value.
func (x *index) place(p position) int {
	s := &x.sections[p.material().key()]
	return x.blockOf(s, p) + x.within(s, p)
}

func (x *index) blockOf(s *section, p position) int {
	return s.start + (rank(p.men, x.menSquares)*s.enemyMenWays+rank(p.enemyMen, x.enemyMenSquares))*s.block
}

func (x *index) within(s *section, p position) int {
	free := x.board &^ (p.men | p.enemyMen)
	return rank(p.kings, free)*s.enemyKings + rank(p.enemyKings, free&^p.kings)
}

// positions counts those of up to so many pieces.
func (x *index) positions(pieces int) (count int) {
	if pieces < fewest {
		return 0
	}
	backRow, menSquares := bits.OnesCount64(x.rows[0]), bits.OnesCount64(x.menSquares)
	for men := range pieces + 1 {
		for _, m := range materials(pieces, men) {
			for home := range m.men + 1 { // on the back row, where they displace no enemy man
				away := m.men - home
				count += choose(backRow, home) * choose(menSquares-backRow, away) * choose(menSquares-away, m.enemyMen) * x.sections[m.key()].block
			}
		}
	}
	return count + x.positions(pieces-1)
}

// rank counts the lower bitboards that have as many of the free squares as set.
func rank(set, free uint64) (count int) {
	for k := 1; set != 0; k, set = k+1, set&(set-1) {
		count += choose(bits.OnesCount64((set&-set-1)&free), k)
	}
	return count
}

// appendSets appends, in the order of their ranks, base with each choice of k free squares.
func appendSets(buf []uint64, base, free uint64, k int) []uint64 {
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
	for n := range 64 {
		table[0][n] = 1
		for k := 1; k < len(table) && n > 0; k++ {
			table[k][n] = table[k-1][n-1] + table[k][n-1]
		}
	}
	return table
}()
