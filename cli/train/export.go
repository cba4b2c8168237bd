package train

import (
	"context"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strings"

	"github.com/spf13/cobra"

	"github.com/kingmaker/kingmaker/encode"
	"github.com/kingmaker/kingmaker/games"
	"github.com/kingmaker/kingmaker/internal/console"
	"github.com/kingmaker/kingmaker/internal/formats/display"
	"github.com/kingmaker/kingmaker/internal/formats/export"
	"github.com/kingmaker/kingmaker/internal/formats/pgn"
	"github.com/kingmaker/kingmaker/internal/neural/mlp"
	"github.com/kingmaker/kingmaker/internal/run/rundir"
	"github.com/kingmaker/kingmaker/internal/sys/atomicfile"
	"github.com/kingmaker/kingmaker/nn"
)

func exportCommand(catalog games.Catalog) *cobra.Command {
	cmd := &cobra.Command{
		Use:   "export PATH --out FILE",
		Short: "Write a dataset or a model in another program's format",
		Long: `Write a dataset, a model or a part of a run in the format that --out ends with:

  .pdn .pgn       the games of a dataset that kept all moves, with their scores as [%eval]
  .txt            POSITION | SCORE | RESULT for each scored move of such a dataset, as bullet reads it
  .csv .parquet   a row for each move, with the network's inputs, the legal outputs and the target
  .onnx           a model

In text, the score is in centipawns and the result is 1.0, 0.5 or 0.0, both for the first seat.
A score stands for an expected result of 1/(1+exp(-SCORE/256)), and ±3000 for a certain one.
Those of an outside engine are its own.

A table has these columns. In CSV the lists are JSON.
  game, ply, seat   where the move is, each counted from 0
  game_hash         equal for equal games; split training data from test data by it
  position, move    the position before the move, and the move, in the game's notation
  legal             for each legal move, the policy outputs whose sum scores it
  target            those of the move played; target_index is its place in legal
  score             the mover's expected result by its search, or empty
  result            the mover's, from 0 to 1; result_1… are those of the seats after it
  phase             the phase whose weights a value network uses here
  x0, x1…           the network's inputs, in the encoding that the command names

An ONNX model maps inputs to outputs, both float32 with a row for each position. The outputs
are logits. A value network gives those of each phase in turn, of which only the row's
phase counts. Play rounds that network to integers, so its values differ slightly.`,
		Example: `  train export data/acf --out acf.pdn
  train export data/acf --out acf.parquet --model runs/checkers
  train export runs/chess --out chess.txt
  train export runs/checkers --net value --out value.onnx`,
		Args: cobra.ExactArgs(1), ValidArgsFunction: console.Paths("parquet", "safetensors"),
	}
	game := console.GameFlag(cmd)
	kind := netFlag(cmd, "the `network` whose inputs a table has, or that is taken of a run: policy or value")
	model := console.PathFlag(cmd, "model", "give a table the inputs of this `model` file or run (default: those of the run that is exported, or of a new network)", "safetensors")
	out := outputFlags(cmd, "the `file` to write", "pdn", "pgn", "txt", "csv", "parquet", "onnx")
	cmd.RunE = func(cmd *cobra.Command, args []string) (err error) {
		format := strings.ToLower(filepath.Ext(*out))
		isTable := format == ".csv" || format == ".parquet"
		switch {
		case *model != "" && !isTable:
			return console.Usagef("--model is for a table, in .csv or .parquet")
		case format == ".onnx":
			return exportModel(cmd, catalog, args[0], *kind, *out)
		case !isTable && format != ".txt" && !writesGames(catalog, format):
			return console.Usagef("%s names no format: end it with .pdn, .pgn, .txt, .csv, .parquet or .onnx", *out)
		}
		data := export.Dataset{Kind: *kind}
		if data.Game, data.Files, err = listData(catalog, *game, args); err == nil && isTable {
			err = chooseInputs(cmd, &data, args[0], *model)
		}
		if err != nil {
			return err
		}
		return exportDataset(cmd, data, format, *out)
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

func exportModel(cmd *cobra.Command, catalog games.Catalog, path string, kind nn.Kind, out string) error {
	net, err := loadModel(cmd, path, kind)
	if err != nil {
		return err
	}
	var enc encode.Encoder
	if len(mlp.Of(net).Tables()) > 0 {
		d, err := catalog.Find(net.Game)
		if err != nil {
			return fmt.Errorf("%s has pattern tables, which only a program that knows its game can export: %w", path, err)
		}
		enc = d.EncoderOf(net)
		if err := net.Check(net.Kind, d.Rules, enc); err != nil {
			return fmt.Errorf("%s: %w", path, err)
		}
	}
	release, err := console.ClaimFile(cmd, out)
	if err != nil {
		return err
	}
	defer release()
	if err := atomicfile.WriteBytes(out, export.ONNX(net, enc)); err != nil {
		return err
	}
	return console.Report(cmd, map[string]any{"kind": net.Kind, "game": net.Game, "encoding": net.Encoding, "layers": net.Sizes()}, func(w *strings.Builder) {
		fmt.Fprintln(w, display.Printable(fmt.Sprintf("%s: the %s network of %s, with layers %v and the encoding %s", out, net.Kind, net.Game, net.Sizes(), net.Encoding)))
	})
}

// chooseInputs gives a table those of a model: the one that is named, or a run's own, or else a new one's.
func chooseInputs(cmd *cobra.Command, data *export.Dataset, path, model string) error {
	if model == "" && rundir.Dir(path).HoldsRun() {
		model = path
	}
	if data.Encoder = data.Game.Encoders()[0]; model == "" {
		return nil
	}
	net, err := loadModel(cmd, model, data.Kind)
	if err != nil {
		return err
	}
	data.Kind, data.Encoder = net.Kind, data.Game.EncoderOf(net)
	if err := net.Check(net.Kind, data.Game.Rules, data.Encoder); err != nil {
		return fmt.Errorf("%s: %w", model, err)
	}
	return nil
}

func exportDataset(cmd *cobra.Command, data export.Dataset, format, out string) error {
	write, known := map[string]func(export.Dataset, context.Context, io.Writer) (export.Totals, error){
		".csv": export.Dataset.CSV, ".parquet": export.Dataset.Parquet, ".txt": export.Dataset.Text, pgn.Extension(data.Game.Rules): export.Dataset.Games,
	}[format]
	if game := data.Game.Rules; !known {
		return console.Usagef("games of %s are written as %s, not %s", game.Name(), pgn.Extension(game), format)
	}
	var rows int64
	folder, _ := os.Stat(filepath.Dir(out)) // one that is missing holds no shard
	for _, file := range data.Files {
		if own, _ := os.Stat(filepath.Dir(file.Path)); format == ".parquet" && os.SameFile(folder, own) {
			return console.Usagef("%s would lie among the shards, and be taken for one: write it to another folder", out)
		}
		rows += file.Rows
	}
	if rows == 0 {
		return fmt.Errorf("%s holds no moves", data.Files[0].Path)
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
		totals, err = write(data, cmd.Context(), w)
		return err
	})
	progress.Close()
	if err != nil {
		return err
	}
	return console.Report(cmd, totals, func(w *strings.Builder) {
		switch {
		case format == ".txt":
			fmt.Fprintf(w, "%s: %d games, %d scored positions\n", out, totals.Games, totals.Rows)
		case totals.Encoding != "":
			fmt.Fprintf(w, "%s: %d games, %d moves, with a %s network's inputs in the encoding %s\n", out, totals.Games, totals.Rows, data.Kind, totals.Encoding)
		default:
			fmt.Fprintf(w, "%s: %d games, %d moves\n", out, totals.Games, totals.Rows)
		}
	})
}
