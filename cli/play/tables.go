package play

import (
	"cmp"
	"fmt"
	"os"
	"strings"
	"text/tabwriter"
	"time"

	"github.com/spf13/cobra"

	"github.com/kingmaker/kingmaker/games"
	"github.com/kingmaker/kingmaker/internal/builtin/endgame"
	"github.com/kingmaker/kingmaker/internal/console"
	"github.com/kingmaker/kingmaker/internal/formats/display"
	"github.com/kingmaker/kingmaker/internal/players"
	"github.com/kingmaker/kingmaker/rules"
)

type tablesReport struct {
	Game   string `json:"game"`
	Pieces int    `json:"pieces"`
	Name   string `json:"name"`
	// Built is false for tables that were found whole.
	Built   bool    `json:"built"`
	Seconds float64 `json:"seconds"`
	// Path and Bytes are for tables that have a file.
	Path   string              `json:"path,omitempty"`
	Bytes  int64               `json:"bytes,omitempty"`
	Counts []rules.TablesCount `json:"counts,omitempty"`
}

func tablesCommand(catalog games.Catalog) *cobra.Command {
	cmd := &cobra.Command{
		Use:   "tables",
		Short: "Build or check the endgame tables",
		Long: `Build the endgame tables, or check those in the cache and rebuild them if they are
damaged. The usual ones are also built when first needed: four pieces, or three in
international, Russian and Brazilian draughts. Where a game allows one piece more, that
takes a minute or so, and up to 150 MB. ` + endgame.DirVariable + ` moves the cache.

The counts are for one side to move, with the draw counters at 0. Longest is the most plies
that a win needs to reach a move that clears those counters, or the end of the game.
--json gives the game, pieces, name, path, bytes, counts and seconds, and built, which is
false if the file was found whole.`,
		Example: "  play tables\n  play tables --pieces 5\n  play tables --game international --pieces 4",
		Args:    cobra.NoArgs,
	}
	gameSpec, workers := console.GameFlag(cmd), console.WorkersFlag(cmd)
	pieces := console.CountFlag(cmd, "pieces", 0, 1, 100, "the most pieces on the board; left out, the game's usual number")
	console.JSONFlag(cmd)
	cmd.RunE = func(cmd *cobra.Command, _ []string) error {
		d, err := players.Game(catalog, *gameSpec)
		if err != nil {
			return err
		}
		if d.Endgames == nil {
			return console.Usagef("%s has no endgame tables", d.Rules.Name())
		}
		usual, most := d.Endgames.Pieces()
		result := tablesReport{Game: d.Rules.Name(), Pieces: cmp.Or(*pieces, usual)}
		if result.Pieces < usual || result.Pieces > most {
			return console.Usagef("--pieces is %d, and in %s must be from %d to %d", result.Pieces, result.Game, usual, most)
		}
		if err := result.fill(cmd, d.Endgames, *workers); err != nil {
			return err
		}
		return console.Report(cmd, result, result.writeText)
	}
	return cmd
}

func (r *tablesReport) fill(cmd *cobra.Command, source games.Endgames, workers int) error {
	progress, began := console.NewTablesProgress(cmd, r.Pieces), time.Now()
	defer func() { r.Built, r.Seconds = progress.Close(), time.Since(began).Seconds() }()
	r.Path = source.Path(r.Pieces)
	tables, err := source.Store(cmd.Context(), r.Pieces, workers, progress.Set)
	if err != nil {
		return err
	}
	r.Name, r.Counts = tables.Name(), tables.Counts()
	if r.Path == "" {
		return nil
	}
	info, err := os.Stat(r.Path)
	if err != nil {
		return err
	}
	r.Bytes = info.Size()
	return nil
}

func (r *tablesReport) writeText(w *strings.Builder) {
	fmt.Fprintf(w, "%s: %s\n", r.Game, r.Name)
	if r.Path != "" {
		fmt.Fprintf(w, "%s, %.1f MB\n", display.Printable(r.Path), float64(r.Bytes)/1e6)
	}
	if len(r.Counts) == 0 {
		return
	}
	w.WriteByte('\n')
	table := tabwriter.NewWriter(w, 0, 0, 2, ' ', tabwriter.AlignRight)
	fmt.Fprintln(table, "Pieces\tPositions\tWins\tLosses\tDraws\tLongest\t")
	for _, c := range r.Counts {
		fmt.Fprintf(table, "%d\t%d\t%d\t%d\t%d\t%d\t\n", c.Pieces, c.Positions, c.Wins, c.Losses, c.Draws, c.Longest)
	}
	_ = table.Flush() // a Builder cannot fail
}
