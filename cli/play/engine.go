package play

import (
	"context"
	"maps"
	"slices"
	"strconv"
	"strings"
	"sync"

	"github.com/spf13/cobra"

	"github.com/kingmaker/kingmaker/bots"
	"github.com/kingmaker/kingmaker/games"
	"github.com/kingmaker/kingmaker/internal/console"
	"github.com/kingmaker/kingmaker/internal/engine/hub"
	"github.com/kingmaker/kingmaker/internal/engine/server"
	"github.com/kingmaker/kingmaker/internal/engine/uci"
	"github.com/kingmaker/kingmaker/internal/formats/spec"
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

A limit in the bot's spec is a ceiling on every search but an infinite one.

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
			if *gameSpec == "" && !console.NamesModel(*botSpec) {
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
	d, err := catalog.ForBots(gameSpec, botSpec)
	if err != nil {
		return server.Config{}, err
	}
	player, err := playerOrDefault(cmd, withoutTables(d), botSpec, 1)
	if err != nil {
		return server.Config{}, err
	}
	name, options, err := spec.Parse(player.Name)
	if err != nil {
		return server.Config{}, err
	}
	config := server.Config{
		Bot: name, Version: console.Version(), Ceiling: player.Ceiling,
		Defaults: server.Settings{Game: d.Rules.Name(), Model: options["model"], HashMB: defaultHashMB, Threads: 1},
		Open:     servedBot{catalog, name, options, botSpec == ""}.open,
	}
	for _, other := range catalog {
		config.Games = append(config.Games, other.Rules)
	}
	if hash, err := strconv.Atoi(options["hash"]); err == nil {
		config.Defaults.HashMB = hash
	}
	if threads, err := strconv.Atoi(options["threads"]); err == nil {
		config.Defaults.Threads = threads
	}
	return config, nil
}

// A servedBot is a valid spec, which a GUI's options change.
type servedBot struct {
	catalog games.Catalog
	name    string
	options map[string]string
	// byDefault says that no bot was named, so that a model makes it search.
	byDefault bool
}

// open checks the settings at once, and leaves the endgame tables until a bot is wanted.
func (b servedBot) open(settings server.Settings) (rules.Game, bots.Factory, error) {
	d, err := b.catalog.Find(settings.Game)
	if err != nil {
		return nil, nil, err
	}
	if _, err := b.player(withoutTables(d), settings); err != nil {
		return nil, nil, err
	}
	load := sync.OnceValues(func() (games.Player, error) { return b.player(d, settings) })
	return d.Rules, func(seed uint64) (bots.Bot, error) {
		player, err := load()
		if err != nil {
			return nil, err
		}
		return player.New(seed)
	}, nil
}

func (b servedBot) player(d *games.Definition, settings server.Settings) (games.Player, error) {
	name, options := b.name, maps.Clone(b.options)
	delete(options, "model")
	if settings.Model != "" {
		options["model"] = settings.Model
		if b.byDefault {
			name = "search"
		}
	}
	options["hash"], options["threads"] = strconv.Itoa(settings.HashMB), strconv.Itoa(settings.Threads)
	player, err := d.Player(joinSpec(name, options))
	// GUIs set Threads and Hash on every engine, but not every bot takes them.
	for _, key := range []string{"threads", "hash"} {
		if err != nil {
			delete(options, key)
			player, err = d.Player(joinSpec(name, options))
		}
	}
	return player, err
}

// withoutTables is a game in which a spec is checked as usual, but no endgame tables are opened.
func withoutTables(d *games.Definition) *games.Definition {
	light := *d
	if d.Endgames != nil {
		light.Endgames = unopened{d.Endgames}
	}
	return &light
}

type unopened struct{ games.Endgames }

func (unopened) Open(context.Context, int, int, func(done, total int64)) (rules.Tables, error) {
	return nil, nil
}

func joinSpec(name string, options map[string]string) string {
	var pairs []string
	for _, key := range slices.Sorted(maps.Keys(options)) {
		pairs = append(pairs, key+"="+spec.Quote(options[key]))
	}
	return strings.TrimSuffix(name+":"+strings.Join(pairs, ","), ":")
}
