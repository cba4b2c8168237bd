package train

import (
	"fmt"
	"os"
	"path/filepath"

	"github.com/spf13/cobra"

	"github.com/kingmaker/kingmaker/datasets"
	"github.com/kingmaker/kingmaker/internal/dirlock"
)

// keepFlag adds --keep.
func keepFlag(cmd *cobra.Command, fallback datasets.Keep) *datasets.Keep {
	keep := fallback
	cmd.Flags().Var((*keepValue)(&keep), "keep", "whose moves to keep: winners, unbeaten (those who drew too) or all")
	return &keep
}

type keepValue datasets.Keep

func (k *keepValue) String() string { return string(*k) }
func (k *keepValue) Type() string   { return "string" }

func (k *keepValue) Set(text string) error {
	keep, err := datasets.ParseKeep(text)
	*k = keepValue(keep)
	return err
}

// within reports whether path is outer, or lies in that folder, by whatever names.
func within(path, outer string) bool {
	target, err := os.Stat(outer)
	if err != nil {
		return false
	}
	path, err = filepath.Abs(path)
	for previous := ""; err == nil && path != previous; previous, path = path, filepath.Dir(path) {
		if info, err := os.Stat(path); err == nil && os.SameFile(info, target) {
			return true
		}
	}
	return false
}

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
