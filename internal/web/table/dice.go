package table

import (
	"slices"

	"github.com/kingmaker/kingmaker/internal/referee"
	"github.com/kingmaker/kingmaker/rules"
)

func (t *Table) rolling() bool { return rules.Rolling(t.record.State()) }

// RollDue reports whether the dice are to make the next move now. They wait for every seat to be
// taken, or the host could start over alone until the first roll was a good one.
func (t *Table) RollDue() bool {
	return t.rolling() && t.Outcome() == nil && len(t.vacancies()) == 0 && (!t.Paused || t.Seats[t.Mover()].Bot == "")
}

// Roll draws that move from the system's generator.
func (t *Table) Roll() {
	if !t.RollDue() {
		return
	}
	before := t.def.Rules.Start()
	before.CopyFrom(t.record.State())
	var m rules.Move
	_ = t.judge(func(r *referee.Referee) error {
		m, _ = r.Roll()
		return nil
	})
	t.advance(m, t.board.Move(before, m), true)
	// An offer to go to some ply was made without knowing this roll.
	if o := t.Offer; o != nil && o.Kind == Draw && t.Outcome() == nil {
		o.Ply = t.Ply
	} else if o != nil && o.Kind != Restart {
		t.lapse()
	}
}

// afterLastRoll is the first ply to which the game can go back without taking back a roll.
func (t *Table) afterLastRoll() int {
	for ply, played := range slices.Backward(t.played[:t.Ply]) {
		if played.Roll {
			return ply + 1
		}
	}
	return 0
}

// fixed is how many plies cannot be taken back. Where people play each other, a roll stands.
func (t *Table) fixed() int {
	people := 0
	for _, s := range t.Seats {
		if s.Bot == "" || t.Room != nil && s.Former != 0 {
			people++
		}
	}
	if people < 2 {
		return 0
	}
	return t.afterLastRoll()
}
