package train

import (
	"errors"
	"fmt"
	"path/filepath"
	"strings"

	"github.com/spf13/cobra"

	"github.com/kingmaker/kingmaker/datasets"
	"github.com/kingmaker/kingmaker/games"
	"github.com/kingmaker/kingmaker/internal/console"
	"github.com/kingmaker/kingmaker/internal/formats/importer"
	"github.com/kingmaker/kingmaker/internal/formats/pgn"
)

func importCommand(catalog games.Catalog) *cobra.Command {
	cmd := &cobra.Command{
		Use:   "import FILE… --out DIR",
		Short: "Make a dataset of the games in PDN or PGN files",
		Long: `Make a dataset of real games, for train fit to learn from. The files may be gzipped.
A broken or unfinished game is named and skipped.`,
		Example: `  train import acf.pdn --out data/acf
  train import "archive/*.pgn.gz" --keep all --out data/masters`,
		Args: cobra.MinimumNArgs(1),
	}
	game, workers := console.GameFlag(cmd), console.WorkersFlag(cmd)
	decoder := console.EncodingFlag(cmd)
	keep := keepFlag(cmd, datasets.Winners, keepUsage)
	out := outputFlags(cmd, "the dataset's `folder`")
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		if _, err := catalog.Find(*game); err != nil {
			return &games.SpecError{Err: err}
		}
		paths, err := expand(args)
		if err != nil {
			return err
		}
		size, err := totalSize(paths)
		if err != nil {
			return err
		}
		job := importer.Job{Paths: paths, Decoder: *decoder, Game: *game, Catalog: catalog, Keep: *keep, Workers: *workers}
		totals, err := runImport(cmd, job, size, *out)
		if err != nil {
			return err
		}
		return reportImport(cmd, totals, *keep, *out)
	}
	return cmd
}

// totalSize refuses a path that is no file.
func totalSize(paths []string) (size int64, err error) {
	for _, path := range paths {
		info, err := stat(path)
		if err != nil {
			return 0, err
		}
		if info.IsDir() {
			return 0, fmt.Errorf("%s is a folder: name its files, as in %s", path, filepath.Join(path, "*.pdn"))
		}
		size += info.Size()
	}
	return size, nil
}

// runImport claims the folder only once it has a shard to put there, so that
// --force with a bad file costs nothing.
func runImport(cmd *cobra.Command, job importer.Job, size int64, out string) (importer.Totals, error) {
	refusal := fmt.Errorf("%s already holds a dataset: choose another folder, or overwrite it with --force", out)
	force, _ := cmd.Flags().GetBool("force")
	if existing, _ := datasets.Paths(out); isDir(out) && len(existing) > 0 && !force {
		return importer.Totals{}, refusal
	}
	progress := console.NewProgress(cmd, "importing", size>>10, "KiB")
	defer progress.Close()
	job.Progress = func(bytes int64) { progress.Set(bytes >> 10) }
	job.Problem = func(err error) {
		if _, oneGame := errors.AsType[*pgn.Error](err); oneGame {
			err = fmt.Errorf("skipped %w", err)
		}
		progress.Notef("%s", console.Printable(err.Error()))
	}
	var release func()
	job.Save = func(shard *datasets.Shard) (err error) {
		if release == nil {
			var existing []string
			if existing, release, err = claimDataset(cmd, out); err != nil {
				return err
			} else if len(existing) > 0 {
				return refusal
			}
		}
		return shard.Save(datasets.ShardPath(out, shard.First))
	}
	totals, err := job.Run(cmd.Context())
	if release != nil {
		release()
	}
	if err != nil && totals.Games > 0 {
		progress.Notef("%s keeps the first %d games", out, totals.Games)
	}
	return totals, err
}

func reportImport(cmd *cobra.Command, totals importer.Totals, keep datasets.Keep, out string) error {
	err := console.Report(cmd, totals, func(w *strings.Builder) {
		if totals.Games > 0 {
			fmt.Fprintf(w, "%s: %d games, %d rows (%s); %d skipped\n", out, totals.Games, totals.Rows, keep, totals.Skipped)
		}
	})
	switch {
	case totals.Games == 0:
		return errors.New("no game could be imported, and nothing was written")
	case totals.BadFiles > 0:
		return fmt.Errorf("%d of the files could not be read to the end; %s holds the rest", totals.BadFiles, out)
	case totals.Rows == 0 && keep == datasets.Winners:
		console.Notef(cmd, "warning: nothing to learn from, since no winner made a move: --keep unbeaten takes drawn games too")
	case totals.Rows == 0:
		console.Notef(cmd, "warning: nothing to learn from, since the games have no moves")
	}
	return err
}
