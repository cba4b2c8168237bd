package train

import (
	"fmt"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/spf13/cobra"

	"github.com/kingmaker/kingmaker/datasets"
	"github.com/kingmaker/kingmaker/games"
	"github.com/kingmaker/kingmaker/internal/console"
	"github.com/kingmaker/kingmaker/internal/formats/openings"
	"github.com/kingmaker/kingmaker/internal/run/distinct"
	"github.com/kingmaker/kingmaker/internal/sys/atomicfile"
	"github.com/kingmaker/kingmaker/selfplay"
)

func selfplayCommand(catalog games.Catalog) *cobra.Command {
	cmd := &cobra.Command{
		Use:   "selfplay --out DIR",
		Short: "Play bots against each other into a dataset",
		Long: `Play bots against each other, and store their moves as Parquet shards.
The same command goes on after an interruption, and a larger --games extends the dataset.`,
		Example: `  train selfplay --bot random --bot greedy --games 200000 --out data/greedy
  train selfplay --bot search:nodes=500,noise=0.05 --keep all --games 5000 --out data/search`,
		Args: cobra.NoArgs,
	}
	game, seed, workers := console.GameFlag(cmd), console.SeedFlag(cmd), console.WorkersFlag(cmd)
	specs := cmd.Flags().StringArray("bot", []string{"random", "greedy"}, "a `bot`, repeated in seat order; the list begins again where seats are left")
	count := console.CountFlag(cmd, "games", 20000, 1, 2e9, "games to play")
	keep := keepFlag(cmd, datasets.Winners, keepUsage)
	lines := addOpeningFlags(cmd, "")
	out := outputFlags(cmd, "the dataset's `folder`")
	cmd.RunE = func(cmd *cobra.Command, _ []string) error {
		d, err := catalog.ForBots(*game, *specs...)
		if err != nil {
			return err
		}
		known := *game != "" || slices.ContainsFunc(*specs, console.NamesModel)
		d, records, err := lines.read(cmd, catalog, d, known)
		if err != nil {
			return err
		}
		if seats := len(d.Rules.Seats()); len(*specs) > seats {
			return console.Usagef("%d bots, but %s has %d seats", len(*specs), d.Rules.Name(), seats)
		}
		job := selfplay.Job{Game: d, Openings: records, Games: int64(*count), Seed: *seed, Workers: *workers, Keep: *keep}
		job.Source = fmt.Sprintf("selfplay with seed %d", *seed)
		for _, spec := range *specs {
			player, err := d.Player(spec)
			if err != nil {
				return err
			}
			job.Players = append(job.Players, player)
			job.Source += ", " + player.Name
			if player.Model != "" {
				job.Source += fmt.Sprintf(" (model %.12s)", player.Model)
			}
			if player.Tables != "" {
				job.Source += " (tables of " + player.Tables + ")"
			}
			if player.Book != "" {
				job.Source += " (book of " + player.Book + ")"
			}
		}
		if len(records) > 0 {
			job.Source += " (openings: " + openings.Summary(records) + ")"
		}
		return runSelfplay(cmd, job, *out)
	}
	return cmd
}

// selfplayResult counts the whole dataset, but its rate only this call's games.
type selfplayResult struct {
	Games          int64   `json:"games"`
	Rows           int64   `json:"rows"`
	Seconds        float64 `json:"seconds"`
	GamesPerSecond float64 `json:"games_per_second"`
}

func runSelfplay(cmd *cobra.Command, job selfplay.Job, out string) error {
	existing, release, err := lockDataset(out)
	if err != nil {
		return err
	}
	defer release()
	var result selfplayResult
	if force, _ := cmd.Flags().GetBool("force"); force && len(existing) > 0 {
		result, err = replaceGames(cmd, job, out, existing)
	} else if result, err = playGames(cmd, job, out, existing); err != nil && result.Games > 0 {
		console.Notef(cmd, "%s keeps %d games; %s", out, result.Games, resumeAdvice(cmd))
	}
	if err != nil {
		return err
	}
	return console.Report(cmd, result, func(w *strings.Builder) {
		fmt.Fprintf(w, "%s: %d games, %d rows (%s); %.0f games a second\n", out, result.Games, result.Rows, job.Keep, result.GamesPerSecond)
	})
}

