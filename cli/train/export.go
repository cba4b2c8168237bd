package train

import (
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strings"

	"github.com/spf13/cobra"

	"github.com/kingmaker/kingmaker/datasets"
	"github.com/kingmaker/kingmaker/games"
	"github.com/kingmaker/kingmaker/internal/console"
	"github.com/kingmaker/kingmaker/internal/formats/export"
	"github.com/kingmaker/kingmaker/internal/formats/pgn"
	"github.com/kingmaker/kingmaker/internal/sys/atomicfile"
	"github.com/kingmaker/kingmaker/nn"
)

func exportCommand(catalog games.Catalog) *cobra.Command {
	cmd := &cobra.Command{
		Use:   "export PATH --out FILE",
		Short: "Write a dataset or a model in another program's format",
		Long: `Write a dataset, a model or a part of a run in the format that --out ends with:

  .pdn .pgn       the games of a dataset that kept all moves
  .csv .parquet   a row for each move, with the network's inputs, the legal outputs and the target
  .onnx           a model

A table has these columns. In CSV the lists are JSON.
  game, ply, seat   where the move is, each counted from 0
  game_hash         equal for equal games; split training data from test data by it
  move              the move, in the game's notation
  legal             for each legal move, the policy outputs whose sum scores it
  target            those of the move played; target_index is its place in legal
  score             the mover's expected result by its search, or empty
  result            the mover's, from 0 to 1; result_1… are those of the seats after it
  phase             the phase whose weights a value network uses here
  x0, x1…           the network's inputs

An ONNX model maps inputs to outputs, both float32 with a row for each position. The outputs
are logits. A value network gives those of each phase in turn, of which only the row's
phase counts. Play rounds that network to integers, so its values differ slightly.`,
		Example: `  train export data/acf --out acf.pdn
  train export data/acf --out acf.parquet
  train export runs/checkers --net value --out value.onnx`,
		Args: cobra.ExactArgs(1), ValidArgsFunction: paths("parquet", "safetensors"),
	}
	game := console.GameFlag(cmd)
	kind := netFlag(cmd, "the `network` whose inputs a table has, or that is taken of a run: policy or value")
	out := outputFlags(cmd, "the `file` to write", "pdn", "pgn", "csv", "parquet", "onnx")
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		switch format := strings.ToLower(filepath.Ext(*out)); {
		case format == ".onnx":
			return exportModel(cmd, args[0], *kind, *out)
		case format == ".csv" || format == ".parquet" || writesGames(catalog, format):
			return exportDataset(cmd, catalog, *game, args[0], *kind, *out)
		}
		return console.Usagef("%s names no format: end it with .pdn, .pgn, .csv, .parquet or .onnx", *out)
	}
	return cmd
}

func writesGames(catalog games.Catalog, format string) bool {
	for _, d := range catalog {
		if pgn.Extension(d.Rules) == format {
			return true
		}
	}
	return format == ".pdn" || format == ".pgn"
}

func exportModel(cmd *cobra.Command, path string, kind nn.Kind, out string) error {
	net, err := loadModel(cmd, path, kind)
	if err != nil {
		return err
	}
	release, err := console.ClaimFile(cmd, out)
	if err != nil {
		return err
	}
	defer release()
	if err := atomicfile.WriteBytes(out, export.ONNX(net)); err != nil {
		return err
	}
	return console.Report(cmd, map[string]any{"kind": net.Kind, "game": net.Game, "layers": net.Sizes()}, func(w *strings.Builder) {
		fmt.Fprintln(w, console.Printable(fmt.Sprintf("%s: the %s network of %s, with layers %v", out, net.Kind, net.Game, net.Sizes())))
	})
}

func exportDataset(cmd *cobra.Command, catalog games.Catalog, game, path string, kind nn.Kind, out string) error {
	d, files, err := listData(catalog, game, []string{path})
	if err != nil {
		return err
	}
	data, format := export.Dataset{Game: d, Files: files}, strings.ToLower(filepath.Ext(out))
	rows, err := checkExport(data, kind, format, out)
	if err != nil {
		return err
	}
	release, err := console.ClaimFile(cmd, out)
	if err != nil {
		return err
	}
	defer release()
	progress := console.NewProgress(cmd, "exporting", rows, "rows")
	data.Progress = progress.Set
	var totals export.Totals
	err = atomicfile.Write(out, func(w io.Writer) (err error) {
		switch format {
		case ".csv":
			totals, err = data.CSV(cmd.Context(), w, kind)
		case ".parquet":
			totals, err = data.Parquet(cmd.Context(), w, kind)
		default:
			totals, err = data.Games(cmd.Context(), w)
		}
		return err
	})
	progress.Close()
	if err != nil {
		return err
	}
	return console.Report(cmd, totals, func(w *strings.Builder) {
		fmt.Fprintf(w, "%s: %d games, %d moves\n", out, totals.Games, totals.Rows)
	})
}

// checkExport counts the rows of a dataset, and refuses a format that they do not suit.
func checkExport(data export.Dataset, kind nn.Kind, format, out string) (rows int64, err error) {
	table, game := format == ".csv" || format == ".parquet", data.Game.Rules
	if !table && format != pgn.Extension(game) {
		return 0, console.Usagef("games of %s are written as %s, not %s", game.Name(), pgn.Extension(game), format)
	}
	folder, _ := os.Stat(filepath.Dir(out)) // one that is missing holds no shard
	for _, file := range data.Files {
		own, _ := os.Stat(filepath.Dir(file.Path))
		rows += file.Rows
		switch {
		case !table && file.Keep != datasets.All:
			return 0, fmt.Errorf("%s keeps only some moves (%s), and whole games need them all: make the dataset with --keep all", file.Path, file.Keep)
		case kind == nn.ValueKind && file.Keep == datasets.Winners:
			return 0, fmt.Errorf("%s keeps only the winners' moves, from which a value network learns nothing: make the dataset with --keep all", file.Path)
		case format == ".parquet" && os.SameFile(folder, own):
			return 0, console.Usagef("%s would lie among the shards, and be taken for one: write it to another folder", out)
		}
	}
	if rows == 0 {
		return 0, fmt.Errorf("%s holds no moves", data.Files[0].Path)
	}
	return rows, nil
}
