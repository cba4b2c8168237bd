package gametest

import (
	"errors"
	"fmt"
	"slices"
	"strconv"

	"github.com/kingmaker/kingmaker/internal/sys/seed"
	"github.com/kingmaker/kingmaker/rules"
)

// LoadedPig is a small game of chance for any number of seats, in which a search must weigh its
// outcomes: Pig to 12, with a die that shows 1, 2 and 5 in the proportions 1:4:3. Each turn begins
// with a roll, so rolls can follow rolls for ever.
type LoadedPig struct{ Players int }

// The choices of [LoadedPig]. A roll is the face of the die.
const (
	RollAgain rules.Move = 10
	Hold      rules.Move = 11
)

const pigGoal = 12

// A PigState is a position of [LoadedPig].
type PigState struct {
	Banked       [rules.MaxSeats]uint8
	Mover, Total uint8
	Chooses      bool
	seats        uint8
}

// Name implements [rules.Game].
func (LoadedPig) Name() string { return "loaded-pig" }

// Seats implements [rules.Game].
func (g LoadedPig) Seats() []string { return []string{"A", "B", "C", "D", "E", "F"}[:g.Players] }

// Start implements [rules.Game].
func (g LoadedPig) Start() rules.State { return &PigState{seats: uint8(g.Players)} }

// FormatPosition implements [rules.Game].
func (LoadedPig) FormatPosition(s rules.State) string { return fmt.Sprintf("%x", s.AppendPacked(nil)) }

// ParsePosition implements [rules.Game].
func (g LoadedPig) ParsePosition(text string) (rules.State, error) {
	var packed []byte
	if _, err := fmt.Sscanf(text, "%x", &packed); err != nil {
		return nil, err
	}
	s := g.Start()
	return s, s.Unpack(packed)
}

// FormatMove implements [rules.Game].
func (LoadedPig) FormatMove(_ rules.State, m rules.Move) string { return strconv.Itoa(int(m)) }

// ParseMove implements [rules.Game].
func (LoadedPig) ParseMove(s rules.State, text string) (rules.Move, error) {
	if m, _ := strconv.Atoi(text); slices.Contains(s.AppendMoves(nil), rules.Move(m)) {
		return rules.Move(m), nil
	}
	return 0, fmt.Errorf("%q is illegal", text)
}

// Seat implements [rules.State].
func (s *PigState) Seat() int { return int(s.Mover) }

// Rolling implements [rules.Stochastic].
func (s *PigState) Rolling() bool { return !s.Chooses && !s.Over() }

// Probability implements [rules.Stochastic].
func (*PigState) Probability(m rules.Move) float64 { return [...]float64{1: 1, 2: 4, 5: 3}[m] / 8 }

// AppendMoves implements [rules.State].
func (s *PigState) AppendMoves(buf []rules.Move) []rules.Move {
	switch {
	case s.Over():
		return buf
	case s.Chooses:
		return append(buf, RollAgain, Hold)
	}
	return append(buf, 1, 2, 5)
}

// Play implements [rules.State].
func (s *PigState) Play(from rules.State, m rules.Move) {
	s.CopyFrom(from)
	s.Chooses = false
	switch m {
	case RollAgain:
	case Hold:
		s.Banked[s.Mover] += s.Total
		fallthrough
	case 1:
		s.Mover, s.Total = (s.Mover+1)%s.seats, 0
	default:
		s.Total, s.Chooses = s.Total+uint8(m), true
	}
}

// CopyFrom implements [rules.State].
func (s *PigState) CopyFrom(other rules.State) { *s = *other.(*PigState) }

// Over implements [rules.State].
func (s *PigState) Over() bool { return s.Banked[s.Mover]+s.Total >= pigGoal }

// Outcome implements [rules.State]. The losers share their places.
func (s *PigState) Outcome() rules.Outcome {
	if !s.Over() {
		return rules.Draw(int(s.seats), "")
	}
	outcome := rules.Outcome{Reason: "goal"}
	for seat := range s.seats {
		outcome.Scores[seat] = float32(s.seats-2) / float32(2*(s.seats-1))
	}
	outcome.Scores[s.Mover] = 1
	return outcome
}

// Hash implements [rules.State].
func (s *PigState) Hash() (hash uint64) {
	var room [rules.MaxSeats + 3]byte
	for _, b := range s.AppendPacked(room[:0]) {
		hash = hash<<7 | uint64(b)
	}
	return seed.Derive(hash)
}

// Reversible implements [rules.State].
func (*PigState) Reversible() int { return 0 }

// AppendPacked implements [rules.State].
func (s *PigState) AppendPacked(buf []byte) []byte {
	if buf = append(append(buf, s.Banked[:]...), s.Mover, s.Total); s.Chooses {
		return append(buf, 1)
	}
	return append(buf, 0)
}

// Unpack implements [rules.State].
func (s *PigState) Unpack(packed []byte) error {
	if len(packed) != rules.MaxSeats+3 || packed[rules.MaxSeats] >= s.seats {
		return errors.New("no such position")
	}
	rest := packed[copy(s.Banked[:], packed):]
	s.Mover, s.Total, s.Chooses = rest[0], rest[1], rest[2] != 0
	return nil
}
