package live

import (
	"time"

	"github.com/kingmaker/kingmaker/internal/engine/clock"
	"github.com/kingmaker/kingmaker/internal/web/table"
)

// A turnTimer times the seat to move at a live table.
type turnTimer struct {
	watch *clock.Stopwatch // nil while the clock stands still
	flag  *time.Timer      // fires when the time should be up
	// returned has the members who have been here since the table was read from the disk.
	// The others' clocks wait for them, so that a restart costs them nothing.
	returned map[int]bool
}

func (w *turnTimer) running() bool { return w.watch != nil }

func (w *turnTimer) stop() {
	if w.running() {
		w.watch.Stop()
		w.flag.Stop()
		w.watch = nil
	}
}

// stopClock charges the mover for the time so far. If that was all they had, it stores
// and announces the forfeit.
func (l *liveTable) stopClock() {
	w := &l.timer
	if !w.running() {
		return
	}
	elapsed := w.watch.Elapsed()
	w.stop()
	if l.table.Spend(elapsed) {
		l.fail(l.commit())
	}
}

// startClock starts the mover's clock if it should run, which it does only while somebody is at the table.
// A bot is not charged for waiting on an offer.
func (l *liveTable) startClock() {
	w := &l.timer
	if w.running() || l.table == nil || len(l.sessions) == 0 || l.trouble != nil {
		return
	}
	left, running := l.table.TimeLeft()
	member := l.table.Seats[l.table.Mover()].Member
	atWork := w.returned[member] || member == 0 && l.wanted().bot != ""
	if !running || !atWork {
		return
	}
	w.watch, w.flag = clock.NewStopwatch(), time.AfterFunc(left, l.refresh)
}

// clockState is the clock as members see it, or nil.
func (l *liveTable) clockState() *table.ClockState {
	if !l.timer.running() {
		return l.table.ClockState(0, false)
	}
	return l.table.ClockState(l.timer.watch.Elapsed(), true)
}
