package kit

import (
	"unsafe"

	"github.com/kingmaker/kingmaker/internal/sys/seed"
	"github.com/kingmaker/kingmaker/rules"
)

// state is a Position as a [rules.State], whose methods a game's functions do not see.
type state Position

// repetitionWindow is how many plies back a repetition is looked for.
const repetitionWindow = 100

// PositionOf returns the position that a state of a game on the kit is, for a bot or an encoder of your own.
func PositionOf(s rules.State) *Position {
	if plain, ok := s.(*state); ok {
		return (*Position)(plain)
	}
	return (*Position)(&s.(*diceState).state)
}

func (s *state) Seat() int       { return int(s.mover) }
func (s *state) Over() bool      { return s.over }
func (s *state) Reversible() int { return int(s.reversible) }
func (s *state) Cyclic()         {}
func (s *state) Hash() uint64    { return s.hash ^ seed.Mix(turnKeys+uint64(s.turn())) }

const rollingBit = 1 << seatBits

// turn says who moves, and whether by rolling.
func (h *head) turn() byte {
	if h.rolling {
		return h.mover | rollingBit
	}
	return h.mover
}

func (s *state) CopyFrom(other rules.State) { (*Position)(s).copyFrom(PositionOf(other)) }

func (p *Position) copyFrom(other *Position) {
	p.head = other.head
	copy(p.planes, other.planes)
	copy(p.pieces, other.pieces)
	if len(p.numbers) > 0 {
		copy(p.numbers, other.numbers)
	}
}

func (s *state) AppendMoves(buf []rules.Move) []rules.Move {
	if s.over {
		return buf
	}
	if s.rolling {
		return (*Position)(s).appendRolls(buf)
	}
	// The game gets an empty list, so that it can tell by the length whether it has found a move.
	moves := recast[rules.Move](s.game.Moves((*Position)(s), recast[Move](buf[len(buf):])))
	if len(buf) == 0 && unsafe.SliceData(moves) == unsafe.SliceData(buf) {
		return moves
	}
	return append(buf, moves...)
}

// recast gives a list of moves another type, without copying it.
func recast[To, From ~uint32](moves []From) []To { return *(*[]To)(unsafe.Pointer(&moves)) }

func (s *state) Play(from rules.State, m rules.Move) {
	p := (*Position)(s)
	if from := PositionOf(from); from != p {
		p.copyFrom(from)
	}
	p.apply(Move(m))
	p.judge()
}

func (p *Position) apply(m Move) {
	p.next, p.rolling, p.writable = uint8(p.Opponent()), false, true
	p.game.Play(p, m)
	p.mover, p.writable = p.next, false
	if p.game.Repetition && p.reversible < repetitionWindow {
		p.reversible++
	}
}

func (p *Position) judge() {
	p.judging = true
	p.over = p.game.End(p, false).ended()
	p.judging = false
}

func (s *state) Outcome() rules.Outcome {
	p := (*Position)(s)
	if result := p.result(); result.ended() {
		return result.outcome(s.game.seats)
	}
	return rules.Draw(s.game.seats, "unfinished")
}

// result asks End about a position that may have no move.
func (p *Position) result() Result {
	if p.over || !p.stuck() {
		return p.game.End(p, false)
	}
	return p.game.End(p, true)
}

func (p *Position) stuck() bool {
	scratch := p.game.scratch.Get().(*scratch)
	defer p.game.scratch.Put(scratch)
	scratch.moves = (*state)(p).AppendMoves(scratch.moves[:0])
	return len(scratch.moves) == 0
}

// Each key of a hash is mixed from a number of its own.
const (
	pieceKeys = (iota + 1) << 40
	numberKeys
	turnKeys
)

func numberKey(index int, value uint16) uint64 {
	return seed.Mix(numberKeys + uint64(index)<<16 + uint64(value))
}
