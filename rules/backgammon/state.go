package backgammon

import (
	"encoding/binary"
	"errors"
	"fmt"
	"math/bits"

	"github.com/kingmaker/kingmaker/internal/impossible"
	"github.com/kingmaker/kingmaker/rules"
)

// A State implements [rules.State], [rules.Stochastic], [rules.Forcer] and [rules.Gainer].
type State struct {
	sides     [2]side
	pips      [2]uint16
	seat      uint8
	high, low uint8 // the dice, or 0 before the roll
	opening   bool  // the roll will decide who starts
}

// New makes the position in which mover is about to roll. men counts each seat's men on its own
// points and the bar. Those that are not there are off, whatever men says of that place.
func New(men [2][Bar + 1]int, mover int) (*State, error) {
	if mover != White && mover != Black {
		return nil, fmt.Errorf("there is no seat %d", mover)
	}
	s := &State{seat: uint8(mover)}
	for seat, counts := range men {
		counts[Off] = Men
		for place := Bar; place >= Off; place-- {
			if counts[place] < 0 || counts[place] > counts[Off] {
				return nil, impossible.Because("too-many-men", "{seat} has more than {limit} men", seatNames[seat], Men)
			}
			for range counts[place] {
				s.sides[seat] = s.sides[seat].add(1 << place)
			}
			counts[Off] -= counts[place]
		}
	}
	if err := s.complete(); err != nil {
		return nil, err
	}
	return s, nil
}

// complete counts the pips, and refuses an impossible state.
func (s *State) complete() error {
	for seat, men := range s.sides {
		if men.total(^uint32(0)) != Men || men.occupied() >= 2*onBar {
			return fmt.Errorf("%s does not have %d men", seatNames[seat], Men)
		}
		s.pips[seat] = uint16(men.pips())
	}
	white, black := s.sides[White], s.sides[Black]
	switch shared := white.occupied() & Facing(black.occupied()) & points; {
	case shared != 0:
		return fmt.Errorf("both sides have men on White's %d-point", highest(shared))
	case white.occupied()|black.occupied() == 0:
		return impossible.Because("both-won", "both sides have won")
	case white.occupied()&black.occupied()&onBar != 0 && white.made()&black.made()&home == home:
		return errors.New("both sides are on the bar against a closed board")
	case s.seat > Black || s.high > 6 || s.low > s.high || s.low == 0 && s.high != 0:
		return errors.New("there is no such mover or roll")
	case s.high != 0 && s.Over():
		return errors.New("the game is over, so there is no roll")
	case s.opening && *s != start():
		return errors.New("only the starting position has an opening roll")
	}
	return nil
}

// Men counts a seat's men on one of its own points, on the [Bar] or [Off].
func (s *State) Men(seat, place int) int { return s.sides[seat].count(place) }

// Counts gives all that [State.Men] tells of a seat: each word has one binary digit of the count
// of every place, and place p is bit p.
func (s *State) Counts(seat int) (ones, twos, fours, eights uint32) {
	men := s.sides[seat&1]
	return men.ones, men.twos, men.fours, men.eights
}

// Pips is how far a seat's men have still to go in all.
func (s *State) Pips(seat int) int { return int(s.pips[seat&1]) }

// Roll returns the dice that the mover has to play, or zeros before the roll.
func (s *State) Roll() (high, low int) { return int(s.high), int(s.low) }

// Opening reports whether the opening roll is still to come.
func (s *State) Opening() bool { return s.opening }

// Contact reports whether any men have still to pass each other.
func (s *State) Contact() bool {
	return bits.Len32(s.sides[White].occupied())+bits.Len32(s.sides[Black].occupied()) > Bar+2
}

func (s *State) own() side { return s.sides[s.seat&1] }

// open is the points on which the mover may land.
func (s *State) open() uint32 { return points &^ Facing(s.sides[s.seat&1^1].made()) }

// Seat implements [rules.State].
func (s *State) Seat() int { return int(s.seat) }

// Rolling implements [rules.Stochastic].
func (s *State) Rolling() bool { return s.high == 0 && !s.Over() }

// Forced implements [rules.Forcer]. A position is judged before the roll, and never with dice to play.
func (s *State) Forced() bool { return s.high != 0 }

// CopyFrom implements [rules.State].
func (s *State) CopyFrom(other rules.State) { *s = *other.(*State) }

// Over implements [rules.State].
func (s *State) Over() bool { return s.pips[White] == 0 || s.pips[Black] == 0 }

// Outcome implements [rules.State]. A game that is cut short is a draw.
func (s *State) Outcome() rules.Outcome {
	for seat, pips := range s.pips {
		if pips == 0 {
			return rules.Win(seat, "all men borne off")
		}
	}
	return rules.Draw(2, "")
}

// Reversible is 0, since repetition does not draw.
func (*State) Reversible() int { return 0 }

// Hash implements [rules.State].
func (s *State) Hash() uint64 {
	hash := uint64(s.turn()) | uint64(s.high)<<8 | uint64(s.low)<<16
	for _, men := range s.sides {
		hash = mix(mix(hash+0x9e3779b97f4a7c15) ^ uint64(men.ones) ^ uint64(men.twos)<<32)
		hash ^= uint64(men.fours) ^ uint64(men.eights)<<32
	}
	return mix(hash)
}

func mix(x uint64) uint64 {
	x = (x ^ x>>32) * 0xd6e8feb86659fd93
	x = (x ^ x>>32) * 0xd6e8feb86659fd93
	return x ^ x>>32
}

const (
	packedSize  = 2*16 + 3
	openingTurn = 2
)

// turn is the seat, or openingTurn.
func (s *State) turn() uint8 {
	if s.opening {
		return openingTurn
	}
	return s.seat
}

// AppendPacked implements [rules.State].
func (s *State) AppendPacked(buf []byte) []byte {
	for _, men := range s.sides {
		for _, word := range [...]uint32{men.ones, men.twos, men.fours, men.eights} {
			buf = binary.LittleEndian.AppendUint32(buf, word)
		}
	}
	return append(buf, s.turn(), s.high, s.low)
}

// Unpack implements [rules.State].
func (s *State) Unpack(packed []byte) error {
	if len(packed) != packedSize {
		return fmt.Errorf("a packed position has %d bytes, not %d", packedSize, len(packed))
	}
	word := func(i int) uint32 { return binary.LittleEndian.Uint32(packed[4*i:]) }
	*s = State{
		sides: [2]side{{word(0), word(1), word(2), word(3)}, {word(4), word(5), word(6), word(7)}},
		seat:  packed[32], high: packed[33], low: packed[34],
	}
	if s.seat == openingTurn {
		s.seat, s.opening = White, true
	}
	return s.complete()
}
