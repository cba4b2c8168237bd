package yali

import (
	"encoding/binary"
	"errors"
	"fmt"

	"github.com/kingmaker/kingmaker/rules"
)

const (
	sidewaysLimit = 3 // sideways moves in a row
	passLimit     = 2 // passes since a forward move that draw the game
	packedSize    = 20
)

var errNotPacked = errors.New("the bytes are no packed YALi position")

// State implements [rules.State], [rules.Gainer], [rules.Forcer] and [rules.Staller]. Its
// zero value is no position, and is only to be overwritten by Play or CopyFrom.
type State struct {
	sides    [2]uint64 // by seat, each in its own places
	tilt     int16     // follows from sides
	seat     uint8
	sideways uint8
	passes   uint8
	bonus    bool
	advanced bool
}

// Marbles returns a seat's marbles as that seat counts the holes: bit 4·row +
// column for the board, and bit 48 + row for the lane.
func (s *State) Marbles(seat int) uint64 { return s.sides[seat] }

// At reports whose marble is in a hole, if there is one.
func (s *State) At(h Hole) (seat int, filled bool) {
	for seat, side := range s.sides {
		if side&h.bit(seat) != 0 {
			return seat, true
		}
	}
	return 0, false
}

// Tilt is Silver's sum of row numbers less Gold's. Above 0 Gold's end is down,
// and below 0 Silver's.
func (s *State) Tilt() int { return int(s.tilt) }

// Bonus reports whether the mover is to move an edge marble.
func (s *State) Bonus() bool { return s.bonus }

// Sideways counts the sideways moves that the mover has just made, up to three.
func (s *State) Sideways() int { return int(s.sideways) }

// Passes counts the passes since the last forward move. The second draws.
func (s *State) Passes() int { return int(s.passes) }

// Seat implements [rules.State].
func (s *State) Seat() int { return int(s.seat) }

// CopyFrom implements [rules.State].
func (s *State) CopyFrom(other rules.State) { *s = *other.(*State) }

// Play implements [rules.State].
func (s *State) Play(before rules.State, m rules.Move) {
	*s = *before.(*State)
	if m == Pass {
		s.seat, s.sideways, s.passes = s.seat^1, 0, s.passes+1
		return
	}
	from, to := Ends(m)
	side := s.sides[s.seat&1] ^ (1<<from | 1<<to)
	s.sides[s.seat&1] = side
	rise := rowOf(to) - rowOf(from)
	if rise == 0 {
		s.sideways++
		return
	}
	s.tilt += int16(rise) * s.sign()
	s.sideways, s.passes = 0, 0
	s.bonus = s.earnsBonus(m) && hasEdgeMove(side) && !arrived(side)
	if !s.bonus && s.moverIsUp() {
		s.seat ^= 1
	}
}

// sign turns the tilt into the mover's sum less the opponent's, and back.
func (s *State) sign() int16 { return 1 - 2*int16(s.seat) }

func (s *State) moverIsUp() bool { return s.tilt*s.sign() > 0 }

func (s *State) earnsBonus(m rules.Move) bool {
	if s.advanced {
		return JumpsOpponent(m)
	}
	from, to := Ends(m)
	return farRow>>to&^(farRow>>from)&1 != 0
}

func arrived(side uint64) bool { return side&goalRows == goalRows }

// Over implements [rules.State].
func (s *State) Over() bool {
	return arrived(s.sides[Silver]) || arrived(s.sides[Gold]) || s.passes >= passLimit
}

// Outcome implements [rules.State]. A game that is cut short is drawn.
func (s *State) Outcome() rules.Outcome {
	for seat, side := range s.sides {
		if arrived(side) {
			return rules.Win(seat, "all marbles across")
		}
	}
	if s.passes >= passLimit {
		return rules.Draw(2, "two passes")
	}
	return rules.Draw(2, "unfinished")
}

// Hash implements [rules.State]. It includes the counters, which decide what may
// follow in a game with no rule of repetition.
func (s *State) Hash() uint64 {
	h := (s.sides[Silver] | uint64(s.sideways<<2|s.passes)<<places) * 0x9e3779b97f4a7c15
	h = (h ^ h>>32) * 0xd6e8feb86659fd93
	gold := (s.sides[Gold] | uint64(s.seat<<1|bit(s.bonus))<<places) * 0xc2b2ae3d27d4eb4f
	h = (h ^ h>>32 + (gold ^ gold>>32)) * 0xd6e8feb86659fd93
	return h ^ h>>32
}

func bit(set bool) uint8 {
	if set {
		return 1
	}
	return 0
}

// Reversible implements [rules.State]. Repetition does not draw.
func (s *State) Reversible() int { return 0 }

// Forced implements [rules.Forcer]: the mover must take a bonus, or pass.
func (s *State) Forced() bool { return s.bonus || s.blocked() }

// Gain implements [rules.Gainer]: 100 for winning, 1 for earning a bonus, for the
// bonus itself the rows that it covers, and −1 for going sideways. A plain advance
// gains nothing, since the tilt lets the opponent advance as far.
func (s *State) Gain(m rules.Move) int {
	from, to := Ends(m)
	side := s.sides[s.seat&1]
	switch {
	case from >= firstLanePlace:
		return from - to
	case arrived(side ^ (1<<from | 1<<to)):
		return 100
	case from/Columns == to/Columns:
		return -1
	}
	return int(bit(s.earnsBonus(m) && hasEdgeMove(side)))
}

// Stalls implements [rules.Staller]: a sideways move keeps the turn, and goes nowhere.
func (s *State) Stalls(m rules.Move) bool { return s.Gain(m) < 0 }

// AppendPacked implements [rules.State]: Silver's and Gold's [State.Marbles],
// little-endian, then a byte each for the mover, the bonus, the sideways moves and
// the passes.
func (s *State) AppendPacked(buf []byte) []byte {
	buf = binary.LittleEndian.AppendUint64(buf, s.sides[Silver])
	buf = binary.LittleEndian.AppendUint64(buf, s.sides[Gold])
	return append(buf, s.seat, bit(s.bonus), s.sideways, s.passes)
}

// Unpack implements [rules.State]. The receiver keeps its set of rules.
func (s *State) Unpack(packed []byte) error {
	if len(packed) != packedSize {
		return fmt.Errorf("a packed YALi position has %d bytes, not %d", packedSize, len(packed))
	}
	read := State{
		sides: [2]uint64{binary.LittleEndian.Uint64(packed), binary.LittleEndian.Uint64(packed[8:])},
		seat:  packed[16], bonus: packed[17] != 0, sideways: packed[18], passes: packed[19], advanced: s.advanced,
	}
	if (read.sides[Silver]|read.sides[Gold])>>places != 0 || read.seat > Gold || packed[17] > 1 {
		return errNotPacked
	}
	if err := read.complete(); err != nil {
		return fmt.Errorf("%w: %w", errNotPacked, err)
	}
	*s = read
	return nil
}
