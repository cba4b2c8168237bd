package referee

import (
	"github.com/kingmaker/kingmaker/internal/engine/clock"
	"github.com/kingmaker/kingmaker/rules"
)

// The reasons of a game that ends on time.
const (
	TimeForfeit = "time forfeit"
	// TimeDraw is FIDE's rule 6.9: a flag has fallen against a side that cannot possibly mate.
	TimeDraw = "timeout against insufficient material"
)

// Forfeit ends the game with a seat in last place, unless a substitute takes the seat. Those that
// have finished a race keep their places, and the others share what is left.
func (r *Referee) Forfeit(seat int, reason string) {
	seats := len(r.Record.Game().Seats())
	if seats > 2 && r.Substitute != nil && r.Substitute(seat) {
		if r.Clocks != nil {
			r.Clocks[seat] = clock.Clock{}
		}
		return
	}
	r.Ruling = &rules.Outcome{Reason: reason}
	race, _ := r.Record.State().(rules.Racer)
	var sharing []int
	below := 0 // the seats that come after all of those
	for other := range seats {
		lowest, highest := float32(0), float32(1)
		if race != nil {
			lowest, highest = race.ScoreRange(other)
		}
		switch {
		case lowest == highest:
			r.Ruling.Scores[other] = lowest
		case other == seat:
			below = 1
		default:
			sharing = append(sharing, other)
		}
	}
	for _, other := range sharing {
		r.Ruling.Scores[other] = float32(2*below+len(sharing)-1) / float32(2*(seats-1))
	}
}

func (r *Referee) flag(seat int) {
	if material, ok := r.Record.State().(rules.MatingMaterial); ok && !material.CanMate(1-seat) {
		r.Ruling = new(rules.Draw(2, TimeDraw))
	} else {
		r.Forfeit(seat, TimeForfeit)
	}
}
