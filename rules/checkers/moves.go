package checkers

import (
	"iter"
	"math/bits"

	"github.com/kingmaker/kingmaker/rules"
)

// A move packs, from the low bits up: the start square (5 bits), the end square
// (5), the number of captures (4) and the direction of each hop (2 each). A piece
// can reach only nine squares to capture on, so the longest move just fits.
// Square n is packed as n−1, and is bit n−1 of a bitboard.
const (
	toShift        = 5
	capturesShift  = 10
	directionShift = 14
)

func origin(m rules.Move) int      { return int(m & 31) }
func destination(m rules.Move) int { return int(m >> toShift & 31) }
func captures(m rules.Move) int    { return int(m >> capturesShift & 15) }

// A Hop is a step, or one jump of a capture.
type Hop struct {
	From, To  int // square numbers, 1–32
	Direction int // with Black at the top: 0 down-left, 1 down-right, 2 up-right, 3 up-left
}

// Hops yields the hops of a legal move.
func Hops(m rules.Move) iter.Seq[Hop] {
	return func(yield func(Hop) bool) {
		square, directions := origin(m), int(m>>directionShift)
		for range captures(m) - 1 {
			next := bits.TrailingZeros32(landings[square][directions&3])
			if !yield(Hop{square + 1, next + 1, directions & 3}) {
				return
			}
			square, directions = next, directions>>2
		}
		yield(Hop{square + 1, destination(m) + 1, directions})
	}
}

// movers returns the mover's pieces that may go down the board, and up it.
func (s *State) movers() (down, up uint32) {
	own := s.pieces[s.seat&1]
	if s.seat == Black {
		return own, own & s.kings
	}
	return own & s.kings, own
}

func (s *State) empty() uint32 { return ^(s.pieces[Black] | s.pieces[White]) }

// jumpers returns the mover's pieces that can capture. A jump in one direction
// always spans the same number of squares, which saves the second shift.
func (s *State) jumpers() uint32 {
	down, up := s.movers()
	empty, enemy := s.empty(), s.pieces[s.seat&1^1]
	const notLeft, notRight = 0xeeeeeeee, 0x77777777
	return down&(toUpRight(enemy)&notLeft&(empty>>7)|toUpLeft(enemy)&notRight&(empty>>9)) |
		up&(toDownLeft(enemy)&notRight&(empty<<7)|toDownRight(enemy)&notLeft&(empty<<9))
}

func (s *State) canStep() bool {
	down, up := s.movers()
	return (toDownLeft(down)|toDownRight(down)|toUpRight(up)|toUpLeft(up))&s.empty() != 0
}

// AppendMoves implements [rules.State].
func (s *State) AppendMoves(buf []rules.Move) []rules.Move {
	if jumpers := s.jumpers(); jumpers != 0 {
		return s.appendCaptures(buf, jumpers)
	}
	down, up := s.movers()
	empty := s.empty()
	buf = appendSteps(buf, down&toUpRight(empty), downLeft)
	buf = appendSteps(buf, down&toUpLeft(empty), downRight)
	buf = appendSteps(buf, up&toDownLeft(empty), upRight)
	return appendSteps(buf, up&toDownRight(empty), upLeft)
}

// steps holds every move without a capture, by direction and start square.
var steps = func() (moves [4][32]rules.Move) {
	for direction := range moves {
		for from := range 32 {
			to := bits.TrailingZeros32(neighbours[from][direction])
			moves[direction][from] = rules.Move(from | to<<toShift | direction<<directionShift)
		}
	}
	return moves
}()

func appendSteps(buf []rules.Move, from uint32, direction int) []rules.Move {
	for ; from != 0; from &= from - 1 {
		buf = append(buf, steps[direction][bits.TrailingZeros32(from)&31])
	}
	return buf
}

// A jumper is a piece in the middle of a capture. A man that lands on the last
// row has no forward jump left, which is how crowning ends the move.
type jumper struct {
	empty       uint32 // includes its start square, to which a king may return
	first, last int    // the directions that it may take
}

func (s *State) appendCaptures(buf []rules.Move, jumpers uint32) []rules.Move {
	for ; jumpers != 0; jumpers &= jumpers - 1 {
		from := bits.TrailingZeros32(jumpers)
		j := jumper{empty: s.empty() | 1<<from, first: downLeft, last: upLeft}
		if s.kings>>from&1 == 0 {
			j.first = 2 * int(s.seat)
			j.last = j.first + 1
		}
		buf = j.extend(buf, rules.Move(from), from, s.pieces[s.seat&1^1])
	}
	return buf
}

// extend appends every way to finish the capture m, which has reached square.
func (j *jumper) extend(buf []rules.Move, m rules.Move, square int, enemy uint32) []rules.Move {
	before := len(buf)
	for direction := j.first; direction <= j.last; direction++ {
		over, landing := neighbours[square&31][direction&3], landings[square&31][direction&3]
		if over&enemy != 0 && landing&j.empty != 0 {
			longer := m | rules.Move(direction)<<(directionShift+2*captures(m))
			buf = j.extend(buf, longer+1<<capturesShift, bits.TrailingZeros32(landing), enemy&^over)
		}
	}
	if len(buf) == before {
		buf = append(buf, m|rules.Move(square)<<toShift)
	}
	return buf
}

// taken returns the squares that a move jumps over.
func taken(m rules.Move) (squares uint32) {
	square, directions := origin(m), m>>directionShift
	for range captures(m) {
		squares |= neighbours[square][directions&3]
		square = bits.TrailingZeros32(landings[square][directions&3]) & 31
		directions >>= 2
	}
	return squares
}
