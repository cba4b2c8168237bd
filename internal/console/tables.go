package console

import (
	"context"
	"os"

	"github.com/spf13/cobra"

	"github.com/kingmaker/kingmaker/games"
	"github.com/kingmaker/kingmaker/internal/builtin/endgame"
	"github.com/kingmaker/kingmaker/rules"
)

// watchTables returns a copy of a catalog whose endgame tables say when they are being
// built, and stop at Ctrl-C, wherever a command comes to need them. root gives the
// command tree once it runs.
func watchTables(catalog games.Catalog, root func() *cobra.Command) (watched games.Catalog) {
	for _, d := range catalog {
		if d.Endgames != nil {
			d = new(*d)
			d.Endgames = watchedEndgames{d.Endgames, root}
		}
		watched = append(watched, d)
	}
	return watched
}

type watchedEndgames struct {
	games.Endgames
	root func() *cobra.Command
}

func (w watchedEndgames) Open(ctx context.Context, pieces, workers int, progress func(done, total int64)) (rules.Tables, error) {
	cmd := w.root()
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	defer context.AfterFunc(cmd.Context(), cancel)()
	shown := NewTablesProgress(cmd, pieces)
	if progress == nil {
		progress = shown.Set
	}
	tables, err := w.Endgames.Open(ctx, pieces, workers, progress)
	built := shown.Close()
	if built && err == nil {
		if _, err := os.Stat(w.Path(pieces)); err != nil {
			Notef(cmd, "warning: they cannot be saved, and will be built again: set %s to a folder that can be written", endgame.DirVariable)
		}
	}
	return tables, err
}

// A TablesProgress shows the building of endgame tables, if it comes to that.
type TablesProgress struct {
	cmd    *cobra.Command
	pieces int
	bar    *Progress
}

// NewTablesProgress shows nothing yet.
func NewTablesProgress(cmd *cobra.Command, pieces int) *TablesProgress {
	return &TablesProgress{cmd: cmd, pieces: pieces}
}

// Set is the progress of [games.Endgames].
func (p *TablesProgress) Set(done, total int64) {
	if p.bar == nil {
		Notef(p.cmd, "building the endgame tables of up to %d pieces", p.pieces)
		p.bar = NewProgress(p.cmd, "tables", total, "positions")
	}
	p.bar.Set(done)
}

// Close takes the bar away, and reports whether there was one.
func (p *TablesProgress) Close() (shown bool) {
	if p.bar != nil {
		p.bar.Close()
	}
	return p.bar != nil
}
