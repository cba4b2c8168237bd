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
	"github.com/kingmaker/kingmaker/internal/engine"
	"github.com/kingmaker/kingmaker/internal/players"
	"github.com/kingmaker/kingmaker/rules"
)

// botFlag adds --bot to a command that seats one.
func botFlag(cmd *cobra.Command) *string {
	return cmd.Flags().String("bot", "", "the `bot`, as name[:key=value,…] (default search)")
}

// specOrDefault parses a spec. For "" it is the game's strongest bot.
func specOrDefault(cmd *cobra.Command, d *games.Definition, text string) (players.Spec, error) {
	if text != "" {
		return players.Parse(d, text)
	}
	s := players.Strongest(d)
	noteStandIn(cmd, d, s)
	return s, nil
}

func noteStandIn(cmd *cobra.Command, d *games.Definition, s players.Spec) {
	if s.Kind != players.Search {
		console.Notef(cmd, "%s stands in for search (no value model ships with %s: train one, and name it with model=PATH)", s.Text, d.Rules.Name())
	}
}

// playerOrDefault loads the bot of specOrDefault. A timed search gets a thread for each worker that has a core.
func playerOrDefault(cmd *cobra.Command, d *games.Definition, text string, workers int) (players.Player, error) {
	s, err := specOrDefault(cmd, d, text)
	if err != nil {
		return players.Player{}, err
	}
	return s.On(min(workers, runtime.GOMAXPROCS(0))).Load(d)
}

// startBot calls a factory, but does not wait out a slow one after Ctrl-C.
func startBot(ctx context.Context, player players.Player, seed uint64) (*engine.Bot, error) {
	type made struct {
		bot *engine.Bot
		err error
	}
	ready := make(chan made)
	go func() {
		bot, err := player.Start(seed)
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
	if err == nil && !slices.Contains(record.Legal(), choice.Move) {
		err = errors.New("the bot chose an illegal move")
	}
	return choice, err
}
