package play

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/kingmaker/kingmaker/internal/console"
	"github.com/kingmaker/kingmaker/internal/engine/clock"
)

var errOutOfTime = errors.New("out of time")

// parseClock reads --clock. It wants a unit, since a club player's 5+3 is five minutes and an
// engine author's five seconds.
func parseClock(text string) (clock.Control, error) {
	if text == "" {
		return clock.Control{}, nil
	}
	control, err := clock.Parse(text)
	if err != nil {
		return control, console.Usagef("--clock is %q: %w", text, err)
	}
	if base, _, _ := strings.Cut(text, "+"); !strings.ContainsAny(base, "hms:") {
		return control, console.Usagef("--clock is %q, and needs a unit, as in 5m+3s or 90s", text)
	}
	return control, nil
}

// gameClocks are those of a game in the terminal. They stand still while the program is suspended.
type gameClocks struct {
	seats []clock.Clock
	// before holds the clocks as they stood at the start of each turn, by the plies played then, and
	// after the mover's at the end of it.
	before    map[int][]clock.Clock
	after     map[int]clock.Clock
	stopwatch *clock.Stopwatch
	turnBegan time.Duration
}

func newGameClocks() *gameClocks {
	return &gameClocks{before: map[int][]clock.Clock{}, after: map[int]clock.Clock{}, stopwatch: clock.NewStopwatch()}
}

// beginTurn starts the mover's clock.
func (c *gameClocks) beginTurn(ply int) {
	c.before[ply], c.turnBegan = slices.Clone(c.seats), c.stopwatch.Elapsed()
}

// rewind gives back the time of the turns that have been undone. A turn from before the game was
// loaded leaves the clocks as they are.
func (c *gameClocks) rewind(ply int) {
	copy(c.seats, c.before[ply])
	c.beginTurn(ply)
}

func (c *gameClocks) spent() time.Duration { return c.stopwatch.Elapsed() - c.turnBegan }

// running is the mover's clock as it stands now.
func (c *gameClocks) running(seat int) clock.Clock {
	now := c.seats[seat]
	now.Left = max(0, now.Left-c.spent())
	return now
}

// limit ends a context with errOutOfTime when the mover's time does.
func (c *gameClocks) limit(ctx context.Context, seat int) (context.Context, context.CancelFunc) {
	if !c.seats[seat].Limited() {
		return ctx, func() {}
	}
	return clock.WithTimeout(ctx, c.running(seat).Left, errOutOfTime)
}

// press ends the turn after so many plies, if that is in time.
func (c *gameClocks) press(seat, ply int) (inTime bool) {
	if !c.seats[seat].Press(c.spent(), 0) {
		return false
	}
	c.after[ply] = c.seats[seat]
	c.beginTurn(ply + 1)
	return true
}

// comment is the time left after the move that followed so many plies, as sites and GUIs read it.
func (c *gameClocks) comment(ply int) string {
	if !c.after[ply].Limited() {
		return ""
	}
	seconds := int(c.after[ply].Left / time.Second)
	return fmt.Sprintf("[%%clk %d:%02d:%02d]", seconds/3600, seconds/60%60, seconds%60)
}
