package play

import (
	"context"
	"errors"
	"runtime"
	"slices"
	"strconv"
	"strings"

	"github.com/spf13/cobra"

	"github.com/kingmaker/kingmaker/bots"
	"github.com/kingmaker/kingmaker/games"
	"github.com/kingmaker/kingmaker/internal/console"
	"github.com/kingmaker/kingmaker/rules"
)

// humanSpec stands for a person where a bot's spec is wanted.
const humanSpec = "human"

func isHuman(spec string) bool { return strings.EqualFold(strings.TrimSpace(spec), humanSpec) }

// seatSpecs returns a spec for each seat. With fewer than two bots given, the user
// has the seat that side names, or else the one to move, and "" is the default bot.
func seatSpecs(record *rules.Record, botSpecs []string, side string) ([]string, error) {
	names := record.Game().Seats()
	if slices.Contains(botSpecs, "") {
		return nil, console.Usagef("--bot is empty: name a bot, such as search or human")
	}
	if len(botSpecs) > 1 {
		if len(botSpecs) != len(names) {
			return nil, console.Usagef("--bot is given %d times, but %s has %d seats: give it once, or for each of %s",
				len(botSpecs), record.Game().Name(), len(names), strings.Join(names, ", "))
		}
		if side != "" {
			return nil, console.Usagef("--bot already fills every seat: leave out --side, and write --bot human for yours")
		}
		return botSpecs, nil
	}
	user := record.State().Seat()
	if side != "" {
		user = slices.IndexFunc(names, func(name string) bool { return strings.EqualFold(name, side) })
		if number, err := strconv.Atoi(side); err == nil && user < 0 {
			user = number - 1
		}
		if user < 0 || user >= len(names) {
			return nil, console.Usagef("there is no side %q: choose from %s, or 1 to %d", side, strings.Join(names, ", "), len(names))
		}
	}
	specs := slices.Repeat([]string{strings.Join(botSpecs, "")}, len(names))
	specs[user] = humanSpec
	return specs, nil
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
	if err == nil && !slices.Contains(record.Legal(), choice.Move) {
		err = errors.New("the bot chose an illegal move")
	}
	return choice, err
}
