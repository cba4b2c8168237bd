package train

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/kingmaker/kingmaker/games"
	"github.com/kingmaker/kingmaker/internal/console"
	"github.com/kingmaker/kingmaker/internal/formats/display"
	"github.com/kingmaker/kingmaker/internal/run/stored"
)

func inspectCommand(catalog games.Catalog) *cobra.Command {
	cmd := &cobra.Command{
		Use:     "inspect PATH",
		Short:   "Verify and describe a dataset, a model or a run",
		Long:    "Verify and describe a dataset, a model or a run: every checksum, and that every recorded move is legal.",
		Example: "  train inspect runs/checkers\n  train inspect data/greedy --json",
		Args:    cobra.ExactArgs(1), ValidArgsFunction: console.Paths("parquet", "safetensors"),
	}
	game, workers := console.GameFlag(cmd), console.WorkersFlag(cmd)
	console.JSONFlag(cmd)
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		screen := &progressScreen{cmd: cmd}
		facts, err := stored.Inspector{Catalog: catalog, Game: *game, Workers: *workers, Progress: func(done, total int64) {
			screen.show("verifying", done, total, "rows")
		}}.Inspect(cmd.Context(), args[0])
		screen.clear()
		if err != nil {
			return err
		}
		return console.Report(cmd, facts, func(w *strings.Builder) { describeFacts(w, facts) })
	}
	return cmd
}

func describeFacts(w *strings.Builder, in stored.Facts) {
	line := func(label, format string, args ...any) {
		fmt.Fprintln(w, display.Printable(fmt.Sprintf("%-12s %s", label, fmt.Sprintf(format, args...))))
	}
	line("game", "%s", in.Game)
	if g := in.Last; g != nil {
		line("run", "generation %d, %d games in %s, Elo %+.0f ± %.0f", g.Generation, g.TotalGames, elapsed(*g), g.Elo, g.EloError)
	}
	for _, model := range in.Models {
		line("model", "%s, encoding %s, checksum %.12s", model.Description, model.Encoding, model.Checksum)
		for _, key := range slices.Sorted(maps.Keys(model.Training)) {
			if key != "settings" { // too long for a line, and in the JSON
				line("  "+key, "%s", model.Training[key])
			}
		}
	}
	if f := in.DatasetFacts; f != nil && f.Shards > 0 {
		line("games", "%d, of which %d have rows and %d of those are distinct", f.Games, f.KeptGames, f.DistinctGames)
		line("wins by seat", "%s", strings.Trim(fmt.Sprint(f.Wins), "[]"))
		line("rows", "%d (%s)", f.Rows, strings.Trim(fmt.Sprint(f.Keep), "[]"))
		line("shards", "%d, %.2f MB", f.Shards, float64(f.Bytes)/1e6)
		if f.MissingGames > 0 {
			line("warning", "%d games before the last are missing, as when a shard is lost; train selfplay plays them again", f.MissingGames)
		}
		if f.DistinctGames < 2 {
			line("warning", "nothing to learn from: the dataset is empty or one game repeated; let the bots vary with noise=")
		}
	}
}
