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
	bots             []string
	side, hint, save string
	seed             uint64
	workers          *int
}

func gameCommand(catalog games.Catalog) *cobra.Command {
	cmd := &cobra.Command{
		Use:   "play",
		Short: "Play a game in the terminal",
		Long: `Play a game in the terminal. Type a move, or help for the other commands.

A bot is written name[:key=value,…]:
  search[:model=PATH]      searches over the value network; the default
  policy[:model=PATH]      plays the policy network's first choice
  classic                  the game's hand-written bot
  greedy, random, first    the simplest strategies
  uci:cmd=COMMAND          an outside engine
Those that search take depth=N, nodes=N, time=50ms (default 1s) or pace=50ms (the mean
over the game), and threads=N (default: --workers if they are timed, and otherwise 1).
search takes tables=N, the pieces of its endgame tables, or 0 for none.
Any takes noise=P, the chance of a random move.`,
		Example: `  play
  play --side 2 --bot classic:depth=4
  play --bot human --save evening.pdn
  play --load evening.pdn
  play --bot greedy --bot search:time=100ms`,
	}
	flags := gameFlags{setup: setupFlags(cmd, catalog), workers: console.WorkersFlag(cmd)}
	cmd.Flags().StringArrayVar(&flags.bots, "bot", nil, "your opponent; or repeated, a `bot` or human for each seat in order (default search)")
	cmd.Flags().StringVar(&flags.side, "side", "", "your `seat`, by name or by number from 1 (default: the one to move)")
	cmd.Flags().StringVar(&flags.hint, "hint", "", "the `bot` that gives hints (default search)")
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
	d, record, err := flags.open(flags.bots...)
	if err != nil {
		return err
	}
	specs, err := seatSpecs(record, flags.bots, flags.side)
	if err != nil {
		return err
	}
	if flags.save != "" {
		if err := console.RefuseExisting(cmd, flags.save); err != nil {
			return err
		}
	}
	s := newSitting(cmd, d, record, flags)
	defer s.close()
	if err := s.seat(specs, flags.hint); err != nil {
		return err
	}
	if err := s.keep(); err != nil {
		return err
	}
	s.greet()
	err = s.run()
	if cmd.Context().Err() != nil {
		s.interrupted()
	}
	if keepErr := s.keep(); keepErr != nil && cmd.Context().Err() != nil {
		s.warn(keepErr) // an interrupted command's error is not shown
	} else {
		err = errors.Join(err, keepErr)
	}
	return errors.Join(err, s.botFailure, s.screen.err)
}
