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
	// The others' clocks wait for them until awaited, so that a restart costs them nothing.
	returned map[int]bool
	awaited  time.Time // zero until a clock has had to wait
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
	if !running || member == 0 && l.wanted().bot == "" {
		return
	}
	if member != 0 && !w.returned[member] && w.awaited.IsZero() {
		w.awaited = time.Now().Add(l.hub.StandIn)
		time.AfterFunc(l.hub.StandIn, l.refresh)
	}
	if l.clockHeld() {
		return
	}
	w.watch, w.flag = clock.NewStopwatch(), time.AfterFunc(left, l.refresh)
}

func (l *liveTable) clockHeld() bool {
	_, running := l.table.TimeLeft()
	member := l.table.Seats[l.table.Mover()].Member
	return running && member != 0 && !l.timer.returned[member] && time.Now().Before(l.timer.awaited)
}

// clockState is the clock as members see it, or nil.
func (l *liveTable) clockState() *table.ClockState {
	if l.timer.running() {
		return l.table.ClockState(l.timer.watch.Elapsed(), true)
	}
	state := l.table.ClockState(0, false)
	if state != nil {
		state.Held = l.clockHeld()
	}
	return state
}
