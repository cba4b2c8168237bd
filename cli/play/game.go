package play

import (
	"errors"
	"math/rand/v2"

	"github.com/spf13/cobra"

	"github.com/kingmaker/kingmaker/games"
	"github.com/kingmaker/kingmaker/internal/console"
)

// gameFlags are those of the game in the terminal.
type gameFlags struct {
	*setup
	bots                    []string
	side, hint, save, clock string
	seed                    uint64
	workers                 *int
}

func gameCommand(catalog games.Catalog) *cobra.Command {
	cmd := &cobra.Command{
		Use:   "play",
		Short: "Play a game in the terminal",
		Long: `Play a game in the terminal. Type a move, or help for the other commands.

A bot is written name[:key=value,…]:
  search[:model=PATH]      searches over the value network; the default
  mcts[:model=PATH]        Monte Carlo tree search, on one thread; model=none needs no network
  policy[:model=PATH]      plays the policy network's first choice
  classic                  the game's hand-written bot, if it has one
  greedy, random, first    the simplest strategies
  uci:cmd=COMMAND          an outside engine; hub:cmd=COMMAND for one of draughts
Those that search take depth=N, nodes=N, time=50ms (default 1s) or pace=50ms (the mean
over the game), and threads=N (default: --workers if they are timed, and otherwise 1).
search takes tables=N, the pieces of its endgame tables, or 0 for none.
Any takes noise=P, the chance of a random move; book=FILE, to play from the lines of a PDN or
PGN file while they last; tc=10+0.1, a clock of its own in seconds; and name=TEXT, its name in
reports and files.

The board is plain ASCII in a pipe, or with NO_COLOR set. --load takes a game's moves, but not
its players, comments or result. If you resign with more than two seats, greedy takes yours, or
you come last if nobody else is playing. A game's move cap counts from a human's last move.
A bot that fails forfeits the game, and the exit status is then 1.`,
		Example: `  play
  play --side 2 --bot classic:depth=4
  play --clock 5m+3s --bot search:book=my-openings.pdn
  play --bot human --save evening.pdn
  play --load evening.pdn
  play --bot greedy --bot search:time=100ms`,
	}
	flags := gameFlags{setup: setupFlags(cmd, catalog), workers: console.WorkersFlag(cmd)}
	cmd.Flags().StringArrayVar(&flags.bots, "bot", nil, "your opponent; or repeated, a `bot` or human for each seat in order (default search)")
	cmd.Flags().StringVar(&flags.side, "side", "", "your `seat`, by name or by number from 1 (default: the one to move)")
	cmd.Flags().StringVar(&flags.hint, "hint", "", "the `bot` that gives hints (default: a search, by the model that you are playing)")
	cmd.Flags().StringVar(&flags.clock, "clock", "", "play on the clock, with a time `control` such as 5m+3s or 40/90m")
	console.Suggest(cmd, "clock", "3m+2s", "5m+3s", "15m+10s")
	cmd.Flags().StringVar(&flags.save, "save", "", "keep the game in this `file`, as PDN or PGN")
	cmd.Flags().Uint64Var(&flags.seed, "seed", 0, "the seed of every random choice (default: a new one for each game)")
	console.ForceFlag(cmd)
	console.SuggestBy(cmd, "bot", console.Bots(catalog, humanSpec))
	console.SuggestBy(cmd, "hint", console.Bots(catalog))
	console.SuggestBy(cmd, "side", suggestSides(catalog, flags.game))
	cmd.RunE = func(cmd *cobra.Command, _ []string) error {
		if !cmd.Flags().Changed("seed") {
			flags.seed = rand.Uint64N(1e6)
		}
		return playGame(cmd, flags)
	}
	return cmd
}

func playGame(cmd *cobra.Command, flags gameFlags) error {
	control, err := parseClock(flags.clock)
	if err != nil {
		return err
	}
	d, record, err := flags.open(flags.bots...)
	if err != nil {
		return err
	}
	specs, err := seatSpecs(record, flags.bots, flags.side)
	if err != nil {
		return err
	}
	release, err := console.ClaimAll(cmd, saveOutput(flags.save, d))
	if err != nil {
		return err
	}
	defer release()
	g := newTerminalGame(cmd, d, record, flags)
	defer g.close()
	if err := g.seat(specs, flags.hint, control); err != nil {
		return err
	}
	if err := g.autosave(); err != nil {
		return err
	}
	g.greet()
	err = g.run()
	if cmd.Context().Err() != nil {
		g.interrupted()
	}
	if saveErr := g.autosave(); saveErr != nil && cmd.Context().Err() != nil {
		g.warn(saveErr) // an interrupted command's error is not shown
	} else {
		err = errors.Join(err, saveErr)
	}
	return errors.Join(err, g.botFailure, g.screen.err)
}
