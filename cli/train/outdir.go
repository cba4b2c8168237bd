package train

import (
	"fmt"
	"os"
	"path/filepath"

	"github.com/spf13/cobra"

	"github.com/kingmaker/kingmaker/datasets"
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
