// Package rundir knows where a run keeps its files, and which of a folder's files are
// the run's to remove.
//
// docs/formats.md lists those files. The checkpoint is a zip file with no compression. It holds
// state.json, with the config and the history, and two models each in learning/ and published/.
// Once a run plays ahead, next/ has the models that its next generation plays with.
// A run with openings adds openings.bin, which has each one's packed start, its number of moves
// and the moves, as little-endian 32-bit numbers. The files in grades/ are gzipped gob.
// .cluster-keys has the line "kingmaker-cluster-keys 1" and then the SHA-256 of each token.
// Only its owner may read it. .lock and .nats/ matter only while a process works on the run.
// .kingmaker-new/ holds what --force is making, until that is whole and replaces the old files.
package rundir

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"

	"github.com/kingmaker/kingmaker/datasets"
	"github.com/kingmaker/kingmaker/internal/remedy"
	"github.com/kingmaker/kingmaker/internal/sys/atomicfile"
	"github.com/kingmaker/kingmaker/nn"
)

// The names in a run's folder, beside those of its models.
const (
	Checkpoint = "checkpoint.zip"
	Config     = "config.json"
	Metrics    = "metrics.jsonl"
	Report     = "report.html"
	Games      = "games"
	snapshots  = "snapshots"
	grades     = "grades"
)

const shardName, gradesName = "generation-%06d-%012d.parquet", "generation-%06d.gob.gz"

// A Dir is a run's folder.
type Dir string

// Path is that of a name in the folder.
func (d Dir) Path(name string) string { return filepath.Join(string(d), name) }

// ShardPath names a generation's shard by its first game.
func (d Dir) ShardPath(generation int, first int64) string {
	return filepath.Join(d.Path(Games), fmt.Sprintf(shardName, generation, first))
}

// GradesPath names the file of the positions that a generation graded for the policy.
func (d Dir) GradesPath(generation int) string {
	return filepath.Join(d.Path(grades), fmt.Sprintf(gradesName, generation))
}

// Graded lists the generations that have such a file, oldest first.
func (d Dir) Graded() (generations []int) {
	entries, _ := os.ReadDir(d.Path(grades)) // a run can do without them
	for _, entry := range entries {
		var generation int
		if _, err := fmt.Sscanf(entry.Name(), gradesName, &generation); err == nil && entry.Name() == filepath.Base(d.GradesPath(generation)) {
			generations = append(generations, generation)
		}
	}
	return generations
}

// SnapshotPath names a model that is kept of a generation.
func (d Dir) SnapshotPath(generation int, kind nn.Kind) string {
	return filepath.Join(d.Path(snapshots), fmt.Sprint("generation-", generation), kind.FileName())
}

// IsSnapshot is true of generations 0, 1, 2, 4, 8…
func IsSnapshot(generation int) bool { return generation&(generation-1) == 0 }

// SnapshotPaths names both models of every snapshot before a generation.
func (d Dir) SnapshotPaths(end int) (paths []string) {
	for generation := 0; generation < end; generation = max(1, 2*generation) {
		paths = append(paths, d.SnapshotPath(generation, nn.PolicyKind), d.SnapshotPath(generation, nn.ValueKind))
	}
	return paths
}

func exists(path string) bool {
	_, err := os.Lstat(path)
	return err == nil
}

// HoldsRun reports whether the folder is a run's, whole or not.
func (d Dir) HoldsRun() bool { return exists(d.Path(Checkpoint)) || exists(d.Path(Metrics)) }

// A Shard is a file of a run's games.
type Shard struct {
	Path       string
	Generation int
	bytes      int64
}

// Shards lists the run's own shards, oldest first, and no file of the user's.
func (d Dir) Shards() ([]Shard, error) {
	entries, err := os.ReadDir(d.Path(Games))
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return nil, err
	}
	var shards []Shard
	for _, entry := range entries {
		shard, first := Shard{Path: filepath.Join(d.Path(Games), entry.Name())}, int64(0)
		if _, err := fmt.Sscanf(entry.Name(), shardName, &shard.Generation, &first); err != nil || shard.Path != d.ShardPath(shard.Generation, first) {
			continue
		}
		if info, err := entry.Info(); err == nil {
			shard.bytes = info.Size()
		}
		shards = append(shards, shard)
	}
	return shards, nil
}