// replaceGames plays on a stage, and replaces the old shards once every game is there. It goes
// on with the games that the same job has left on the stage.
func replaceGames(cmd *cobra.Command, job selfplay.Job, out string, old []string) (result selfplayResult, err error) {
	stage, err := atomicfile.ResumeStage(out)
	if err != nil {
		return result, err
	}
	staged, err := datasets.Paths(stage.Dir())
	if err == nil {
		_, _, err = findGaps(job, staged)
	}
	if err != nil || len(staged) == 0 { // what is there was left by other work
		staged = nil
		if stage, err = atomicfile.NewStage(out); err != nil {
			return result, err
		}
	}
	if result, err = playGames(cmd, job, stage.Dir(), staged); err != nil {
		console.Notef(cmd, "%s still holds its old games; the same command goes on from the %d new ones", out, result.Games)
		return result, err
	}
	if result.Rows == 0 {
		stage.Discard()
		return result, fmt.Errorf("no move was kept, so %s still holds its old games", out)
	}
	return result, stage.Commit(old)
}

// playGames plays those games of a job that the existing shards of a folder lack.
func playGames(cmd *cobra.Command, job selfplay.Job, out string, existing []string) (selfplayResult, error) {
	result, gaps, err := findGaps(job, existing)
	if err != nil {
		return selfplayResult{}, err
	}
	began, resumed := time.Now(), result.Games
	if resumed > 0 {
		console.Notef(cmd, "%s already holds %d games", out, resumed)
	}
	progress := console.NewProgress(cmd, "playing", job.Games-resumed, "games")
	defer progress.Close()
	var mu sync.Mutex
	var different distinct.Counter
	for _, gap := range gaps {
		before := result.Games - resumed
		job.First, job.Games = gap[0], gap[1]-gap[0]
		job.Progress = func(done int64) { progress.Set(before + done) }
		err := job.Play(cmd.Context(), func(shard *datasets.Shard) error {
			if err := shard.Save(datasets.ShardPath(out, shard.First)); err != nil {
				return err
			}
			mu.Lock()
			defer mu.Unlock()
			result.Games, result.Rows = result.Games+shard.Played, result.Rows+int64(shard.Len())
			for _, game := range shard.Games {
				if different.Count(2) < 2 {
					different.Add(game.Hash)
				}
			}
			return nil
		})
		if err != nil {
			return result, err
		}
	}
	progress.Close()
	result.Seconds = time.Since(began).Seconds()
	result.GamesPerSecond = float64(result.Games-resumed) / max(result.Seconds, 1e-9)
	if result.Games-resumed > 1 && different.Count(2) < 2 {
		console.Notef(cmd, "warning: nothing to learn from, since these bots repeat one game or none was kept: add noise=0.1 to a bot")
	}
	return result, nil
}

// findGaps counts the shards that an earlier call of the same job left, and lists
// the spans of game numbers that are still to play.
func findGaps(job selfplay.Job, paths []string) (have selfplayResult, gaps [][2]int64, err error) {
	const advice = "choose another folder, or overwrite it with --force"
	next := int64(0)
	for _, path := range paths {
		file, err := datasets.Stat(path)
		switch {
		case err != nil:
			return have, nil, fmt.Errorf("%w: delete it to have its games played again", err)
		case file.Game != job.Game.Rules.Name() || file.Keep != job.Keep || file.Source != job.Source:
			return have, nil, fmt.Errorf("%s holds other games (%s, keep %s, %s): %s", path, file.Game, file.Keep, file.Source, advice)
		case file.First+file.Played > job.Games:
			return have, nil, fmt.Errorf("%s goes beyond the %d games asked for: %s", path, job.Games, advice)
		case file.First > next:
			gaps = append(gaps, [2]int64{next, file.First})
		}
		next = file.First + file.Played
		have.Games, have.Rows = have.Games+file.Played, have.Rows+file.Rows
	}
	return have, append(gaps, [2]int64{next, job.Games}), nil
}
