package connectfour

import (
	"encoding/binary"
	"errors"
	"math/bits"

	"github.com/kingmaker/kingmaker/rules"
)

// A bitboard has bit 7·column + row. The spare seventh bit of each column stays
// empty, so that no line of four wraps round.
const (
	columns, rows        = 7, 6
	bottom        uint64 = 0x040810204081
	cells                = bottom * (1<<rows - 1)
)

// steps lead to the next cell of a line: up, down and across, across, up and across.
var steps = [...]int{1, 6, 7, 8}

// state implements rules.State. A move is a column, 0–6.
type state struct{ discs [2]uint64 }

func (s *state) filled() uint64 { return s.discs[0] | s.discs[1] }

// landings are the lowest empty cells: adding 1 to a column carries past its discs.
func (s *state) landings() uint64 { return (s.filled() + bottom) & cells }

func inColumn(m rules.Move) uint64 { return (1<<rows - 1) << (7 * m) }

func hasFour(discs uint64) bool {
	for _, step := range steps {
		if pairs := discs & (discs >> step); pairs&(pairs>>(2*step)) != 0 {
			return true
		}
	}
	return false
}

func (s *state) Seat() int                  { return bits.OnesCount64(s.filled()) % 2 }
func (s *state) CopyFrom(other rules.State) { *s = *other.(*state) }
func (s *state) Over() bool                 { return hasFour(s.discs[1-s.Seat()]) }
func (s *state) Reversible() int            { return 0 }

func (s *state) AppendMoves(buf []rules.Move) []rules.Move {
	if s.Over() {
		return buf
	}
	for rest := s.landings(); rest != 0; rest &= rest - 1 {
		buf = append(buf, rules.Move(bits.TrailingZeros64(rest)/7))
	}
	return buf
}

func (s *state) Play(from rules.State, m rules.Move) {
	s.CopyFrom(from)
	s.discs[s.Seat()] |= s.landings() & inColumn(m)
}

func (s *state) Outcome() rules.Outcome {
	if s.Over() {
		return rules.Win(1-s.Seat(), "four in a row")
	}
	return rules.Draw(2, "full board")
}

// Hash stirs a number that is different for every position.
func (s *state) Hash() uint64 {
	h := (s.discs[0] + s.filled() + bottom) * 0x9e3779b97f4a7c15
	h = (h ^ h>>32) * 0xd6e8feb86659fd93
	return h ^ h>>32
}

func (s *state) AppendPacked(buf []byte) []byte {
	return binary.LittleEndian.AppendUint64(binary.LittleEndian.AppendUint64(buf, s.discs[0]), s.discs[1])
}

func (s *state) Unpack(packed []byte) error {
	if len(packed) != 16 {
		return errors.New("a packed Connect Four position has 16 bytes")
	}
	s.discs = [2]uint64{binary.LittleEndian.Uint64(packed), binary.LittleEndian.Uint64(packed[8:])}
	return s.check()
}

// check refuses a position that cannot arise.
func (s *state) check() error {
	switch lead := bits.OnesCount64(s.discs[0]) - bits.OnesCount64(s.discs[1]); {
	case s.filled()&^cells != 0 || s.discs[0]&s.discs[1] != 0:
		return errors.New("a disc has no cell of its own")
	case (s.filled()+bottom)&s.filled() != 0:
		return errors.New("a disc floats above an empty cell")
	case lead != 0 && lead != 1:
		return errors.New("x must have as many discs as o, or one more")
	case hasFour(s.discs[s.Seat()]):
		return errors.New("the side to move has already won")
	}
	return nil
}
