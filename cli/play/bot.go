package play

import (
	"context"
	"errors"
	"runtime"
	"slices"

	"github.com/spf13/cobra"

	"github.com/kingmaker/kingmaker/bots"
	"github.com/kingmaker/kingmaker/games"
	"github.com/kingmaker/kingmaker/internal/console"
	"github.com/kingmaker/kingmaker/rules"
)

// botFlag adds --bot to a command that seats one.
func botFlag(cmd *cobra.Command) *string {
	return cmd.Flags().String("bot", "", "the `bot`, as name[:key=value,…] (default search)")
}

// playerOrDefault makes the bot of a spec. For "" that is search, or in a game with
// no shipped model the strongest bot that needs none. A timed search gets a thread for
// each worker that has a core.
func playerOrDefault(cmd *cobra.Command, d *games.Definition, spec string, workers int) (games.Player, error) {
	cores := min(workers, runtime.GOMAXPROCS(0))
	if spec != "" {
		return d.PlayerOn(spec, cores)
	}
	player, cause := d.PlayerOn("search", cores)
	if cause == nil || errors.Is(cause, context.Canceled) {
		return player, cause
	}
	standIn := "greedy"
	if d.Classic != nil {
		standIn = "classic"
	}
	console.Notef(cmd, "%s stands in for search (%s)", standIn, errors.Unwrap(cause))
	return d.PlayerOn(standIn, cores)
}

// startBot calls a factory, but does not wait out a slow one after Ctrl-C.
func startBot(ctx context.Context, player games.Player, seed uint64) (bots.Bot, error) {
	type made struct {
		bot bots.Bot
		err error
	}
	ready := make(chan made)
	go func() {
		bot, err := player.New(seed)
		select {
		case ready <- made{bot, err}:
		case <-ctx.Done():
			if err == nil {
				_ = bot.Close() // nobody is left to tell
			}
		}
	}()
	select {
	case result := <-ready:
		return result.bot, result.err
	case <-ctx.Done():
		return nil, ctx.Err()
	}
}

// askBot returns a bot's move, which it has checked.
func askBot(ctx context.Context, bot bots.Bot, record *rules.Record) (bots.Choice, error) {
	choice, err := bot.Move(ctx, record)
	if ctx.Err() != nil {
		return choice, ctx.Err()
	}
	return choice, checkChoice(record, choice, err)
}

// checkChoice returns a bot's error, or one for an illegal move.
func checkChoice(record *rules.Record, choice bots.Choice, err error) error {
	if err == nil && !slices.Contains(record.Legal(), choice.Move) {
		return errors.New("the bot chose an illegal move")
	}
	return err
}
