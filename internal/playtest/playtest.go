// Package playtest finds mistakes in a game's rules by playing seeded random games, and says
// which moves lead to them. It looks for those that would spoil a training run, and package
// rulestest adds the rest.
package playtest

import (
	"errors"
	"fmt"
	"math/rand/v2"
	"path/filepath"
	"runtime"
	"strings"

	"github.com/kingmaker/kingmaker/rules"
)

// Inspected is a [rules.Game] that can name mistakes of its own, as those on the kit can.
type Inspected interface {
	// Inspect returns what is wrong with a position or its moves.
	Inspect(s rules.State) error
	// EndsWithin is the most plies that a random game may take, or 0 if it need not end.
	EndsWithin() int
}

// A Test is some random games.
type Test struct {
	Game rules.Game
	// Starts are further positions to play from, beside the game's own start.
	Starts []rules.State
	// EndsWithin, if positive, is the most plies that a game may take.
	EndsWithin int
	// Thorough is how many positions have all their moves tried, and are shown to Check.
	Thorough int
	Check    func(s rules.State, rng *rand.Rand) error
}

const (
	// quickPlies follow the thorough ones, to come upon the rarer endings.
	quickPlies = 20000
	// gamePlies is where a game that need not end is left, and where any stops being thorough.
	gamePlies = 400
)

// Run returns the first mistake that it finds.
func (t Test) Run() (err error) {
	p := &player{Test: t, rng: rand.New(rand.NewPCG(1, 2))}
	defer func() {
		if fault := recover(); fault != nil {
			err = fmt.Errorf("%v%s", fault, culprit())
		}
		if err != nil && p.now != nil {
			err = fmt.Errorf("%s: %w", p.whereabouts(), err)
		}
	}()
	if seats := len(t.Game.Seats()); seats < 2 || seats > rules.MaxSeats {
		return fmt.Errorf("%d seats: a game has 2 to %d", seats, rules.MaxSeats)
	}
	if inspected, ok := t.Game.(Inspected); ok {
		p.inspect, p.EndsWithin = inspected.Inspect, inspected.EndsWithin()
	}
	p.child, p.twin = t.Game.Start(), t.Game.Start()
	if !same(p.child, p.twin) {
		return errLots("two starts differ")
	}
	starts := append([]rules.State{t.Game.Start()}, t.Starts...)
	for round := 0; p.plies < t.Thorough+quickPlies || round < len(starts); round++ {
		p.start, p.ownStart = starts[round%len(starts)], round%len(starts) == 0
		if err := p.playGame(p.plies < t.Thorough || round < len(starts)); err != nil {
			return err
		}
	}
	return nil
}

type player struct {
	Test
	rng     *rand.Rand
	inspect func(rules.State) error
	plies   int

	start    rules.State
	ownStart bool
	// now is the position being looked at, and moves lead to it. If trying, the fault is in tried.
	now    rules.State
	moves  []rules.Move
	trying bool
	tried  rules.Move

	child, twin rules.State
	legal       []rules.Move
}

func (p *player) playGame(thorough bool) error {
	p.now, p.moves = p.Game.Start(), p.moves[:0]
	p.now.CopyFrom(p.start)
	if p.inspect != nil { // before the record asks anything
		if err := p.inspect(p.now); err != nil {
			return err
		}
	}
	record := rules.NewRecord(p.Game, p.start)
	for {
		p.plies++
		closely := thorough && len(p.moves) <= gamePlies
		if err := p.checkPosition(closely); err != nil {
			return err
		}
		switch {
		case record.Ended() || p.EndsWithin == 0 && len(p.moves) == gamePlies:
			return p.checkReplay(record)
		case p.EndsWithin > 0 && len(p.moves) == p.EndsWithin:
			return errors.New("the game does not end: add a rule that ends it, such as a draw by repetition, or else a MoveCap")
		}
		m := p.legal[p.rng.IntN(len(p.legal))]
		if rules.Rolling(p.now) {
			m = rules.Roll(p.now, p.legal, p.rng.Float64())
		}
		if err := p.advance(m); err != nil {
			return err
		}
		if record.Play(m) != nil || record.State().Hash() != p.now.Hash() {
			return errLots("the same moves have made two positions")
		}
	}
}

// advance plays a move, and leaves the legal moves of the next position.
func (p *player) advance(m rules.Move) error {
	if err := p.try(m); err != nil {
		return err
	}
	p.now, p.child, p.moves = p.child, p.now, append(p.moves, m)
	p.legal = p.now.AppendMoves(p.legal[:0])
	return nil
}

// whereabouts says where a mistake has shown, so that it can be played again.
func (p *player) whereabouts() (text string) {
	const mostMoves = 120
	// The code that has just failed may fail again.
	defer func() {
		if recover() != nil {
			text = fmt.Sprintf("after %d plies", len(p.moves))
		}
	}()
	s, played := p.Game.Start(), []string{}
	s.CopyFrom(p.start)
	for _, m := range p.moves[:min(len(p.moves), mostMoves)] {
		played = append(played, p.Game.FormatMove(s, m))
		s.Play(s, m)
	}
	switch {
	case len(p.moves) > mostMoves:
		text = fmt.Sprintf("after %d plies that begin %q", len(p.moves), strings.Join(played[:mostMoves/10], " "))
	case len(played) > 0:
		text = fmt.Sprintf("after %q", strings.Join(played, " "))
	default:
		text = "at the start"
	}
	if !p.ownStart && len(played) > 0 {
		text += fmt.Sprintf(" from %q", p.Game.FormatPosition(p.start))
	}
	text += fmt.Sprintf(", in %q", p.Game.FormatPosition(p.now))
	if p.trying {
		text += ", playing " + p.Game.FormatMove(p.now, p.tried)
	}
	return text
}

// culprit names the line of the game's own code that a panic has come through.
func culprit() string {
	const module = "github.com/kingmaker/kingmaker/"
	var stack [64]uintptr
	frames := runtime.CallersFrames(stack[:runtime.Callers(3, stack[:])])
	for frame, more := frames.Next(); more; frame, more = frames.Next() {
		name := strings.TrimPrefix(frame.Function, module)
		if strings.HasPrefix(name, "internal/playtest.") {
			break
		}
		if !strings.HasPrefix(name, "runtime.") && !strings.HasPrefix(name, "kit.") && !strings.HasPrefix(name, "rules.") {
			return fmt.Sprintf(" (%s:%d)", filepath.Base(frame.File), frame.Line)
		}
	}
	return ""
}
