package table

import (
	"math"
	"slices"
	"time"

	"github.com/kingmaker/kingmaker/internal/engine/clock"
	"github.com/kingmaker/kingmaker/internal/referee"
	"github.com/kingmaker/kingmaker/internal/web/fault"
)

// The limits on a time control, in milliseconds.
const (
	minBase      = 1000
	maxBase      = 24 * 60 * 60 * 1000
	maxIncrement = 10 * 60 * 1000
)

// moveOverhead is what a bot's move takes besides thinking, such as waiting for a worker.
const moveOverhead = 30 * time.Millisecond

// A TimeControl gives each seat Base milliseconds, and Increment more after each move.
type TimeControl struct {
	Base      int64 `json:"base"`
	Increment int64 `json:"increment"`
}

func (c TimeControl) control() clock.Control {
	return clock.Control{Base: time.Duration(c.Base) * time.Millisecond, Increment: time.Duration(c.Increment) * time.Millisecond}
}

func (c TimeControl) check() error {
	if c.Base < minBase || c.Base > maxBase || c.Increment < 0 || c.Increment > maxIncrement {
		return fault.BadRequest.Because("a clock's base is from %d to %d milliseconds, and its increment at most %d", minBase, maxBase, maxIncrement)
	}
	return nil
}

// A Clock holds the time that each seat has left, and no time of day. So it stands
// still while a table is stored.
type Clock struct {
	TimeControl
	Left []int64 `json:"left"`
	// Started says that the first move, which takes no time, has been made.
	Started bool `json:"started,omitempty"`
}

func newClock(control TimeControl, seats int) *Clock {
	return &Clock{TimeControl: control, Left: slices.Repeat([]int64{control.Base}, seats)}
}

func (t *Table) outOfTime(seat int) bool { return t.Clock != nil && t.Clock.Left[seat] <= 0 }

// Mover is the seat that is to move.
func (t *Table) Mover() int { return t.record.State().Seat() }

// TimeLeft is the time of the seat to move, and whether the game has that seat's clock running.
func (t *Table) TimeLeft() (left time.Duration, running bool) {
	if t.Clock == nil {
		return 0, false
	}
	seat := t.Mover()
	waiting := !t.Clock.Started || len(t.vacancies()) > 0 || t.rolling()
	return time.Duration(t.Clock.Left[seat]) * time.Millisecond, !waiting && !t.outOfTime(seat) && t.Outcome() == nil
}

// Spend takes time from the seat to move, whose clock must be running, and reports
// whether that seat has thereby forfeited.
func (t *Table) Spend(elapsed time.Duration) (forfeited bool) {
	return t.judge(func(r *referee.Referee) error { return r.Spend(elapsed) }) != nil
}

// dropClock lets a game for two go on untimed if a flag has fallen, since time is never given back.
func (t *Table) dropClock() {
	if len(t.Seats) == 2 && (t.outOfTime(0) || t.outOfTime(1)) {
		t.Clock, t.Dropped = nil, &t.Clock.TimeControl
	}
}

// resetClock gives a new game the table's time control, if it has one.
func (t *Table) resetClock() {
	control := t.Dropped
	if t.Clock != nil {
		control = &t.Clock.TimeControl
	}
	if control != nil {
		t.Clock, t.Dropped = newClock(*control, len(t.Seats)), nil
	}
}

// MoveTime is the longest that a bot should take over the present move.
func (t *Table) MoveTime() time.Duration {
	if t.Clock == nil || t.outOfTime(t.Mover()) {
		return math.MaxInt64
	}
	left, _ := t.TimeLeft()
	share, _ := clock.Clock{Control: t.Clock.control(), Left: left}.Allot(moveOverhead)
	return share
}
