package referee

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"time"

	"github.com/kingmaker/kingmaker/internal/engine"
	"github.com/kingmaker/kingmaker/internal/engine/clock"
)

// timing follows the mover's turn, and remembers the earlier ones.
type timing struct {
	spent time.Duration
	// read is where the stopwatch stood when spent was last brought up to date.
	read time.Duration
	// before has the clocks as they stood at the start of each turn, by the plies played then.
	before map[int][]clock.Clock
}

func (r *Referee) beginTurn() {
	if r.timing.spent = 0; r.Stopwatch != nil {
		r.timing.read = r.Stopwatch.Elapsed()
	}
	if r.Clocks != nil {
		if r.timing.before == nil {
			r.timing.before = map[int][]clock.Clock{}
		}
		r.timing.before[len(r.Record.Moves())] = slices.Clone(r.Clocks)
	}
}

// ClocksAt gives the clocks as they stood after so many plies, or nil if the referee did not see that.
func (r *Referee) ClocksAt(plies int) []clock.Clock { return r.timing.before[plies] }

// Clock is a seat's clock as it stands after the last Tick or Spend.
func (r *Referee) Clock(seat int) clock.Clock {
	if r.Clocks == nil {
		return clock.Clock{}
	}
	now := r.Clocks[seat]
	if seat == r.Mover() {
		now.Left = max(0, now.Left-r.timing.spent)
	}
	return now
}

// An OutOfTimeError says that the mover's flag has fallen.
type OutOfTimeError struct {
	// Had is the time that the turn began with.
	Had time.Duration
}

func (e *OutOfTimeError) Error() string {
	return fmt.Sprintf("no move in the %ss that it had left", clock.Seconds(e.Had))
}

// Tick is Spend for the time that the stopwatch has measured.
func (r *Referee) Tick() error {
	if r.Stopwatch == nil {
		return nil
	}
	before := r.timing.read
	r.timing.read = r.Stopwatch.Elapsed()
	return r.Spend(r.timing.read - before)
}

// Spend charges the mover for some time. If that was all they had, the referee rules, and the
// error is an [*OutOfTimeError].
func (r *Referee) Spend(elapsed time.Duration) error {
	if r.Ended() {
		return nil
	}
	seat := r.Mover()
	if r.timing.spent += elapsed; !r.Clock(seat).Limited() || r.timing.spent < r.Clocks[seat].Left+r.Margin {
		return nil
	}
	fallen := &OutOfTimeError{r.Clocks[seat].Left}
	r.Clocks[seat].Left = 0
	r.flag(seat)
	return fallen
}

// Limit ends a context when the mover's time does. A Tick then finds that out.
func (r *Referee) Limit(ctx context.Context) (context.Context, context.CancelFunc) {
	if r.Ended() || !r.Clock(r.Mover()).Limited() {
		return ctx, func() {}
	}
	return r.Stopwatch.Until(ctx, r.timing.read+r.Clocks[r.Mover()].Left+r.Margin-r.timing.spent, context.DeadlineExceeded)
}

func (r *Referee) askTimed(ctx context.Context, bot *engine.Bot) error {
	limited, cancel := r.Limit(ctx)
	defer cancel()
	err := bot.Choose(limited, &r.turn.Choice, r.Record, r.Clocks)
	if ctx.Err() != nil {
		return ctx.Err()
	}
	late := r.Tick()
	r.turn.Spent = r.timing.spent
	return cmp.Or(late, err)
}
