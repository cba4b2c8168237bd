package web

import (
	"time"

	"github.com/kingmaker/kingmaker/internal/web/table"
)

// A stopwatch times the seat to move at a live table.
type stopwatch struct {
	since time.Time   // zero while the clock stands still
	flag  *time.Timer // fires when the time is up
	// returned has the members who have been here since the table was read from the disk.
	// The others' clocks wait for them, so that a restart costs them nothing.
	returned map[int]bool
}

func (w *stopwatch) running() bool { return !w.since.IsZero() }

// stopClock charges the mover for the time so far. If that was all they had, it stores
// and announces the forfeit.
func (l *live) stopClock() {
	w := &l.stopwatch
	if !w.running() {
		return
	}
	elapsed := time.Since(w.since)
	w.since = time.Time{}
	w.flag.Stop()
	if l.table.Spend(elapsed) {
		l.fail(l.commit())
	}
}

// startClock starts the mover's clock if it should run, which it does only while somebody is at the table.
func (l *live) startClock() {
	w := &l.stopwatch
	if w.running() || l.table == nil || len(l.sockets) == 0 || l.trouble != nil {
		return
	}
	left, running := l.table.TimeLeft()
	member := l.table.Seats[l.table.Mover()].Member
	if !running || member != 0 && !w.returned[member] {
		return
	}
	w.since = time.Now()
	w.flag = time.AfterFunc(left, l.refresh)
}

// clockState is the clock as members see it, or nil.
func (l *live) clockState() *table.ClockState {
	if !l.stopwatch.running() {
		return l.table.ClockState(0, false)
	}
	return l.table.ClockState(time.Since(l.stopwatch.since), true)
}
