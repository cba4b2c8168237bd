package train

import (
	"bytes"
	"context"
	"io"
	"os"
	"path/filepath"
	"strings"
	"syscall"
	"testing"

	"github.com/kingmaker/kingmaker/internal/dev/gametest"
	"github.com/kingmaker/kingmaker/internal/run/rundir"
	"github.com/kingmaker/kingmaker/internal/sys/atomicfile"
	"github.com/kingmaker/kingmaker/nn"
)

func TestForceKeepsTheOldRunUntilGeneration0IsWhole(t *testing.T) {
	t.Parallel()
	o := resumable(t, new(string))
	o.Force, o.Seed, o.LastGeneration = true, 6, new(0)
	folder := rundir.Dir(o.Dir)
	ctx, interrupt := context.WithCancel(t.Context())
	o.Progress = func(_ int, done, _ int64) {
		if done == 5 {
			interrupt()
		}
	}
	if _, err := Run(ctx, o); err == nil {
		t.Fatal("the run was not interrupted")
	}
	for _, path := range gametest.Must(v1Run.Files()) {
		now, err := os.ReadFile(folder.Path(gametest.Must(filepath.Rel(string(v1Run), path))))
		if err != nil || !bytes.Equal(now, gametest.Must(os.ReadFile(path))) {
			t.Errorf("%s has changed: %v", path, err)
		}
	}

	o.Progress = nil
	gametest.Must(Run(t.Context(), o))
	var config Config
	if err := config.Load(o.Dir); err != nil || config.Seed != 6 || Verify(o.Dir) != nil {
		t.Errorf("the new run has the seed %d: %v", config.Seed, err)
	}
	snapshots := gametest.Must(os.ReadDir(folder.Path("snapshots")))
	if shards := gametest.Must(folder.Shards()); len(shards) != 1 || len(snapshots) != 1 {
		t.Errorf("of the old run, some of %v and %v are left", shards, snapshots)
	}
}

func TestAViewerThatHoldsAFileEndsNoRun(t *testing.T) {
	var notes string
	r := &run{RunOptions: RunOptions{OnNote: func(note string) { notes += note }}, folder: rundir.Dir(t.TempDir())}
	// A folder that appears in the file's place fails the rename, as an open file does on Windows.
	err := r.writeView(rundir.Report, func(io.Writer) error { return os.Mkdir(r.folder.Path(rundir.Report), 0o777) })
	if err != nil || !strings.Contains(notes, rundir.Report) || !strings.Contains(notes, atomicfile.ErrHeldOpen.Error()) {
		t.Errorf("got %v, and the notes %q", err, notes)
	}
	if err := r.writeView(rundir.Metrics, func(io.Writer) error { return syscall.ENOSPC }); err == nil {
		t.Error("a full disk was forgiven")
	}
}

func TestAGenerationInTheCheckpointKeepsItsGames(t *testing.T) {
	t.Parallel()
	var notes string
	whole, broken := tinyRun(t, 2, nil), tinyRun(t, 2, &notes)
	gametest.Must(Run(t.Context(), whole))
	obstacle := filepath.Dir(rundir.Dir(broken.Dir).SnapshotPath(1, nn.ValueKind))
	broken.OnGeneration = func(Generation) { _ = os.WriteFile(obstacle, nil, 0o666) }
	if _, err := Run(t.Context(), broken); err == nil || os.Remove(obstacle) != nil {
		t.Fatal("nothing was in the snapshot's way")
	}
	broken.OnGeneration = nil
	if gametest.Must(Run(t.Context(), broken)); !bytes.Equal(models(whole.Dir), models(broken.Dir)) {
		t.Errorf("the models differ, with the notes %s", notes)
	}
}
