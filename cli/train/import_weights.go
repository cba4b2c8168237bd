package train

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/kingmaker/kingmaker/games"
	"github.com/kingmaker/kingmaker/internal/console"
	"github.com/kingmaker/kingmaker/internal/formats/weights"
	"github.com/kingmaker/kingmaker/internal/players"
	"github.com/kingmaker/kingmaker/internal/run/stored"
	"github.com/kingmaker/kingmaker/nn"
)

// maxWeightsBytes is the most that a model may have.
const maxWeightsBytes = 256 << 20

// withWeights lets the import command take a network's weights as well as games.
func withWeights(cmd *cobra.Command, catalog games.Catalog) *cobra.Command {
	cmd.Short += ", or a model of PyTorch weights"
	cmd.Long += `

Given one .safetensors file, make a model of it, and write that to the file --out. It must hold
the state dict of a network of linear layers, for the --game and --net that you name.
docs/python.md has an example. Each layer is NAME.weight, of shape [outputs, inputs], and perhaps
NAME.bias, in float16, float32 or float64. Layers are ordered by how their shapes fit together, and
then by the numbers in their names. Where that leaves a doubt, give --layers.

In some games a value network has separate weights for each phase, which the phase column of train
export gives. Stack them along a first dimension of every tensor, or leave that out for one set.

A value network's weights and biases have limits, which a refusal gives exactly. In the first layer
it is floor(32767/(A+1))/512, where A is the most inputs that can be 1 at once. In the second it is
floor(262143/(H+1))/256 for H hidden units, and never over 127: with 256 units it is 3.98.`
	cmd.Example += "\n  train import weights.safetensors --game checkers --net policy --out mine.safetensors"
	kind, importGames := netFlag(cmd, "the `network` that a .safetensors file holds: policy or value"), cmd.RunE
	layers := cmd.Flags().StringSlice("layers", nil, "the `names` of that file's layers from the inputs to the outputs, with commas, where several orders fit")
	console.Suggest(cmd, "layers")
	isWeights := func(path string) bool {
		return slices.Contains([]string{".safetensors", ".pt", ".pth"}, strings.ToLower(filepath.Ext(path)))
	}
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		switch given := slices.ContainsFunc(args, isWeights); {
		case !given && (cmd.Flags().Changed("net") || cmd.Flags().Changed("layers")):
			return console.Usagef("--net and --layers are for weights, in a .safetensors file")
		case !given:
			return importGames(cmd, args)
		case len(args) > 1:
			return console.Usagef("weights are imported one file at a time")
		case cmd.Flags().Changed("keep"):
			return console.Usagef("--keep is for games, not for weights")
		}
		d, err := players.Game(catalog, cmd.Flag("game").Value.String())
		if err != nil {
			return err
		}
		return importWeights(cmd, d, *kind, *layers, args[0], cmd.Flag("out").Value.String())
	}
	return cmd
}

func importWeights(cmd *cobra.Command, d *games.Definition, kind nn.Kind, layers []string, path, out string) error {
	info, err := stored.Stat(path)
	if err != nil {
		return err
	}
	if info.Size() > maxWeightsBytes {
		return fmt.Errorf("%s has %d MB, and a model has at most %d", path, info.Size()>>20, maxWeightsBytes>>20)
	}
	release, err := console.ClaimFile(cmd, out)
	if err != nil {
		return err
	}
	defer release()
	content, err := os.ReadFile(path)
	if err != nil {
		return err
	}
	net, err := weights.Import(content, d, kind, layers)
	if err != nil {
		return fmt.Errorf("%s: %w", path, err)
	}
	net.Training = map[string]string{"method": "import", "data": filepath.Base(path)}
	if err := net.Save(out); err != nil {
		return err
	}
	return console.Report(cmd, map[string]any{"kind": net.Kind, "game": net.Game, "encoding": net.Encoding, "layers": net.Sizes()}, func(w *strings.Builder) {
		fmt.Fprintf(w, "%s: a %s network of %s, with the encoding %s\n", out, stored.Describe(net), net.Game, net.Encoding)
		fmt.Fprintf(w, "Play it: %s\n", playCommand(net.Kind, out))
	})
}
