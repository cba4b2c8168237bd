// Package race follows the seats' progress in a race such as Chinese Checkers. No rule
// there punishes shuffling, so a search needs a reason of its own to move on.
package race

import "github.com/kingmaker/kingmaker/rules"

const (
	// stepCredit is the expected score that a unit of progress is worth beside the
	// evaluation: enough to break near ties.
	stepCredit = 1.0 / 1024
	// maxDoublings brings it up to a whole score.
	maxDoublings = 10
)

// A Headway tells how long each seat has been getting nowhere.
type Headway struct {
	state rules.State // after plies
	plies int
	// behind is how far a seat has fallen back from the farthest that it has been.
	behind [rules.MaxSeats]int
	// Idle counts each seat's turns since it last went farther than it had been. It stays 0
	// in a game that is no race.
	Idle [rules.MaxSeats]int
}

// NewHeadway returns the Headway of a game that has not begun.
func NewHeadway(game rules.Game) Headway { return Headway{state: game.Start()} }

// Clear forgets the game so far.
func (h *Headway) Clear() { h.plies = 0 }

// CatchUp plays the moves that are new since the last call, or else all of them.
func (h *Headway) CatchUp(record *rules.Record) {
	racer, ok := h.state.(rules.Racer)
	if !ok {
		return
	}
	if hashes := record.Hashes(); h.plies == 0 || h.plies >= len(hashes) || hashes[h.plies] != h.state.Hash() {
		*h = Headway{state: h.state}
		h.state.CopyFrom(record.Start())
	}
	for _, m := range record.Moves()[h.plies:] {
		seat := h.state.Seat()
		h.behind[seat] -= racer.Gain(m)
		h.Idle[seat]++
		if h.behind[seat] < 0 {
			h.behind[seat], h.Idle[seat] = 0, 0
		}
		h.state.Play(h.state, m)
	}
	h.plies = len(record.Moves())
}

// Credit is the expected score that a unit of progress is worth to a seat. It doubles with
// each idle turn, so that no flaw of an evaluation can keep the seat shuffling.
func (h *Headway) Credit(seat int) float64 {
	return stepCredit * float64(int(1)<<min(h.Idle[seat], maxDoublings))
}
