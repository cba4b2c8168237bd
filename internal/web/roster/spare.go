package roster

import (
	"context"
	"sync/atomic"
	"time"

	"github.com/kingmaker/kingmaker/bots"
	"github.com/kingmaker/kingmaker/games"
	"github.com/kingmaker/kingmaker/internal/web/fault"
	"github.com/kingmaker/kingmaker/nn"
)

// analystOptions have a table that is large enough for one search to build on the last.
const analystOptions = "nodes=2000000,hash=32"

// analystSpec is a game's best judge. Random playouts serve a game that has no other.
func analystSpec(d *games.Definition) string {
	switch {
	case ships(d, nn.ValueKind):
		return "search:" + analystOptions
	case searches(d, "classic"):
		return "classic:" + analystOptions
	}
	return "mcts:model=none," + analystOptions
}

// Analyst makes [bots.Analyzer]s for long searches: of the run with an id, or for "" the
// game's own.
func (r *Roster) Analyst(ctx context.Context, d *games.Definition, id string) (bots.Factory, error) {
	bot, err := r.Find(d, id)
	if err != nil {
		return nil, err
	}
	if bot.analyst == nil {
		return nil, fault.NoModel.Because("the bot %s gives no lines of play", bot.ID)
	}
	player, err := bot.analyst.get(ctx)
	return player.New, r.failure(bot, err)
}

// Think is how long a bot may take over a move.
func (r *Roster) Think() time.Duration { return r.think }

// spare is the state of the work that games come before.
type spare struct {
	turn   chan struct{}
	queued atomic.Int64
	stop   atomic.Pointer[context.CancelFunc] // of the latest work
}

func (s *spare) giveWay() {
	if stop := s.stop.Load(); stop != nil {
		(*stop)()
	}
}

// Spare runs work that games come before. Only one such runs at a time, on one of the
// workers, and its context ends as soon as a game needs that worker. It is told how long it
// may take, which is less than it wanted while others are waiting.
func (r *Roster) Spare(ctx context.Context, wanted time.Duration, work func(ctx context.Context, allowed time.Duration) error) error {
	r.spare.queued.Add(1)
	defer r.spare.queued.Add(-1)
	for _, place := range []chan struct{}{r.spare.turn, r.workers} {
		select {
		case place <- struct{}{}:
			defer func() { <-place }()
		case <-ctx.Done():
			return ctx.Err()
		}
	}
	ctx, stop := context.WithCancel(ctx)
	defer stop()
	r.spare.stop.Store(&stop)
	if r.waiting.Load() > 0 || r.spare.queued.Load() > 1 {
		wanted = min(wanted, r.think/10)
	}
	return catchPanic(func() error { return work(ctx, wanted) })
}
