package play

import (
	"maps"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"github.com/kingmaker/kingmaker/bots"
	"github.com/kingmaker/kingmaker/games"
	"github.com/kingmaker/kingmaker/internal/console"
	"github.com/kingmaker/kingmaker/internal/engine/uci"
	"github.com/kingmaker/kingmaker/internal/formats/spec"
	"github.com/kingmaker/kingmaker/rules"
)

// defaultHashMB is what a bot that thinks for a second has.
const defaultHashMB = 64

func engineCommand(catalog games.Catalog) *cobra.Command {
	cmd := &cobra.Command{
		Use:   "engine",
		Short: "Run a bot as a UCI engine, for a GUI or a match runner",
		Long: `Run a bot as a UCI engine on standard input and output. Games other than chess
use their own notation for positions and moves. A limit in the bot's spec is a
ceiling on every search but an infinite one.`,
		Example: `  play engine --game chess
  echo go depth 8 | play engine --bot classic`,
		Args: cobra.NoArgs,
	}
	gameSpec := console.GameFlag(cmd)
	botSpec := botFlag(cmd)
	seed := console.SeedFlag(cmd)
	cmd.RunE = func(cmd *cobra.Command, _ []string) error {
		d, err := catalog.ForBots(*gameSpec, *botSpec)
		if err != nil {
			return err
		}
		player, err := playerOrDefault(cmd, d, *botSpec, 1)
		if err != nil {
			return err
		}
		name, options, err := spec.Parse(player.Name)
		if err != nil {
			return err
		}
		config := servedBot{catalog, name, options, *botSpec == ""}.config(d)
		config.Seed = *seed
		return uci.Serve(cmd.Context(), cmd.InOrStdin(), cmd.OutOrStdout(), config)
	}
	return cmd
}

// A servedBot is a valid spec, which a GUI's options change.
type servedBot struct {
	catalog games.Catalog
	name    string
	options map[string]string
	// byDefault says that no bot was named, so that a model makes it search.
	byDefault bool
}

func (b servedBot) config(d *games.Definition) uci.Config {
	config := uci.Config{
		Name:     "Kingmaker " + b.name,
		Defaults: uci.Settings{Game: d.Rules.Name(), Model: b.options["model"], HashMB: defaultHashMB, Threads: 1},
		Open:     b.open,
	}
	for _, other := range b.catalog {
		config.Games = append(config.Games, other.Rules.Name())
	}
	// An option that is absent reads as 0, which is no limit.
	config.Ceiling.Depth, _ = strconv.Atoi(b.options["depth"])
	config.Ceiling.Nodes, _ = strconv.ParseInt(b.options["nodes"], 10, 64)
	config.Ceiling.Time, _ = time.ParseDuration(b.options["time"])
	config.Ceiling.Pace, _ = time.ParseDuration(b.options["pace"])
	if hash, err := strconv.Atoi(b.options["hash"]); err == nil {
		config.Defaults.HashMB = hash
	}
	if threads, err := strconv.Atoi(b.options["threads"]); err == nil {
		config.Defaults.Threads = threads
	}
	return config
}

func (b servedBot) open(settings uci.Settings) (rules.Game, bots.Factory, error) {
	d, err := b.catalog.Find(settings.Game)
	if err != nil {
		return nil, nil, err
	}
	name, options := b.name, maps.Clone(b.options)
	delete(options, "model")
	if settings.Model != "" {
		if options["model"] = settings.Model; b.byDefault {
			name = "search"
		}
	}
	options["hash"], options["threads"] = strconv.Itoa(settings.HashMB), strconv.Itoa(settings.Threads)
	player, err := d.Player(joinSpec(name, options))
	if err != nil { // GUIs set Hash and Threads on every engine, but not every bot searches
		delete(options, "hash")
		delete(options, "threads")
		player, err = d.Player(joinSpec(name, options))
	}
	return d.Rules, player.New, err
}

func joinSpec(name string, options map[string]string) string {
	var pairs []string
	for _, key := range slices.Sorted(maps.Keys(options)) {
		pairs = append(pairs, key+"="+spec.Quote(options[key]))
	}
	return strings.TrimSuffix(name+":"+strings.Join(pairs, ","), ":")
}
