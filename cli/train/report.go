package train

import (
	"fmt"
	"io"
	"path/filepath"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/kingmaker/kingmaker/games"
	"github.com/kingmaker/kingmaker/internal/console"
	"github.com/kingmaker/kingmaker/internal/run/rating"
	"github.com/kingmaker/kingmaker/internal/run/report"
	"github.com/kingmaker/kingmaker/internal/run/stored"
	"github.com/kingmaker/kingmaker/internal/sys/atomicfile"
)

func reportCommand(catalog games.Catalog) *cobra.Command {
	cmd := &cobra.Command{
		Use:   "report RUN… --out FILE",
		Short: "Draw several runs or fits on one set of plots",
		Long: `Draw runs (their folders) or fits (their model files) on one set of plots, and list
the settings that differ. The extension of --out chooses HTML, SVG or CSV. The page of
a single run also shows what it learned about its game.

The runs' strengths share a plot once 'train rate' has put them on one scale. Until then
each run has a plot of its own, since its own Elo cannot be compared with another's.`,
		Example: `  train report runs/narrow runs/wide --out widths.html
  train report random.safetensors greedy.safetensors --out teachers.csv`,
		Args: cobra.MinimumNArgs(1), ValidArgsFunction: console.Paths("safetensors"),
	}
	out := outputFlags(cmd, "the `file` to write: .html, .svg or .csv", "html", "svg", "csv")
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		paths, err := expand(args)
		if err != nil {
			return err
		}
		sources := make(report.Sources, len(paths))
		write, known := map[string]func(io.Writer) error{
			".html": sources.WriteHTML, ".htm": sources.WriteHTML, ".svg": sources.WriteSVG, ".csv": sources.WriteCSV,
		}[strings.ToLower(filepath.Ext(*out))]
		if !known {
			return console.Usagef("--out is %q, and must end in .html, .svg or .csv", *out)
		}
		for i, path := range paths {
			if sources[i], err = stored.Source(path); err != nil {
				return err
			}
		}
		release, err := console.ClaimFile(cmd, *out)
		if err != nil {
			return err
		}
		defer release()
		if len(paths) == 1 {
			sources[0].Learned = stored.Learned(catalog, paths[0])
		}
		runs := slices.DeleteFunc(slices.Clone(paths), func(path string) bool { return !stored.IsDir(path) })
		scale, shared := rating.Shared(runs)
		if shared {
			sources.SetScale(scale)
		}
		if err := atomicfile.Write(*out, write); err != nil {
			return err
		}
		if len(runs) > 1 && !shared {
			console.Notef(cmd, "These runs share no scale, so their strengths are drawn apart. To compare them, first run: %s", rateCommandLine(runs...))
		}
		return listDifferences(cmd, *out, paths, sources)
	}
	return cmd
}

func listDifferences(cmd *cobra.Command, out string, paths []string, sources report.Sources) error {
	var rows [][]string
	if len(sources) > 1 {
		rows = sources.Differences()
	}
	differences := map[string][]string{}
	for _, row := range rows {
		differences[row[0]] = row[1:]
	}
	return console.Report(cmd, map[string]any{"out": out, "differences": differences}, func(w *strings.Builder) {
		if len(rows) > 0 {
			console.WriteTable(w, append([][]string{append([]string{"setting"}, paths...)}, rows...), len(paths)+1)
		}
		fmt.Fprintf(w, "Wrote %s\n", out)
	})
}
