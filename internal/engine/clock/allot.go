package clock

import "time"

const (
	// Overhead is what a move is taken to lose on its way to the clock, unless the user knows better.
	Overhead = 10 * time.Millisecond
	// horizon is the number of moves that a clock is always made to last.
	horizon = 25
)

// Allot shares the clock among a bot's moves. pace is what this move should take on
// average, and most is when its search must stop; they are meant for the Pace and Time of
// bots.Limits.
//
// The increment comes only after the move, so most stays well within what is left now. Less
// than the increment is spent once the clock is down to some 50 overheads, so that much
// stays in reserve for the moments when a busy machine holds the bot up.
func (c Clock) Allot(overhead time.Duration) (pace, most time.Duration) {
	moves := horizon
	if c.MovesToGo > 0 {
		moves = min(c.MovesToGo, horizon)
	}
	left := c.Left - overhead
	pace = left/time.Duration(moves) + c.Control.Increment*3/4 - 2*overhead
	most = left / 2
	if moves == 1 {
		most = left * 4 / 5
	}
	most = max(time.Millisecond, min(3*pace, most))
	return max(time.Millisecond, min(pace, most)), most
}
