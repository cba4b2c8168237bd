package roster

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"time"

	"github.com/kingmaker/kingmaker/bots"
	"github.com/kingmaker/kingmaker/internal/engine"
	"github.com/kingmaker/kingmaker/internal/web/fault"
	"github.com/kingmaker/kingmaker/rules"
)

// withBot hands a new bot to work once a worker is free. The context that it passes
// ends when the time is up, which is sooner the more others are waiting.
func (r *Roster) withBot(ctx context.Context, bot *Bot, seed uint64, most time.Duration, work func(context.Context, *engine.Bot) error) error {
	const least = 20 * time.Millisecond
	player, err := bot.player.get(ctx)
	if err != nil {
		return r.failure(bot, err)
	}
	r.waiting.Add(1)
	if len(r.workers) == cap(r.workers) {
		r.background.giveWay()
	}
	select {
	case r.workers <- struct{}{}:
		defer func() { <-r.workers }()
	case <-ctx.Done():
	}
	share := most / time.Duration(1+r.waiting.Add(-1)/int64(cap(r.workers)))
	if ctx.Err() != nil {
		return ctx.Err()
	}
	err = catchPanic(func() error {
		thinker, err := player.Start(seed)
		if err != nil {
			return err
		}
		defer thinker.Close()
		timed, stop := context.WithTimeout(ctx, max(share, min(most, least)))
		defer stop()
		return work(timed, thinker)
	})
	if ctx.Err() != nil {
		return ctx.Err()
	}
	return r.failure(bot, err)
}

// choose accepts the best move so far from a search that has run out of time.
func choose(ctx context.Context, bot bots.Bot, record *rules.Record) (rules.Move, error) {
	choice, err := bot.Move(ctx, record)
	switch {
	case err != nil && !errors.Is(err, ctx.Err()):
		return 0, err
	case !slices.Contains(record.Legal(), choice.Move):
		return 0, errors.New("it chose no legal move")
	}
	return choice.Move, nil
}

// Move is a bot's move in a game that has not ended. It thinks for no longer than budget.
func (r *Roster) Move(ctx context.Context, bot *Bot, record *rules.Record, seed uint64, budget time.Duration) (m rules.Move, err error) {
	if len(record.Legal()) == 1 {
		return record.Legal()[0], nil
	}
	err = r.withBot(ctx, bot, seed, min(r.think, budget), func(ctx context.Context, thinker *engine.Bot) (err error) {
		m, err = choose(ctx, thinker, record)
		return err
	})
	return m, err
}

// catchPanic keeps one bot's panic from ending everybody's games.
func catchPanic(work func() error) (err error) {
	defer func() {
		if cause := recover(); cause != nil {
			err = fmt.Errorf("internal error, please report it: %v", cause)
		}
	}()
	return work()
}

// failure is the error, if any, of a bot.
func (r *Roster) failure(bot *Bot, err error) error { return r.failureOf("bot "+bot.ID, err) }

// failureOf keeps the cause, which may name a path, from the client.
func (r *Roster) failureOf(who string, err error) error {
	if err == nil || errors.Is(err, context.Canceled) {
		return err
	}
	r.warn(fmt.Errorf("%s: %w", who, err))
	return fault.BotFailed.Because("the server's output says why")
}
