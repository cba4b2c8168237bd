// Package clock is a game clock: it reads a time control, keeps a player's time, and
// shares that time among a bot's moves. A [Clock] is a plain value that can be stored. Its
// owner measures the moves, with a [Stopwatch] or otherwise.
package clock

import (
	"errors"
	"fmt"
	"regexp"
	"strconv"
	"strings"
	"time"
)

const (
	maxTime  = 1000 * time.Hour
	maxMoves = 1000
)

// A Control is a time control. The zero value is no clock.
type Control struct {
	// Moves, unless 0, is the length of a period. Each period adds Base to the clock.
	Moves int
	Base  time.Duration
	// Increment is added after each move.
	Increment time.Duration
}

var (
	controlForm = regexp.MustCompile(`^(?:(\d+)/)?([^/+]+)(?:\+([^/+]+))?$`)
	secondsForm = regexp.MustCompile(`^(?:(\d+):([0-5]?\d(?:\.\d*)?)|([\d.]+))$`)

	errForm = errors.New("write [MOVES/]TIME[+INCREMENT], in seconds or with units, such as 10+0.1, 40/60 or 5m+3s")
)

// Parse reads [MOVES/]TIME[+INCREMENT]. A time is in seconds, as in "10+0.1", or is
// MINUTES:SECONDS, or has units, as in "5m+3s". Its error reads on from the quoted text.
func Parse(text string) (Control, error) {
	parts := controlForm.FindStringSubmatch(strings.TrimSpace(text))
	if parts == nil {
		return Control{}, errForm
	}
	var c Control
	var err error
	if parts[1] != "" {
		c.Moves, err = strconv.Atoi(parts[1])
		if err != nil || c.Moves < 1 || c.Moves > maxMoves {
			return Control{}, fmt.Errorf("a period must have from 1 to %d moves", maxMoves)
		}
	}
	if strings.Contains(parts[2], ":") && !secondsForm.MatchString(parts[2]) {
		return Control{}, errors.New("a colon divides minutes from seconds, which must be under 60; a clock with several different periods is not supported")
	}
	c.Base, err = parseTime(parts[2])
	if err == nil && parts[3] != "" {
		c.Increment, err = parseTime(parts[3])
	}
	switch {
	case err != nil:
		return Control{}, errForm
	case min(c.Base, c.Increment) < 0 || c.Base+c.Increment == 0 || max(c.Base, c.Increment) > maxTime:
		return Control{}, errors.New("the time and the increment must each be from 0 to 1000h, and not both 0")
	}
	return c, nil
}

// parseTime keeps whole milliseconds, which are all that engines can be told.
func parseTime(text string) (time.Duration, error) {
	if parts := secondsForm.FindStringSubmatch(text); parts != nil {
		text = "0" + parts[1] + "m" + parts[2] + parts[3] + "s"
	}
	d, err := time.ParseDuration(text)
	return d.Truncate(time.Millisecond), err
}

// String is the value of PGN's TimeControl tag, such as "40/60" or "300+3", or "-" for no clock.
func (c Control) String() string {
	if c == (Control{}) {
		return "-"
	}
	text := Seconds(c.Base)
	if c.Moves > 0 {
		text = strconv.Itoa(c.Moves) + "/" + text
	}
	if c.Increment > 0 {
		text += "+" + Seconds(c.Increment)
	}
	return text
}

// Seconds writes a time to the millisecond, with no unit and no trailing zero.
func Seconds(d time.Duration) string {
	return strconv.FormatFloat(float64(d.Round(time.Millisecond).Milliseconds())/1000, 'f', -1, 64)
}

// Start returns a player's clock before the first move.
func (c Control) Start() Clock { return Clock{Control: c, Left: c.Base, MovesToGo: c.Moves} }

// StartAhead is Start for a bot, which has the increment before its first move too, as in fastchess.
func (c Control) StartAhead() Clock {
	started := c.Start()
	started.Left += c.Increment
	return started
}

// A Clock is one player's time, as it stands between that player's moves. The zero value
// is no clock: it never runs out.
type Clock struct {
	Control Control
	Left    time.Duration
	// MovesToGo counts the moves left in the period, or is 0 if Left is for the rest of the game.
	MovesToGo int
}

// Limited reports whether there is a clock at all.
func (c Clock) Limited() bool { return c != Clock{} }

// Press ends a move that took some time, and adds what the move earns.
func (c *Clock) Press(spent time.Duration) {
	if !c.Limited() {
		return
	}
	c.Left = max(c.Left-spent, 0) + c.Control.Increment
	if c.MovesToGo == 1 {
		c.Left, c.MovesToGo = c.Left+c.Control.Base, c.Control.Moves
	} else if c.MovesToGo > 1 {
		c.MovesToGo--
	}
}

// String shows the time left as a clock's face does: "1:05:00", "4:59", or "0:08.3" near the end.
func (c Clock) String() string {
	seconds := int(c.Left / time.Second)
	switch {
	case c.Left >= time.Hour:
		return fmt.Sprintf("%d:%02d:%02d", seconds/3600, seconds/60%60, seconds%60)
	case c.Left < 20*time.Second:
		return fmt.Sprintf("0:%02d.%d", seconds, c.Left%time.Second/(100*time.Millisecond))
	}
	return fmt.Sprintf("%d:%02d", seconds/60, seconds%60)
}
