package playout

import (
	"context"
	"math/rand/v2"

	"github.com/kingmaker/kingmaker/internal/search"
	"github.com/kingmaker/kingmaker/rules"
)

// IsRace reports whether a game is a race, in which a search can tell progress from
// shuffling.
func IsRace(game rules.Game) bool {
	_, ok := game.Start().(rules.Racer)
	return ok
}

// stalledTurns is how long a seat of a two-seat race may go without headway before
// it counts as stalled.
const stalledTurns = 3

// A Race searches a two-seat race, where no rule punishes shuffling. It is
// alpha-beta, except that a seat which has stalled moves by a [Searcher], whose credit
// for progress gets it going again.
type Race struct {
	alphaBeta search.Searcher
	sampler   *Searcher
}

// NewRace joins two searches of one game.
func NewRace(alphaBeta search.Searcher, sampler *Searcher) *Race { return &Race{alphaBeta, sampler} }

// Clear makes the search as good as new.
func (r *Race) Clear() {
	r.alphaBeta.Clear()
	r.sampler.Clear()
}

// Search is as [search.Searcher].
func (r *Race) Search(ctx context.Context, record *rules.Record, limits search.Limits, rng *rand.Rand, report func(search.Result)) search.Result {
	if r.sampler.headway.catchUp(record); r.sampler.headway.idle[record.State().Seat()] >= stalledTurns {
		return r.sampler.Search(ctx, record, limits, rng, report)
	}
	return r.alphaBeta.Search(ctx, record, limits, rng, report)
}

// headway follows a race, to tell how long each seat has been getting nowhere.
type headway struct {
	state rules.State // after plies
	plies int
	// behind is how far a seat has fallen back from the farthest that it has been,
	// and idle its turns since it last passed that mark.
	behind, idle [rules.MaxSeats]int
}

// catchUp plays the moves that are new since the last call, or else all of them.
func (p *headway) catchUp(record *rules.Record) {
	race, ok := p.state.(rules.Racer)
	if !ok {
		return
	}
	if hashes := record.Hashes(); p.plies == 0 || p.plies >= len(hashes) || hashes[p.plies] != p.state.Hash() {
		*p = headway{state: p.state}
		p.state.CopyFrom(record.Start())
	}
	for _, m := range record.Moves()[p.plies:] {
		seat := p.state.Seat()
		p.behind[seat] -= race.Gain(m)
		if p.idle[seat]++; p.behind[seat] < 0 {
			p.behind[seat], p.idle[seat] = 0, 0
		}
		p.state.Play(p.state, m)
	}
	p.plies = len(record.Moves())
}
