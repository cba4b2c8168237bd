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

// stalledTurns is how long a seat of a two-seat race may go without progress before
// it counts as stalled.
const stalledTurns = 3

// A Race searches a two-seat race, where no rule punishes shuffling. It is
// alpha-beta, except that a seat which has stalled moves by a [Searcher], whose bonus
// for progress gets it going again.
type Race struct {
	alphaBeta search.Searcher
	playouts  *Searcher
}

// NewRace joins two searches of one game.
func NewRace(alphaBeta search.Searcher, playouts *Searcher) *Race { return &Race{alphaBeta, playouts} }

// Clear makes the search as good as new.
func (r *Race) Clear() {
	r.alphaBeta.Clear()
	r.playouts.Clear()
}

// Search is as [search.Searcher].
func (r *Race) Search(ctx context.Context, record *rules.Record, limits search.Limits, rng *rand.Rand, report func(search.Result)) search.Result {
	r.playouts.progress.CatchUp(record)
	if r.playouts.progress.Idle[record.State().Seat()] >= stalledTurns {
		return r.playouts.Search(ctx, record, limits, rng, report)
	}
	return r.alphaBeta.Search(ctx, record, limits, rng, report)
}
