package rulestest_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/kingmaker/kingmaker/rules"
	"github.com/kingmaker/kingmaker/rules/rulestest"
)

// A toss is a game of one roll, which ends as its fields say.
type toss struct {
	scores []float32
	odds   []float64
	// rollsOn leaves Rolling true at the end.
	rollsOn bool
}

type tossState struct {
	toss *toss
	face byte
}

func (*toss) Name() string                                  { return "toss" }
func (g *toss) Seats() []string                             { return []string{"A", "B", "C"}[:len(g.scores)] }
func (g *toss) Start() rules.State                          { return &tossState{toss: g} }
func (*toss) FormatPosition(s rules.State) string           { return string('0' + s.(*tossState).face) }
func (*toss) FormatMove(_ rules.State, m rules.Move) string { return string('0' + byte(m)) }

func (g *toss) ParsePosition(text string) (rules.State, error) {
	s := g.Start()
	return s, s.Unpack([]byte(text))
}

func (g *toss) ParseMove(_ rules.State, text string) (rules.Move, error) {
	s, err := g.ParsePosition(text)
	return rules.Move(s.(*tossState).face), err
}

func (*tossState) Seat() int                          { return 0 }
func (*tossState) Reversible() int                    { return 0 }
func (s *tossState) Over() bool                       { return s.face > 0 }
func (s *tossState) Hash() uint64                     { return uint64(s.face) }
func (s *tossState) Play(_ rules.State, m rules.Move) { s.face = byte(m) }
func (s *tossState) CopyFrom(other rules.State)       { *s = *other.(*tossState) }
func (s *tossState) AppendPacked(buf []byte) []byte   { return append(buf, '0'+s.face) }
func (s *tossState) Rolling() bool                    { return !s.Over() || s.toss.rollsOn }
func (s *tossState) Probability(m rules.Move) float64 { return s.toss.odds[m-1] }

func (s *tossState) AppendMoves(buf []rules.Move) []rules.Move {
	for face := 1; face <= len(s.toss.odds) && !s.Over(); face++ {
		buf = append(buf, rules.Move(face))
	}
	return buf
}

func (s *tossState) Outcome() rules.Outcome {
	outcome := rules.Outcome{Reason: "toss"}
	copy(outcome.Scores[:], s.toss.scores)
	return outcome
}

func (s *tossState) Unpack(packed []byte) error {
	if len(packed) != 1 || int(packed[0]-'0') > len(s.toss.odds) {
		return fmt.Errorf("%q is no face", packed)
	}
	s.face = packed[0] - '0'
	return nil
}

func TestScoresMustBePlacesAndOddsMustAddUp(t *testing.T) {
	win, coin := []float32{1, 0}, []float64{0.5, 0.5}
	for _, test := range []struct {
		toss
		want string
	}{
		{toss{scores: win, odds: coin}, "<nil>"},
		{toss{scores: []float32{0.75, 0, 0.75}, odds: []float64{0.1, 0.2, 0.7}}, "<nil>"},
		{toss{scores: []float32{0.725, 0.275}, odds: coin}, "the scores [0.725 0.275] are not places"},
		{toss{scores: []float32{1, 1}, odds: coin}, "not places"},
		{toss{scores: []float32{1, 0, 0}, odds: coin}, "not places"},
		{toss{scores: []float32{1, 0.3, 0.2}, odds: coin}, "not places"},
		{toss{scores: win, odds: []float64{0.5, 0.4}}, "add up to 0.9"},
		{toss{scores: win, odds: []float64{1, 0}}, "the roll 2 has the probability 0"},
		{toss{scores: win, odds: coin, rollsOn: true}, "a roll is due, and the game is over"},
	} {
		if err := rulestest.Check(&test.toss); !strings.Contains(fmt.Sprint(err), test.want) {
			t.Errorf("%+v gives %v, want %s", test.toss, err, test.want)
		}
	}
}
