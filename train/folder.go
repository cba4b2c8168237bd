package train

import (
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"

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

// ownFiles lists what a run writes at the top of its folder.
func ownFiles() []string {
	return []string{checkpointFile, MetricsFile, ReportFile, nn.PolicyKind.FileName(), nn.ValueKind.FileName(), ConfigFile}
}

// erase removes all that a run wrote, and nothing else.
func (f folder) erase() error {
	var paths []string
	for _, name := range ownFiles() {
		paths = append(paths, f.path(name))
	}
	for generation := 0; generation < 1<<30; generation = max(1, 2*generation) {
		for _, kind := range kinds {
			paths = append(paths, f.snapshotPath(generation, kind))
		}
	}
	for _, path := range paths {
		if err := os.Remove(path); err != nil && !errors.Is(err, fs.ErrNotExist) {
			return err
		}
	}
	return f.discardFrom(0)
}

// publish writes the files that follow from a committed checkpoint. Doing so
// again does no harm, which is how a run that was killed in here is mended.
func (f folder) publish(c *checkpoint) error {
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
	config, err := json.MarshalIndent(c.Config, "", "  ")
	if err != nil {
		return err
	}
	if err := atomicfile.WriteBytes(f.path(ConfigFile), append(config, '\n')); err != nil {
		return err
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
