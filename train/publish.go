package train

import (
	"errors"
	"io"

	"github.com/kingmaker/kingmaker/internal/run/rundir"
	"github.com/kingmaker/kingmaker/internal/sys/atomicfile"
)

// writeCheckpoint makes the last generation part of the run, whatever fails after it.
func (r *run) writeCheckpoint() error {
	return atomicfile.Write(r.folder.Path(rundir.Checkpoint), r.state.write)
}

// publish writes the files that follow from the checkpoint. Doing so again
// does no harm, which is how a run that was killed in here is mended. The config is
// written only on request, so that an edit made while the run works is still there for
// the next resume.
func (r *run) publish(withConfig bool) error {
	c := r.state
	if err := r.publishModels(); err != nil {
		return err
	}
	if withConfig {
		if err := r.writeView(rundir.Config, c.Config.write); err != nil {
			return err
		}
	}
	if err := r.writeView(rundir.Metrics, func(w io.Writer) error { return writeHistory(w, c.History) }); err != nil {
		return err
	}
	if err := r.writeReport(!r.finished()); err != nil {
		return err
	}
	if err := r.leaveStage(); err != nil {
		return err
	}
	// Windows keeps a shard that another program has open. It goes with a later generation.
	if err := r.folder.Prune(c.last().WindowStart, int64(c.Config.DiskMB)<<20); err != nil {
		r.notef("warning: an old shard stays for now: %v", err)
	}
	return nil
}

// writeView writes a file that people keep open while the run works.
func (r *run) writeView(name string, fill func(io.Writer) error) error {
	return r.unlessHeldOpen(atomicfile.Write(r.folder.Path(name), fill))
}

// unlessHeldOpen forgives a file that cannot be replaced, as on Windows while another program has
// it open. The checkpoint has all that the file holds, and the next generation or resume writes it again.
func (r *run) unlessHeldOpen(err error) error {
	if errors.Is(err, atomicfile.ErrHeldOpen) {
		r.notef("warning: %v; it is written again with the next generation, or on resuming", err)
		return nil
	}
	return err
}

func (r *run) publishModels() error {
	generation := r.state.last().Generation
	for _, kind := range kinds {
		net := r.state.published[kind]
		if rundir.IsSnapshot(generation) {
			if err := net.Save(r.folder.SnapshotPath(generation, kind)); err != nil {
				return err
			}
		}
		if err := r.unlessHeldOpen(net.Save(r.folder.Path(kind.FileName()))); err != nil {
			return err
		}
	}
	return nil
}
