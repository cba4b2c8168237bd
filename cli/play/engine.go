package play

import (
	"cmp"
	"fmt"
	"slices"
	"sync"

	"github.com/spf13/cobra"

	"github.com/kingmaker/kingmaker/games"
	"github.com/kingmaker/kingmaker/internal/console"
	"github.com/kingmaker/kingmaker/internal/engine"
	"github.com/kingmaker/kingmaker/internal/engine/hub"
	"github.com/kingmaker/kingmaker/internal/engine/server"
	"github.com/kingmaker/kingmaker/internal/engine/uci"
	"github.com/kingmaker/kingmaker/internal/players"
	"github.com/kingmaker/kingmaker/rules"
)

// defaultHashMB is what a bot that thinks for a second has.
const defaultHashMB = 64

func engineCommand(catalog games.Catalog) *cobra.Command {
	cmd := &cobra.Command{
		Use:   "engine",
		Short: "Run a bot as a UCI or Hub engine, for a GUI or a match runner",
		Long: `Run a bot as an engine on standard input and output.

UCI is the protocol of chess GUIs. Other games use their own notation in it for
positions and moves. Hub is the protocol of draughts GUIs, and its default game is
international draughts.

A limit in the bot's spec is a ceiling on every search but an infinite one. On a clock, a move gets
about the time left divided by the moves to go (at most 25), plus three quarters of the increment.
A hard move can take three times that, but never more than half of the clock, or four fifths on the
last move of a period.

The UCI options are Hash (in MB), Threads, MultiPV, Clear Hash, Ponder, Model (a model file
or a run's folder), Game, and Move Overhead (the milliseconds that a move loses on its way
to the GUI's clock). Hub has hash, threads, model, move-overhead and variant, in which
normal is international draughts and english is checkers.

UCI's go takes depth, nodes, movetime, mate, searchmoves, infinite, ponder and the clocks,
where w is the seat named White, or else the first. With no limit it takes one second.
"movestogo 0" means that there is no period, and "mate N" searches 2N plies with no unsafe
pruning. "depth" prunes as usual, unlike depth=N alone in a spec.

Endgame tables are loaded or built at isready. An error comes as "info string error: …", and a
refused option keeps its value. After a bad position, or with no move to make, the answer is
"bestmove 0000". When its input ends, the engine gives a search two seconds to finish.`,
		Example: `  play engine --game chess
  play engine --protocol hub
  echo go depth 8 | play engine --bot classic`,
		Args: cobra.NoArgs,
	}
	gameSpec := console.GameFlag(cmd)
	botSpec := botFlag(cmd)
	seed := console.SeedFlag(cmd)
	protocol := cmd.Flags().String("protocol", "uci", "the `protocol`: uci or hub")
	console.Suggest(cmd, "protocol", "uci", "hub")
	cmd.RunE = func(cmd *cobra.Command, _ []string) error {
		serve := uci.Serve
		switch *protocol {
		case "uci":
		case "hub":
			serve = hub.Serve
			if *gameSpec == "" && !players.NamesModel(*botSpec) {
				*gameSpec = defaultHubGame(catalog)
			}
		default:
			return console.Usagef("--protocol is %q, and must be uci or hub", *protocol)
		}
		config, err := engineConfig(cmd, catalog, *gameSpec, *botSpec)
		if err != nil {
			return err
		}
		config.Seed = *seed
		return serve(cmd.Context(), cmd.InOrStdin(), cmd.OutOrStdout(), config)
	}
	return cmd
}

// defaultHubGame is the game that Hub's GUIs expect, or "" if the catalog lacks it.
func defaultHubGame(catalog games.Catalog) string {
	for _, d := range catalog {
		if hub.Variant(d.Rules) == hub.Normal {
			return d.Rules.Name()
		}
	}
	return ""
}

func engineConfig(cmd *cobra.Command, catalog games.Catalog, gameSpec, botSpec string) (server.Config, error) {
	d, err := players.Game(catalog, gameSpec, botSpec)
	if err != nil {
		return server.Config{}, err
	}
	s, err := specOrDefault(cmd, d, botSpec)
	if err != nil {
		return server.Config{}, err
	}
	config := server.Config{
		Bot: s.Kind, Version: console.Version(), Ceiling: s.Ceiling,
		Defaults: server.Settings{Game: d.Rules.Name(), Model: s.Model, HashMB: cmp.Or(s.HashMB, defaultHashMB), Threads: max(s.Threads, 1)},
		Open:     servedBot{catalog, botSpec}.open,
	}
	if botSpec == "" {
		config.Defaults.Model = ""
	}
	for _, other := range catalog {
		config.Games = append(config.Games, other.Rules)
	}
	return config, nil
}

// A servedBot is the text of --bot, under a GUI's options.
type servedBot struct {
	catalog games.Catalog
	text    string
}

// open checks the settings at once, and leaves the endgame tables until a bot is wanted.
func (b servedBot) open(settings server.Settings) (rules.Game, server.Factory, error) {
	d, err := b.catalog.Find(settings.Game)
	if err != nil {
		return nil, nil, err
	}
	s, err := b.spec(d, settings)
	if err == nil {
		err = s.Check(d)
	}
	load := sync.OnceValues(func() (players.Player, error) { return s.Load(d) })
	return d.Rules, func(seed uint64) (*engine.Bot, error) {
		player, err := load()
		if err != nil {
			return nil, err
		}
		return player.Start(seed)
	}, err
}

func (b servedBot) spec(d *games.Definition, settings server.Settings) (s players.Spec, err error) {
	if b.text == "" && settings.Model == "" {
		s = players.Strongest(d)
	} else if s, err = players.Parse(d, cmp.Or(b.text, players.Search)); err != nil {
		return s, err
	} else if s.Model = settings.Model; s.Model != "" && !slices.Contains(players.Keys(d, s.Kind), "model") {
		return s, fmt.Errorf("%s takes no model", s.Kind)
	}
	s.HashMB, s.Threads = settings.HashMB, settings.Threads // GUIs set these on every engine, and a bot that has no use for them ignores them
	return s, nil
}
