package train

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/kingmaker/kingmaker/datasets"
	"github.com/kingmaker/kingmaker/games"
	"github.com/kingmaker/kingmaker/internal/console"
	"github.com/kingmaker/kingmaker/internal/formats/openings"
	"github.com/kingmaker/kingmaker/internal/players"
	"github.com/kingmaker/kingmaker/internal/run/datadir"
	"github.com/kingmaker/kingmaker/rules"
	"github.com/kingmaker/kingmaker/selfplay"
	"github.com/kingmaker/kingmaker/train"
)

// usualPlies are enough to keep many thousands of games apart. More would leave few of them level.
const usualPlies = 8

func selfplayCommand(catalog games.Catalog) *cobra.Command {
	cmd := &cobra.Command{
		Use:   "selfplay --out DIR",
		Short: "Play bots against each other into a dataset",
		Long: `Play bots against each other, and store their moves as Parquet shards.
The same command goes on after an interruption, and a larger --games extends the dataset.

Bots that never move at random would repeat a few games, so theirs begin with 8 random plies, or
with fewer in a very short game or after a line of --openings. There are none, unless you ask,
where a bot is random or greedy or has noise, or where the game has dice.`,
		Example: `  train selfplay --bot random --bot greedy --games 200000 --out data/greedy
  train selfplay --bot search:nodes=500,noise=0.05 --keep all --games 5000 --out data/search
  train selfplay --game chess --bot uci:cmd=stockfish,depth=6 --adjudicate 1 --keep all --out data/stockfish`,
		Args: cobra.NoArgs,
	}
	game, seed, workers := console.GameFlag(cmd), console.SeedFlag(cmd), console.WorkersFlag(cmd)
	specs := cmd.Flags().StringArray("bot", []string{"random", "greedy"}, "a `bot`, repeated in seat order; the list begins again where seats are left")
	count := console.CountFlag(cmd, "games", 20000, 1, 2e9, "games to play")
	keep := keepFlag(cmd, datasets.Winners, keepUsage)
	lines := openingFlags(cmd, "")
	plies := console.CountFlag(cmd, "opening-plies", 0, 0, 1000, "random plies that open each game (default: see above)")
	adjudicate := cmd.Flags().Float64("adjudicate", 0, "`share` of the games, from 0 to 1, that end once the searches agree on the result, as in a run")
	out := outputFlags(cmd, "the dataset's `folder`")
	cmd.RunE = func(cmd *cobra.Command, _ []string) error {
		d, err := players.Game(catalog, *game, *specs...)
		if err != nil {
			return err
		}
		known := *game != "" || slices.ContainsFunc(*specs, players.NamesModel)
		d, records, err := lines.Read(cmd, catalog, d, known)
		if err != nil {
			return err
		}
		if err := console.CheckRules(d); err != nil {
			return err
		}
		if seats := len(d.Rules.Seats()); len(*specs) > seats {
			return console.Usagef("%d bots, but %s has %d seats", len(*specs), d.Rules.Name(), seats)
		}
		if !(*adjudicate >= 0 && *adjudicate <= 1) || *adjudicate > 0 && len(d.Rules.Seats()) > 2 {
			return console.Usagef("--adjudicate is a share from 0 to 1, of games for two")
		}
		job := selfplay.Job{Game: d, Openings: records, Games: int64(*count), Seed: *seed, Workers: *workers, Keep: *keep}
		job.Source = fmt.Sprintf("selfplay with seed %d", *seed)
		for _, spec := range *specs {
			player, err := players.Load(d, spec)
			if err != nil {
				return err
			}
			job.Players = append(job.Players, player)
			job.Source += ", " + player.Text
			if player.Checksum != "" {
				job.Source += fmt.Sprintf(" (model %.12s)", player.Checksum)
			}
			if player.Tables != "" {
				job.Source += " (tables of " + player.Tables + ")"
			}
			if player.Book != nil {
				job.Source += " (book of " + player.Book.Name() + ")"
			}
		}
		if len(records) > 0 {
			job.Source += " (openings: " + openings.Summary(records) + ")"
		}
		if !cmd.Flags().Changed("opening-plies") && !slices.ContainsFunc(job.Players, movesAtRandom) && !rules.HasChance(d.Rules) {
			*plies = min(usualPlies, (&train.RunOptions{Game: d, Openings: records}).DefaultSettings().OpeningPlies)
		}
		if *plies > 0 {
			job.Opening = func(*rand.Rand) int { return *plies }
			job.Source += fmt.Sprintf(" (%d random plies)", *plies)
		}
		if *adjudicate > 0 {
			job.Adjudicate, job.WinScore = *adjudicate, float32(d.Settings().WinScore)
			job.Source += fmt.Sprintf(" (%v adjudicated)", *adjudicate)
		}
		return runSelfplay(cmd, job, *out)
	}
	return cmd
}

func movesAtRandom(p players.Player) bool {
	return p.Kind == players.Random || p.Kind == players.Greedy || p.Noise > 0
}

func runSelfplay(cmd *cobra.Command, job selfplay.Job, out string) error {
	screen, left := &progressScreen{cmd: cmd}, job.Games
	job.Progress = func(done int64) { screen.show("playing", done, left, "games") }
	totals, err := datadir.Recording{Job: job, Dir: out, Force: forced(cmd), Begin: func(have int64) {
		if left -= have; have > 0 {
			screen.notef("%s already holds %d games", out, have)
		}
	}}.Play(cmd.Context())
	screen.clear()
	switch {
	case totals.Staged:
		screen.notef("%s still holds its old games; the same command goes on from the %d new ones", out, totals.Games)
	case err != nil && totals.Games > 0:
		screen.notef("%s keeps %d games; %s", out, totals.Games, resumeAdvice(cmd))
	case totals.Repeats:
		screen.notef("warning: nothing to learn from, since these bots repeat one game or none was kept: raise --opening-plies, or add noise=0.1 to a bot")
	}
	if err != nil {
		return err
	}
	return console.Report(cmd, totals, func(w *strings.Builder) {
		fmt.Fprintf(w, "%s: %d games, %d rows (%s); %.0f games a second\n", out, totals.Games, totals.Rows, job.Keep, totals.GamesPerSecond)
	})
}
