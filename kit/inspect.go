package kit

import (
	"errors"
	"fmt"
	"strings"

	"github.com/kingmaker/kingmaker/rules"
)

// EndsWithin and Inspect are what rulestest and the commands ask of a game on the kit.
func (g *game) EndsWithin() int {
	if g.MoveCap > 0 {
		return 0
	}
	return defaultMoveCap
}

func (g *game) Inspect(s rules.State) error {
	p, moves := PositionOf(s), s.AppendMoves(nil)
	if p.hash == g.start.hash && !g.startRepeats() {
		return errors.New("two starts differ: Start must not draw lots, but it can call Roll")
	}
	written := map[string]Move{}
	for _, listed := range moves {
		m := Move(listed)
		if fault := p.faultOf(m); fault != "" {
			return fmt.Errorf("the game's Moves lists %s, %s", g.FormatMove(s, listed), fault)
		}
		text := strings.ToLower(g.FormatMove(s, listed))
		if other, taken := written[text]; taken && other == m {
			return fmt.Errorf("the game's Moves lists %s twice", text)
		} else if taken {
			return fmt.Errorf("two different moves are both written %s", text)
		}
		written[text] = m
	}
	switch {
	case len(moves) > 0 || p.over:
	case p.rolling:
		return errors.New("a roll is due, and Odds gives 0 for every face")
	case !p.result().ended():
		return fmt.Errorf("%s has no move, and End says PlayOn: let Moves list kit.Pass, or let End give a result when stuck is true", g.Game.Seats[p.mover])
	}
	return nil
}

// admit completes a position that someone has typed or edited. Since a game's functions need
// not expect one that play cannot reach, it also refuses any whose moves they fail on.
func (p *Position) admit() (err error) {
	defer func() {
		if fault := recover(); fault != nil {
			err = fmt.Errorf("the rules cannot play from it: %v", fault)
		}
	}()
	if err := p.complete(); err != nil {
		return err
	}
	s, child := p.game.stateOf(p), p.game.Start()
	for _, m := range s.AppendMoves(nil) {
		child.Play(s, m)
	}
	return nil
}

func (g *game) startRepeats() bool {
	const tries = 20 // so that even a coin shows
	for range tries {
		if again := g.setOut(); again.hash != g.start.hash || again.turn() != g.start.turn() {
			return false
		}
	}
	return true
}

// faultOf says what is wrong with a move that Moves has listed, if anything is.
func (p *Position) faultOf(m Move) string {
	if p.rolling {
		return ""
	}
	var remade Move
	onBoard := p.has(m.To())
	switch m.form() {
	case dropForm:
		remade = DropKind(m.To(), m.Kind())
	case pickForm:
		remade = Pick(m.To())
	case stepForm:
		remade, onBoard = Step(m.From(), m.To()), onBoard && p.has(m.From())
	case jumpForm:
		remade, onBoard = Jump(m.From(), m.Over(), m.To()), onBoard && p.has(m.From()) && p.has(m.Over())
	case namedForm:
		remade, onBoard = Pass+Move(min(m.field(0), len(p.game.Names))), true
	}
	switch {
	case remade != m:
		return "which is a number that none of the kit's functions has made"
	case !onBoard:
		return "a move off the board"
	case m.Kind() >= p.game.kinds:
		return fmt.Sprintf("a drop of the kind %d, and the game's Kinds count from 0 to %d", m.Kind(), p.game.kinds-1)
	case p.IsEmpty(m.From()):
		return "a move from an empty cell"
	}
	return ""
}
