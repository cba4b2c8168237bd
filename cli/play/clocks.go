package play

import (
	"fmt"
	"regexp"
	"strings"
	"time"

	"github.com/kingmaker/kingmaker/internal/console"
	"github.com/kingmaker/kingmaker/internal/engine/clock"
	"github.com/kingmaker/kingmaker/internal/referee"
)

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
	if control.Base == 0 {
		return control, console.Usagef("--clock is %q, which leaves no time for the first move", text)
	}
	if base, _, _ := strings.Cut(text, "+"); !strings.ContainsAny(base, "hms:") {
		return control, console.Usagef("--clock is %q, and needs a unit, as in 5m+3s or 90s", text)
	}
	return control, nil
}

var clockCommentForm = regexp.MustCompile(`^\[%clk [\d:]+\]$`)

// clockComment is the time that a seat had left after so many plies, as sites and GUIs read it.
func clockComment(r *referee.Referee, plies, seat int) string {
	clocks := r.ClocksAt(plies)
	if clocks == nil || r.ClocksAt(plies-1) == nil || !clocks[seat].Limited() {
		return ""
	}
	seconds := int(clocks[seat].Left / time.Second)
	return fmt.Sprintf("[%%clk %d:%02d:%02d]", seconds/3600, seconds/60%60, seconds%60)
}
