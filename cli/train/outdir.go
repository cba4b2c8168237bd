package train

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"

	"github.com/spf13/cobra"

	"github.com/kingmaker/kingmaker/datasets"
	"github.com/kingmaker/kingmaker/internal/sys/atomicfile"
	"github.com/kingmaker/kingmaker/internal/sys/dirlock"
)

// claimDataset locks the folder of a dataset that is about to be written. With
// --force it removes the shards there. Otherwise it returns their paths, for the
// caller to resume or refuse. Files under other names than shards get are left alone.
func claimDataset(cmd *cobra.Command, dir string) (existing []string, release func(), err error) {
	if release, err = dirlock.Take(dir); err != nil {
		return nil, nil, err
	}
	if existing, err = datasets.Paths(dir); err == nil {
		existing, err = removeIfForced(cmd, dir, existing)
	}
	if err != nil {
		release()
		return nil, nil, err
	}
	return existing, release, nil
}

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

func removeIfForced(cmd *cobra.Command, dir string, paths []string) ([]string, error) {
	for _, path := range paths {
		var first int64
		if _, err := fmt.Sscanf(filepath.Base(path), "games-%d", &first); err != nil || path != datasets.ShardPath(dir, first) {
			return nil, fmt.Errorf("%s holds %s, which this command did not write: choose another folder", dir, path)
		}
	}
	if force, _ := cmd.Flags().GetBool("force"); !force {
		return paths, nil
	}
	for _, path := range paths {
		if err := os.Remove(path); err != nil {
			return nil, err
		}
	}
	return nil, nil
}
