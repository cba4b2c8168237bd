package train

import (
	"errors"
	"fmt"
	"strconv"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"github.com/kingmaker/kingmaker/games"
	"github.com/kingmaker/kingmaker/internal/console"
	"github.com/kingmaker/kingmaker/internal/formats/display"
	"github.com/kingmaker/kingmaker/internal/run/stored"
	"github.com/kingmaker/kingmaker/train"
)

func fitCommand(catalog games.Catalog) *cobra.Command {
	cmd := &cobra.Command{
		Use:   "fit DATA… --out FILE",
		Short: "Fit a network to datasets",
		Long: `Fit a network to datasets of any size: folders of shards, single shards or runs.
A dataset that pandas or DuckDB has written again needs --game.
Each epoch reports its loss and accuracy on one game in twenty, which is held out.
They are chosen by a hash of their moves, so that a repeated game never counts as unseen.

A policy is accurate when its best move is the one played, and a value when it is within 0.1
of its target. Forced moves, random openings and a searching bot's noise are left out, so
there are fewer samples than rows. Past 262,144 games the count of distinct ones is an estimate.`,
		Example: `  train fit data/greedy --out greedy.safetensors
  train fit data/search --net value --epochs 8 --out value.safetensors
  train fit data/search --hidden 256,256 --out deep.safetensors
  train fit data/acf --from runs/checkers --rate 0.001 --out tuned.safetensors`,
		Args: cobra.MinimumNArgs(1), ValidArgsFunction: console.Paths("parquet"),
	}
	game, seed, workers := console.GameFlag(cmd), console.SeedFlag(cmd), console.WorkersFlag(cmd)
	kind := netFlag(cmd, "the `network` to fit: policy or value")
	keep := keepFlag(cmd, "", "whose `moves` to learn: winners, unbeaten or all (default: all that the data holds)")
	epochs := console.CountFlag(cmd, "epochs", 3, 1, 10000, "passes over the data")
	hidden := new(widths)
	cmd.Flags().Var(hidden, "hidden", "hidden `units`, or for a policy those of up to four layers, as in 256,256 (default: the game's, as in a run)")
	console.Suggest(cmd, "hidden")
	from := console.PathFlag(cmd, "from", "go on from a `model` file, or from a run's network, in place of random weights; it may be of a variant with the same board", "safetensors")
	batch := console.CountFlag(cmd, "batch", 0, 1, 65536, "samples in a step (default: the game's)")
	rate := cmd.Flags().Float64("rate", 0, "Adam's learning rate, which falls to 0 over the fit (default: the game's)")
	out := outputFlags(cmd, "the model's `file`", "safetensors")
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		if cmd.Flags().Changed("rate") && !(*rate > 0 && *rate <= 1e38) {
			return console.Usagef("--rate must be a number above 0, such as 0.003")
		}
		release, err := console.ClaimFile(cmd, *out)
		if err != nil {
			return err
		}
		defer release()
		o := train.FitOptions{Kind: *kind, Keep: *keep, Hidden: *hidden, Batch: *batch, Rate: *rate, Epochs: *epochs, Seed: *seed, Workers: *workers}
		if *from != "" {
			if o.From, err = loadModel(cmd, *from, *kind); err != nil {
				return err
			}
			o.Kind = o.From.Kind
		}
		if o.Game, o.Files, err = listData(catalog, *game, args); err != nil && *game == "" && o.From != nil {
			o.Game, o.Files, err = listData(catalog, o.From.Game, args) // for files that name no game
		}
		if err != nil {
			return err
		}
		return runFit(cmd, *out, o)
	}
	return cmd
}

// widths is the value of --hidden.
type widths []int

func (w *widths) Type() string { return "ints" }

func (w *widths) String() string {
	return strings.ReplaceAll(strings.Trim(fmt.Sprint(*w), "[]"), " ", ",")
}

func (w *widths) Set(text string) error {
	*w = nil
	for part := range strings.SplitSeq(text, ",") {
		width, err := strconv.Atoi(strings.TrimSpace(part))
		if err != nil || width < 1 || width > 8192 {
			return errors.New("it must be a whole number from 1 to 8192, or several with commas")
		}
		*w = append(*w, width)
	}
	return nil
}

func runFit(cmd *cobra.Command, out string, options train.FitOptions) error {
	var rows int64
	for _, file := range options.Files {
		rows += file.Rows * int64(options.Epochs)
	}
	progress := console.NewProgress(cmd, "fitting", rows, "rows")
	defer progress.Close()
	options.Progress = func(share float64) { progress.Set(int64(share * float64(rows))) }
	options.OnEpoch = func(e train.Epoch) { progress.Notef("%s", describeEpoch(e)) }
	began := time.Now()
	net, epochs, err := train.Fit(cmd.Context(), options)
	if err != nil {
		return err
	}
	progress.Close()
	if err := net.Save(out); err != nil {
		return err
	}
	result := struct {
		train.Epoch
		Seconds float64 `json:"seconds"`
	}{epochs[len(epochs)-1], time.Since(began).Seconds()}
	return console.Report(cmd, result, func(w *strings.Builder) {
		fmt.Fprintf(w, "%s: a %s network fitted to %d samples in %.1f s, loss %.4f\n", out, stored.Describe(net), result.Samples, result.Seconds, result.Loss)
		fmt.Fprintf(w, "Play it: %s\n", playCommand(net.Kind, out))
	})
}

func describeEpoch(e train.Epoch) string {
	heldOut := "no game held out"
	if e.HeldOutSamples > 0 {
		heldOut = fmt.Sprintf("held out: loss %.4f, accuracy %s", e.HeldOutLoss, display.Percent(e.HeldOutAccuracy, 1))
	}
	return fmt.Sprintf("epoch %d: loss %.4f, accuracy %s; %s; %d distinct games of %d",
		e.Epoch, e.Loss, display.Percent(e.Accuracy, 1), heldOut, e.DistinctGames, e.Games)
}
