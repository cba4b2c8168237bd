// Package datadir writes a dataset's folder so that nothing is lost: it goes on with interrupted
// self-play, and replaces old shards only by a whole set of new ones.
package datadir

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"

	"github.com/kingmaker/kingmaker/datasets"
	"github.com/kingmaker/kingmaker/internal/remedy"
	"github.com/kingmaker/kingmaker/internal/sys/atomicfile"
	"github.com/kingmaker/kingmaker/internal/sys/dirlock"
)

// Replace has fill write a dataset's shards into a hidden folder, and puts them in place of those
// in dir only if it succeeds. Fill is told whether there are any, which without force is an error.
func Replace(dir string, force bool, fill func(stage string, replaces bool) error) error {
	_, absent := os.Stat(dir)
	old, release, err := lock(dir)
	if err != nil {
		return err
	}
	if absent != nil {
		defer removeUnused(dir)
	}
	defer release()
	if !force && len(old) > 0 {
		return remedy.Replace.For(fmt.Errorf("%s already holds a dataset", dir))
	}
	stage, err := atomicfile.NewStage(dir)
	if err != nil {
		return err
	}
	defer stage.Discard()
	if err := fill(stage.Dir(), len(old) > 0); err != nil {
		return err
	}
	return stage.Commit(old)
}

// lock locks the folder of a dataset that is about to be written, and lists its shards.
// It refuses a folder with Parquet files under other names than shards get.
func lock(dir string) (shards []string, release func(), err error) {
	if release, err = dirlock.Take(dir); err != nil {
		return nil, nil, err
	}
	shards, err = datasets.Paths(dir)
	if i := slices.IndexFunc(shards, func(path string) bool { return !isShardOf(dir, path) }); i >= 0 {
		err = remedy.OtherOutput.For(fmt.Errorf("%s holds %s, which this command did not write", dir, shards[i]))
	}
	if err != nil {
		release()
		return nil, nil, err
	}
	return shards, release, nil
}

func isShardOf(dir, path string) bool {
	var first int64
	_, err := fmt.Sscanf(filepath.Base(path), "games-%d", &first)
	return err == nil && path == datasets.ShardPath(dir, first)
}

// removeUnused removes a folder that holds nothing but its lock file.
func removeUnused(dir string) {
	entries, err := os.ReadDir(dir)
	if err == nil && len(entries) == 1 && entries[0].Name() == dirlock.Name {
		_ = errors.Join(os.Remove(filepath.Join(dir, dirlock.Name)), os.Remove(dir)) // an empty folder does no harm
	}
}
