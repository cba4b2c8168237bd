package train

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"slices"

	"github.com/kingmaker/kingmaker/datasets"
	"github.com/kingmaker/kingmaker/internal/atomicfile"
	"github.com/kingmaker/kingmaker/internal/report"
	"github.com/kingmaker/kingmaker/nn"
)

const (
	// ReportFile is the name of the report in a run's folder.
	ReportFile      = "report.html"
	gamesFolder     = "games"
	snapshotsFolder = "snapshots"
	shardName       = "generation-%06d-%012d.parquet"
	snapshotName    = "generation-%d"
)

// A folder is where a run keeps its files.
type folder string

func (f folder) path(names ...string) string {
	return filepath.Join(string(f), filepath.Join(names...))
}

func (f folder) shardPath(generation int, first int64) string {
	return f.path(gamesFolder, fmt.Sprintf(shardName, generation, first))
}

func (f folder) snapshotPath(generation int, kind nn.Kind) string {
	return f.path(snapshotsFolder, fmt.Sprintf(snapshotName, generation), kind.FileName())
}

// isSnapshot is true of generations 0, 1, 2, 4, 8…
func isSnapshot(generation int) bool { return generation&(generation-1) == 0 }

type shardFile struct {
	path       string
	generation int
	bytes      int64
}

// shards lists the run's own shards, oldest first, and no file of the user's.
func (f folder) shards() ([]shardFile, error) {
	entries, err := os.ReadDir(f.path(gamesFolder))
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return nil, err
	}
	var shards []shardFile
	for _, entry := range entries {
		shard, first := shardFile{path: f.path(gamesFolder, entry.Name())}, int64(0)
		if _, err := fmt.Sscanf(entry.Name(), shardName, &shard.generation, &first); err != nil || shard.path != f.shardPath(shard.generation, first) {
			continue
		}
		if info, err := entry.Info(); err == nil {
			shard.bytes = info.Size()
		}
		shards = append(shards, shard)
	}
	return shards, nil
}

// discardFrom removes the shards of generations that were never committed.
func (f folder) discardFrom(generation int) error {
	atomicfile.Sweep(f.path(gamesFolder))
	shards, err := f.shards()
	for _, shard := range shards {
		if shard.generation >= generation {
			err = errors.Join(err, os.Remove(shard.path))
		}
	}
	return err
}

// prune removes the oldest shards before the window while all exceed the budget.
func (f folder) prune(windowStart int, budget int64) error {
	shards, err := f.shards()
	var total int64
	for _, shard := range shards {
		total += shard.bytes
	}
	for _, shard := range shards {
		if budget > 0 && total > budget && shard.generation < windowStart {
			err, total = errors.Join(err, os.Remove(shard.path)), total-shard.bytes
		}
	}
	return err
}

// ownFiles lists the files, other than shards, that a run writes and that exist.
func (f folder) ownFiles() []string {
	var paths []string
	for _, name := range []string{checkpointFile, MetricsFile, ReportFile, nn.PolicyKind.FileName(), nn.ValueKind.FileName(), ConfigFile} {
		paths = append(paths, f.path(name))
	}
	for generation := 0; generation < 1<<30; generation = max(1, 2*generation) {
		for _, kind := range kinds {
			paths = append(paths, f.snapshotPath(generation, kind))
		}
	}
	return slices.DeleteFunc(paths, func(path string) bool {
		_, err := os.Lstat(path)
		return err != nil
	})
}

// checkUnused refuses a folder where a new run would replace or hide something. The
// shards of a generation 0 that was never committed do not count.
func (f folder) checkUnused() error {
	found := f.ownFiles()
	shards, err := f.shards()
	if len(shards) > 0 && shards[len(shards)-1].generation > 0 {
		found = append(found, shards[len(shards)-1].path)
	}
	if len(found) > 0 {
		return fmt.Errorf("%s exists, but is no part of a whole run: choose another --out, or overwrite it with --force", found[0])
	}
	if paths, _ := datasets.Paths(string(f)); len(paths) > 0 && filepath.Dir(paths[0]) == f.path() {
		return fmt.Errorf("%s holds a dataset: choose another --out, or learn from it with 'train fit'", f)
	}
	return err
}

// erase removes all that a run wrote, and nothing else.
func (f folder) erase() error {
	for _, path := range f.ownFiles() {
		if err := os.Remove(path); err != nil {
			return err
		}
	}
	return f.discardFrom(0)
}

// publish writes the files that follow from a committed checkpoint. Doing so
// again does no harm, which is how a run that was killed in here is mended. The
// config is written only on request, so that an edit made while the run works is
// still there for the next resume.
func (f folder) publish(c *checkpoint, withConfig bool) error {
	generation := c.last().Generation
	for _, kind := range kinds {
		if isSnapshot(generation) {
			if err := c.published[kind].Save(f.snapshotPath(generation, kind)); err != nil {
				return err
			}
		}
		if err := c.published[kind].Save(f.path(kind.FileName())); err != nil {
			return err
		}
	}
	if withConfig {
		if err := atomicfile.Write(f.path(ConfigFile), c.Config.write); err != nil {
			return err
		}
	}
	if err := atomicfile.Write(f.path(MetricsFile), func(w io.Writer) error { return writeHistory(w, c.History) }); err != nil {
		return err
	}
	source, err := report.NewSource(filepath.Base(string(f)), c.Config, c.History)
	if err != nil {
		return err
	}
	if err := atomicfile.Write(f.path(ReportFile), report.Sources{source}.WriteHTML); err != nil {
		return err
	}
	return f.prune(c.last().WindowStart, int64(c.Config.DiskMB)<<20)
}
