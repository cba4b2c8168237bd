package referee

import (
	"github.com/kingmaker/kingmaker/internal/engine/clock"
	"github.com/kingmaker/kingmaker/rules"
)

// TimeForfeit is the reason of a loss on time.
const TimeForfeit = "time forfeit"

// Forfeit ends the game with a seat in last place, unless a substitute takes the seat.
func (r *Referee) Forfeit(seat int, reason string) {
	seats := len(r.Record.Game().Seats())
	if seats > 2 && r.Substitute != nil && r.Substitute(seat) {
		if r.Clocks != nil && r.Clocks[seat].Left == 0 {
			r.Clocks[seat] = clock.Clock{}
		}
		return
	}
	r.Ruling = &rules.Outcome{Reason: reason}
	for other := range seats {
		if other != seat {
			r.Ruling.Scores[other] = float32(seats) / float32(2*(seats-1))
		}
	}
}

func (r *Referee) flag(seat int) { r.Forfeit(seat, TimeForfeit) }
