package train

import (
	"fmt"
	"path/filepath"
	"slices"

	"github.com/spf13/cobra"

	"github.com/kingmaker/kingmaker/datasets"
	"github.com/kingmaker/kingmaker/internal/sys/atomicfile"
	"github.com/kingmaker/kingmaker/internal/sys/dirlock"
)

// replaceDataset has fill write a dataset's shards into a hidden folder, and puts them in
// place of those in dir only if it succeeds. Without --force it refuses a dir that has any.
func replaceDataset(cmd *cobra.Command, dir string, fill func(stage string) error) error {
	old, release, err := lockDataset(dir)
	if err != nil {
		return err
	}
	defer release()
	if force, _ := cmd.Flags().GetBool("force"); !force && len(old) > 0 {
		return fmt.Errorf("%s already holds a dataset: choose another folder, or overwrite it with --force", dir)
	}
	stage, err := atomicfile.NewStage(dir)
	if err != nil {
		return err
	}
	defer stage.Discard()
	if err := fill(stage.Dir()); err != nil {
		return err
	}
	return stage.Commit(old)
}

// lockDataset locks the folder of a dataset that is about to be written, and lists its shards.
// It refuses a folder with Parquet files under other names than shards get.
func lockDataset(dir string) (shards []string, release func(), err error) {
	if release, err = dirlock.Take(dir); err != nil {
		return nil, nil, err
	}
	shards, err = datasets.Paths(dir)
	if i := slices.IndexFunc(shards, func(path string) bool { return !isShardOf(dir, path) }); i >= 0 {
		err = fmt.Errorf("%s holds %s, which this command did not write: choose another folder", dir, shards[i])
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
