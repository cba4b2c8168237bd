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
	"github.com/kingmaker/kingmaker/internal/formats/display"
	"github.com/kingmaker/kingmaker/internal/formats/gamefile"
	"github.com/kingmaker/kingmaker/internal/formats/importer"
	"github.com/kingmaker/kingmaker/internal/formats/pgn"
	"github.com/kingmaker/kingmaker/internal/formats/spec"
	"github.com/kingmaker/kingmaker/internal/run/datadir"
	"github.com/kingmaker/kingmaker/internal/run/stored"
)

func importCommand(catalog games.Catalog) *cobra.Command {
	cmd := &cobra.Command{
		Use:   "import FILE… --out DIR",
		Short: "Make a dataset of the games in PDN or PGN files",
		Long: `Make a dataset of real games, for train fit to learn from. The files may be gzipped.
A broken or unfinished game is named and skipped. The dataset appears only when it is
whole, and until then --force leaves the old one as it is. Scores are read from a match's
comments, as in {+0.31/12}, and from [%eval], which judges the position in which it stands.

If a file cannot be read to its end, or holds another game, the exit status is 1. The rest is
still imported, unless it would replace a dataset. --json gives games, skipped, rows and bad_files.`,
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
			return &spec.Error{Err: err}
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
		return runImport(cmd, job, size, *out)
	}
	return cmd
}

// totalSize refuses a path that is no file.
func totalSize(paths []string) (size int64, err error) {
	for _, path := range paths {
		info, err := stored.Stat(path)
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

// runImport leaves out as it was, unless the import comes to its end with something to learn from.
func runImport(cmd *cobra.Command, job importer.Job, size int64, out string) error {
	var totals importer.Totals
	var unusable error
	err := datadir.Replace(out, forced(cmd), func(stage string, replaces bool) (err error) {
		job.Save = func(shard *datasets.Shard) error { return shard.Save(datasets.ShardPath(stage, shard.First)) }
		if totals, err = importWithProgress(cmd, job, size); err != nil {
			return err
		}
		unusable = totals.Check(job.Keep, replaces)
		return unusable
	})
	if err != nil && unusable == nil {
		return err
	}
	err = console.Report(cmd, totals, func(w *strings.Builder) {
		if unusable == nil {
			fmt.Fprintf(w, "%s: %d games, %d rows (%s); %d skipped\n", out, totals.Games, totals.Rows, job.Keep, totals.Skipped)
		}
	})
	switch {
	case unusable != nil:
		return unusable
	case totals.BadFiles > 0:
		return fmt.Errorf("%d of the files could not be read to the end; %s holds the rest", totals.BadFiles, out)
	}
	return err
}

func importWithProgress(cmd *cobra.Command, job importer.Job, size int64) (importer.Totals, error) {
	progress := console.NewProgress(cmd, "importing", size>>10, "KiB")
	defer progress.Close()
	job.Progress = func(bytes int64) { progress.Set(bytes >> 10) }
	job.Identified = func(path string, d *games.Definition) {
		if note := gamefile.Note(path, d, job.Catalog); note != "" {
			progress.Notef("%s", display.Printable(note))
		}
	}
	job.Problem = func(err error) {
		if _, oneGame := errors.AsType[*pgn.Error](err); oneGame {
			err = fmt.Errorf("skipped %w", err)
		}
		progress.Notef("%s", console.Explain(err))
	}
	return job.Run(cmd.Context())
}
