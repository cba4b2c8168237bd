package train

import (
	"cmp"
	"context"
	"path/filepath"
	"time"

	"github.com/kingmaker/kingmaker/internal/run/chart"
	"github.com/kingmaker/kingmaker/internal/run/report"
	"github.com/kingmaker/kingmaker/internal/run/rundir"
	"github.com/kingmaker/kingmaker/internal/sys/parallel"
)

// A reportState is what a run remembers of its report.
type reportState struct {
	// learned is the section on the game, as of a generation. It is not made again before due.
	learned    []chart.Section
	generation int
	due        time.Time
	// live says that the file tells a browser to keep loading it.
	live bool
}

// writeReport spends about a hundredth of a run's time on finding what it has learned, and does so once more at its end.
func (r *run) writeReport(live bool) error {
	c, state := r.state, &r.report
	if newest, began := c.last().Generation, time.Now(); state.due.IsZero() || !live || newest != state.generation && began.After(state.due) {
		// As a worker's task, so that a panic in a game's own code is an error here as it is in self-play.
		err := parallel.For(context.Background(), 1, 1, func(context.Context, int, int) error {
			state.learned = report.Learned(r.Game, r.folder, newest, live)
			return nil
		})
		if err != nil {
			return err
		}
		state.generation, state.due = newest, began.Add(100*time.Since(began))
	}
	absolute, _ := filepath.Abs(r.Dir) // which gives "." a name
	source, err := report.NewSource(filepath.Base(cmp.Or(absolute, r.Dir)), c.Config, c.History)
	if err != nil {
		return err
	}
	source.Learned, source.Live, state.live = state.learned, live, live
	return r.writeView(rundir.Report, report.Sources{source}.WriteHTML)
}

// closeReport leaves the report of a run that was cut short as that of one that has ended.
func (r *run) closeReport() {
	if r.report.live && len(r.state.History) > 0 {
		_ = r.writeReport(false) // the error that ended the run is the one to tell
	}
}
