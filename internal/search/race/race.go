// Package race follows the seats' progress in a race such as Chinese Checkers. No rule
// there punishes shuffling, so a search needs a reason of its own to move on.
package race

import "github.com/kingmaker/kingmaker/rules"

const (
	// stepBonus is the expected score that a unit of progress is worth beside the
	// evaluation: enough to break near ties.
	stepBonus = 1.0 / 1024
	// maxDoublings brings it up to a whole score.
	maxDoublings = 10
)

// A Progress tells how long each seat has been getting nowhere.
type Progress struct {
	state rules.State // after plies
	plies int
	// behind is how far a seat has fallen back from the farthest that it has been.
	behind [rules.MaxSeats]int
	// Idle counts each seat's turns since it last went farther than it had been. It stays 0
	// in a game that is no race.
	Idle [rules.MaxSeats]int
}

// NewProgress returns the Progress of a game that has not begun.
func NewProgress(game rules.Game) Progress { return Progress{state: game.Start()} }

// Clear forgets the game so far.
func (p *Progress) Clear() { p.plies = 0 }

// CatchUp plays the moves that are new since the last call, or else all of them.
func (p *Progress) CatchUp(record *rules.Record) {
	racer, ok := p.state.(rules.Racer)
	if !ok {
		return
	}
	if hashes := record.Hashes(); p.plies == 0 || p.plies >= len(hashes) || hashes[p.plies] != p.state.Hash() {
		*p = Progress{state: p.state}
		p.state.CopyFrom(record.Start())
	}
	for _, m := range record.Moves()[p.plies:] {
		seat := p.state.Seat()
		p.behind[seat] -= racer.Gain(m)
		p.Idle[seat]++
		if p.behind[seat] < 0 {
			p.behind[seat], p.Idle[seat] = 0, 0
		}
		p.state.Play(p.state, m)
	}
	p.plies = len(record.Moves())
}

// Bonus is the expected score that a unit of progress is worth to a seat. It doubles with
// each idle turn, so that no flaw of an evaluation can keep the seat shuffling.
func (p *Progress) Bonus(seat int) float64 {
	return stepBonus * float64(int(1)<<min(p.Idle[seat], maxDoublings))
}
