package roster

import (
	"context"
	"sync/atomic"
	"time"

	"github.com/kingmaker/kingmaker/games"
	"github.com/kingmaker/kingmaker/internal/players"
	"github.com/kingmaker/kingmaker/internal/web/fault"
)

// Analyst is a player for long searches: the run with an id, or for "" the
// game's own.
func (r *Roster) Analyst(ctx context.Context, d *games.Definition, id string) (players.Player, error) {
	bot, err := r.Find(d, id)
	if err != nil {
		return players.Player{}, err
	}
	if bot.analyst == nil {
		return players.Player{}, fault.NoModel.Because("the bot %s gives no lines of play", bot.ID)
	}
	player, err := bot.analyst.get(ctx)
	return player, r.failure(bot, err)
}

// Think is how long a bot may take over a move.
func (r *Roster) Think() time.Duration { return r.think }

// background is the state of the work that games come before.
type background struct {
	turn   chan struct{}
	queued atomic.Int64
	stop   atomic.Pointer[context.CancelFunc] // of the latest work
}

func (s *background) giveWay() {
	if stop := s.stop.Load(); stop != nil {
		(*stop)()
	}
}

// Background runs work that games come before. Only one such runs at a time, on one of the
// workers, and its context ends as soon as a game needs that worker. It is told how long it
// may take, which is less than it wanted while others are waiting. Its error counts as a bot's failure.
func (r *Roster) Background(ctx context.Context, wanted time.Duration, work func(ctx context.Context, allowed time.Duration) error) error {
	r.background.queued.Add(1)
	defer r.background.queued.Add(-1)
	for _, place := range []chan struct{}{r.background.turn, r.workers} {
		select {
		case place <- struct{}{}:
			defer func() { <-place }()
		case <-ctx.Done():
			return ctx.Err()
		}
	}
	ctx, stop := context.WithCancel(ctx)
	defer stop()
	r.background.stop.Store(&stop)
	if r.waiting.Load() > 0 || r.background.queued.Load() > 1 {
		wanted = min(wanted, r.think/10)
	}
	return r.failureOf("the bot of a study", catchPanic(func() error { return work(ctx, wanted) }))
}
