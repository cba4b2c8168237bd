package chinesecheckers

import (
	"math/bits"
	"slices"

	"github.com/kingmaker/kingmaker/rules"
)

// Pass is the move of a player who has no other. Any other move holds its origin
// in bits 0–6 and its destination in bits 7–13.
const Pass rules.Move = 1<<14 - 1

// maxMoves allows each man six steps, and a hop to every other hole of the largest
// lattice.
const maxMoves = Men * (6 + 36)

func newMove(from, to Hole) rules.Move { return rules.Move(from) | rules.Move(to)<<7 }

// Ends gives the origin and destination of a move other than [Pass].
func Ends(m rules.Move) (from, to Hole) { return Hole(m & 127), Hole(m >> 7 & 127) }

// AppendMoves implements [rules.State]. The mover's rear men come first.
func (s *State) AppendMoves(buf []rules.Move) []rules.Move {
	if s.Over() {
		return buf
	}
	buf = slices.Grow(buf, maxMoves)
	list, count := (*[maxMoves]rules.Move)(buf[len(buf):len(buf)+maxMoves]), 0
	var empty bitboard
	for lattice := range empty {
		empty[lattice] = star.all[lattice] &^ s.occupied[lattice]
	}
	onBoard := &star.turned[s.game.Corner(int(s.seat))]
	for seen := range s.men[s.seat].All() {
		from := onBoard[seen]
		// Every step is written, and kept only if legal: a branch would often be
		// mispredicted.
		for _, step := range &star.steps[from] {
			list[count] = rules.Move(step.move)
			count += int(empty.bit(step.to))
		}
		start := star.cells[from]
		for ends := s.hurdles(start/64).landings(start, empty[start/64]); ends != 0; ends &= ends - 1 {
			list[count] = newMove(from, star.holes[start&^63|cell(bits.TrailingZeros64(ends))])
			count++
		}
	}
	if count == 0 {
		return append(buf, Pass)
	}
	return buf[:len(buf)+count]
}

// hurdles says which hops within one lattice have a man to hop over. Each of the
// three axes has a word, in which a hop is the bit of its lower end.
type hurdles struct{ right, upRight, upLeft uint64 }

func (s *State) hurdles(lattice cell) hurdles {
	oddQ, oddR := int(lattice&1), int(lattice>>1&1)
	return hurdles{
		right:   bits.RotateLeft64(s.occupied[lattice&3^1], -oddQ),
		upRight: bits.RotateLeft64(s.occupied[lattice&3^2], -8*oddR),
		upLeft:  bits.RotateLeft64(s.occupied[lattice&3^3], 1-oddQ-8*oddR),
	}
}

// hop gives the cells that are one hop from any of some, empty or not.
func (h hurdles) hop(from uint64) uint64 {
	return from&h.right<<1 | from&h.upRight<<8 | from&h.upLeft<<7 |
		from>>1&h.right | from>>8&h.upRight | from>>7&h.upLeft
}

// landings gives the cells of start's lattice that a chain of hops can reach.
func (h hurdles) landings(start cell, empty uint64) uint64 {
	unreached := empty
	for front := h.hop(1<<(start%64)) & empty; front != 0; front = h.hop(front) & unreached {
		unreached ^= front
	}
	return empty ^ unreached
}

// path lists the holes that a legal move other than Pass visits, both ends included,
// by a shortest way.
func (s *State) path(m rules.Move) []Hole {
	from, to := Ends(m)
	start, end := star.cells[from], star.cells[to]
	lattice := start / 64
	if end/64 != lattice {
		return []Hole{from, to}
	}
	// Waves spread from the destination, and the path then runs down them.
	hurdles, unreached := s.hurdles(lattice), star.all[lattice]&^s.occupied[lattice]
	here := uint64(1) << (start % 64)
	var waves []uint64
	for front := uint64(1) << (end % 64); front != 0; front = hurdles.hop(front) & unreached {
		waves, unreached = append(waves, front), unreached&^front
		if hurdles.hop(here)&front != 0 {
			break
		}
	}
	path := []Hole{from}
	for _, wave := range slices.Backward(waves) {
		next := cell(bits.TrailingZeros64(hurdles.hop(here) & wave))
		path, here = append(path, star.holes[64*lattice+next]), 1<<next
	}
	return path
}

// canHop reports whether one hop leads between two holes, whatever stands on them.
func (s *State) canHop(from, to Hole) bool {
	start, end := star.cells[from], star.cells[to]
	return start/64 == end/64 && s.hurdles(start/64).hop(1<<(start%64))>>(end%64)&1 != 0
}

// A Reach says how far one man is from the tip of its goal, and how much of that its best
// chain of hops would gain.
type Reach struct{ Distance, Gain int }

// Reaches fills in the reach of each man of a seat, whoever is to move, rear men first.
func (s *State) Reaches(seat int, reaches *[Men]Reach) {
	corner := s.game.Corner(seat)
	onBoard, distances := &star.turned[corner], &star.cellDistance[corner]
	var hurdles [4]hurdles
	for lattice := range hurdles {
		hurdles[lattice] = s.hurdles(cell(lattice))
	}
	man := 0
	for seen := range s.men[seat].All() {
		start := star.cells[onBoard[seen]]
		lattice, distance := start/64, int(distances[start])
		nearest := distance
		for ends := hurdles[lattice].landings(start, star.all[lattice]&^s.occupied[lattice]); ends != 0; ends &= ends - 1 {
			nearest = min(nearest, int(distances[start&^63|cell(bits.TrailingZeros64(ends))]))
		}
		reaches[man] = Reach{distance, distance - nearest}
		man++
	}
}
