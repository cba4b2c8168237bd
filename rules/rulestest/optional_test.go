package rulestest_test

import (
	"strings"
	"testing"

	"github.com/kingmaker/kingmaker/rules"
	"github.com/kingmaker/kingmaker/rules/chess"
	"github.com/kingmaker/kingmaker/rules/rulestest"
)

// A flawed game is chess with one broken promise.
type flawed struct {
	chess.Game
	flaw string
}

type flawedState struct {
	*chess.State
	flaw string
}

func plain(s rules.State) rules.State { return s.(flawedState).State }

func (g flawed) Start() rules.State { return flawedState{g.Game.Start().(*chess.State), g.flaw} }

func (g flawed) ParsePosition(text string) (rules.State, error) {
	s, err := g.Game.ParsePosition(text)
	if err != nil {
		return nil, err
	}
	return flawedState{s.(*chess.State), g.flaw}, nil
}

func (g flawed) FormatPosition(s rules.State) string           { return g.Game.FormatPosition(plain(s)) }
func (g flawed) FormatMove(s rules.State, m rules.Move) string { return g.Game.FormatMove(plain(s), m) }

func (g flawed) ParseMove(s rules.State, text string) (rules.Move, error) {
	return g.Game.ParseMove(plain(s), text)
}

func (s flawedState) CopyFrom(other rules.State)          { s.State.CopyFrom(plain(other)) }
func (s flawedState) Play(from rules.State, m rules.Move) { s.State.Play(plain(from), m) }
func (s flawedState) Wins(m rules.Move, gain int) bool {
	return s.State.Wins(m, gain) && s.flaw != "Wins"
}
func (s flawedState) Allows(m rules.Move) bool { return s.State.Allows(m) || s.flaw == "Allows" }

func (s flawedState) Pass(from rules.State) bool {
	if s.flaw == "pass" {
		s.CopyFrom(from)
		return true
	}
	return s.State.Pass(plain(from))
}

func TestBrokenOptionalPromisesAreFound(t *testing.T) {
	for _, flaw := range []string{"pass", "Wins", "Allows"} {
		if err := rulestest.Check(flawed{flaw: flaw}); err == nil || !strings.Contains(err.Error(), flaw) {
			t.Errorf("%s: got %v", flaw, err)
		}
	}
}