// DiscardFrom removes the shards and grades of generations that were never committed, and what a
// killed writer left.
func (d Dir) DiscardFrom(generation int) error {
	atomicfile.Sweep(d.Path(Games))
	atomicfile.Sweep(d.Path(grades))
	folders, _ := os.ReadDir(d.Path(snapshots)) // a leftover costs only space
	for _, folder := range folders {
		if path := filepath.Join(d.Path(snapshots), folder.Name()); folder.IsDir() {
			atomicfile.Sweep(path)
			_ = os.Remove(path) // if it is empty
		}
	}
	shards, err := d.Shards()
	for _, shard := range shards {
		if shard.Generation >= generation {
			err = errors.Join(err, os.Remove(shard.Path))
		}
	}
	for _, graded := range d.Graded() {
		if graded >= generation {
			err = errors.Join(err, os.Remove(d.GradesPath(graded)))
		}
	}
	return err
}

// Prune removes the oldest shards before the window while all exceed the budget.
func (d Dir) Prune(windowStart int, budget int64) error {
	shards, err := d.Shards()
	var total int64
	for _, shard := range shards {
		total += shard.bytes
	}
	for _, shard := range shards {
		if budget > 0 && total > budget && shard.Generation < windowStart {
			err, total = errors.Join(err, os.Remove(shard.Path)), total-shard.bytes
		}
	}
	return err
}

// ownFiles lists the files, other than shards, that a run writes and that exist.
func (d Dir) ownFiles() []string {
	var paths []string
	for _, name := range []string{Checkpoint, Metrics, Report, nn.PolicyKind.FileName(), nn.ValueKind.FileName(), Config} {
		paths = append(paths, d.Path(name))
	}
	return slices.DeleteFunc(append(paths, d.SnapshotPaths(1<<30)...), func(path string) bool { return !exists(path) })
}

// newestModels names what is best to start a new run from: a folder with both models whole, or
// else one model. It is "" if none is whole.
func (d Dir) newestModels() string {
	paths := append(d.SnapshotPaths(1<<30), d.Path(nn.PolicyKind.FileName()), d.Path(nn.ValueKind.FileName()))
	for i := len(paths) - 2; i >= 0; i -= 2 {
		_, policyErr := nn.Load(paths[i])
		_, valueErr := nn.Load(paths[i+1])
		switch {
		case policyErr == nil && valueErr == nil:
			return filepath.Dir(paths[i])
		case valueErr == nil:
			return paths[i+1]
		case policyErr == nil:
			return paths[i]
		}
	}
	return ""
}

// CheckUnused refuses a folder where a new run would replace or hide something. The
// shards of a generation 0 that was never committed do not count.
func (d Dir) CheckUnused() error {
	if from := d.newestModels(); from != "" {
		return remedy.StartFrom.For(fmt.Errorf("%s holds models, but no %s or %s to go on from", d, Checkpoint, Metrics), from)
	}
	found := d.ownFiles()
	shards, err := d.Shards()
	if len(shards) > 0 && shards[len(shards)-1].Generation > 0 {
		found = append(found, shards[len(shards)-1].Path)
	}
	if len(found) > 0 {
		return remedy.Replace.For(fmt.Errorf("%s exists, but is no part of a whole run", found[0]))
	}
	if paths, _ := datasets.Paths(string(d)); len(paths) > 0 && filepath.Dir(paths[0]) == filepath.Clean(string(d)) {
		return remedy.OtherOutput.For(fmt.Errorf("%s holds a dataset, which 'train fit' can learn from", d))
	}
	return err
}

// Files lists all that a run has written, and nothing else.
func (d Dir) Files() ([]string, error) {
	paths := d.ownFiles()
	for _, generation := range d.Graded() {
		paths = append(paths, d.GradesPath(generation))
	}
	shards, err := d.Shards()
	for _, shard := range shards {
		paths = append(paths, shard.Path)
	}
	return paths, err
}
