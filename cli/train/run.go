package train

import (
	"cmp"
	"fmt"
	"path/filepath"
	"regexp"
	"time"

	"github.com/spf13/cobra"

	"github.com/kingmaker/kingmaker/games"
	"github.com/kingmaker/kingmaker/internal/console"
	"github.com/kingmaker/kingmaker/internal/formats/spec"
	"github.com/kingmaker/kingmaker/internal/players"
	"github.com/kingmaker/kingmaker/internal/run/settings"
	"github.com/kingmaker/kingmaker/internal/run/stored"
	"github.com/kingmaker/kingmaker/train"
)

var afterLine = fmt.Sprintf("; up to %d random plies follow, or as --opening-plies and --long-opening-plies say", train.PliesAfterLine)

// runFlags are the flags of plain train.
type runFlags struct {
	game, out, from, config *string
	time                    *time.Duration
	generations, workers    *int
	seed                    *uint64
	force                   bool
	openings                console.OpeningFlags
	applySettings           func(*games.Settings)
}

func runCommand(catalog games.Catalog) *cobra.Command {
	cmd := &cobra.Command{
		Use:   "train",
		Short: "Teach a bot a board game by self-play",
		Long: `Teach a bot a board game by self-play: play, record, fit, rate, publish, and again.
The same command goes on with a run that was stopped, and a larger --time extends it.

--time or --generations says how long a run is. The flags from --first-games on are its settings,
which need no change; their defaults below are those of ` + catalog[0].Rules.Name() + `. Among them --games and
--nodes are only where generation 1 starts: later generations play more games, and search deeper.
A game is adjudicated as won once four searches in a row expect --win-score, and as drawn after
16 level plies without progress. A learning rate falls to 0 within each generation, from a peak
that falls as the inverse square root of the generation. Generation 0 uses --rate and --batch
for both networks. A search finishes the depth that it is in, so it passes --nodes a little.`,
		Example: `  train
  train --time 10m --out runs/long
  train --game chess --generations 20 --seed 7
  train --games 500 --game-growth 0 --out runs/level
  train --from runs/long --out runs/longer --time 1h
  train --openings ballots.pdn --out runs/ballots
  train --listen :4222 --time 1h`,
		Args: func(cmd *cobra.Command, args []string) error {
			if len(args) > 0 && args[0] != "" {
				if _, err := catalog.Find(args[0]); err == nil {
					return fmt.Errorf("%s is a game, not a command: write --game %[1]s", args[0])
				}
			}
			return cobra.NoArgs(cmd, args)
		},
	}
	flags := cmd.Flags()
	flags.SortFlags = false
	f := runFlags{
		game:        console.GameFlag(cmd),
		out:         console.PathFlag(cmd, "out", "the run's `folder` (default: runs/GAME)"),
		time:        flags.Duration("time", 2*time.Minute, "working time of the whole run; no limit with --generations alone"),
		generations: console.CountFlag(cmd, "generations", 0, 0, 1e6, "stop after this generation; 0 is the classic recipe alone"),
		seed:        console.SeedFlag(cmd),
		workers:     console.WorkersFlag(cmd),
		from:        console.PathFlag(cmd, "from", "start from a `model` file, or from both models of a run's folder, also of a variant with the same board", "safetensors"),
		config:      console.PathFlag(cmd, "config", "a JSON `file` with any of these flags as keys, such as a run's config.json", "json"),
	}
	f.openings = openingFlags(cmd, afterLine)
	flags.BoolVar(&f.force, "force", false, "start afresh, and replace the run in the folder once generation 0 is whole")
	console.JSONFlag(cmd)
	spread := addClusterFlags(cmd)
	f.applySettings = settingFlags(cmd, catalog)
	cmd.RunE = func(cmd *cobra.Command, _ []string) error {
		if *f.config != "" {
			if err := applyConfig(cmd, *f.config); err != nil {
				return err
			}
		}
		options, err := f.options(cmd, catalog)
		if err != nil {
			return err
		}
		screen := &progressScreen{cmd: cmd}
		if options.Actors, err = spread.actors(screen, options); err != nil {
			return err
		}
		return watchRun(cmd.Context(), screen, options)
	}
	return cmd
}

// options layers the settings: the game's defaults, the run's own config.json,
// and then what is given now.
func (f runFlags) options(cmd *cobra.Command, catalog games.Catalog) (o train.RunOptions, err error) {
	o = train.RunOptions{Dir: *f.out, Seed: *f.seed, Force: f.force, Workers: *f.workers}
	if o.Time, o.LastGeneration, err = limits(cmd, *f.time, f.generations); err != nil {
		return o, err
	}
	game := *f.game
	if *f.from != "" {
		if o.From, err = stored.Models(*f.from); err != nil {
			return o, err
		}
		game = cmp.Or(game, o.From[0].Game)
	}
	if config := new(train.Config); o.Dir != "" && config.Load(o.Dir) == nil {
		game = cmp.Or(game, config.Game)
	}
	if o.Game, err = players.Game(catalog, game); err != nil {
		return o, err
	}
	if o.Game, o.Openings, err = f.openings.Read(cmd, catalog, o.Game, game != ""); err != nil {
		return o, err
	}
	if err := console.CheckRules(o.Game); err != nil {
		return o, err
	}
	o.Dir = cmp.Or(o.Dir, defaultFolder(catalog, o.Game))
	if err := checkReplaced(cmd, o.Dir); err != nil {
		return o, err
	}
	if err := o.LoadSettings(); err != nil {
		return o, err
	}
	if cmd.Flags().Changed("seed") {
		o.Seed = *f.seed
	}
	f.applySettings(&o.Settings)
	if err := settings.Check(o.Settings); err != nil {
		return o, console.Usagef("%w", err)
	}
	return o, nil
}

// limits reads --time and --generations. The second alone lifts the default time.
func limits(cmd *cobra.Command, limit time.Duration, generations *int) (time.Duration, *int, error) {
	switch given := cmd.Flags().Changed; {
	case limit <= 0:
		return 0, nil, console.Usagef("--time must be positive")
	case !given("generations"):
		return limit, nil, nil
	case !given("time"):
		return 0, generations, nil
	}
	return limit, generations, nil
}

// notInAFolderName is wider than what Windows forbids, so that no shell needs quotes.
var notInAFolderName = regexp.MustCompile(`[^\pL\pN_-]`)

// defaultFolder is named for the game, with its options unless they are the default.
func defaultFolder(catalog games.Catalog, d *games.Definition) string {
	name := d.Rules.Name()
	bare := spec.Name(name)
	if usual, _ := catalog.Find(bare); usual == d {
		name = bare
	}
	return filepath.Join("runs", notInAFolderName.ReplaceAllString(name, "-"))
}
