package table

import (
	"time"

	"github.com/kingmaker/kingmaker/internal/engine/clock"
	"github.com/kingmaker/kingmaker/internal/referee"
)

// terms are those of the game as it is stored. A seat that has run out of time, and that a bot plays on, has no clock.
func (t *Table) terms() referee.Terms {
	terms := referee.Terms{Cap: t.def.MoveCap, CapFrom: t.CapFrom, MaxPlies: MaxPlies, Dice: referee.SystemDice, Substitute: t.substitute}
	if t.Clock != nil {
		terms.Clocks = make([]clock.Clock, len(t.Seats))
		for seat, left := range t.Clock.Left {
			if left > 0 {
				terms.Clocks[seat] = clock.Clock{Control: t.Clock.control(), Left: time.Duration(left) * time.Millisecond}
			}
		}
	}
	return terms
}

// judge has a referee take one step in the game, and stores what that has changed.
func (t *Table) judge(step func(*referee.Referee) error) error {
	r := referee.New(t.record, t.terms())
	err := step(r)
	t.CapFrom = r.CapFrom
	for seat := range r.Clocks {
		// Time is rounded up, since 0 says that it has run out.
		t.Clock.Left[seat] = (r.Clock(seat).Left + time.Millisecond - 1).Milliseconds()
	}
	if r.Ruling != nil {
		t.concede(*r.Ruling)
	}
	return err
}

func (t *Table) forfeit(seat int, reason string) {
	_ = t.judge(func(r *referee.Referee) error {
		r.Forfeit(seat, reason)
		return nil
	})
}
