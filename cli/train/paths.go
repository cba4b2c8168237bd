package train

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/kingmaker/kingmaker/datasets"
	"github.com/kingmaker/kingmaker/games"
	"github.com/kingmaker/kingmaker/nn"
)

// expand expands the wildcards that a shell has left, as those of Windows leave them all.
// A path that is named twice counts once.
func expand(args []string) (paths []string, err error) {
	hidden := func(path string) bool { return strings.HasPrefix(filepath.Base(path), ".") }
	seen := map[string]bool{}
	for _, arg := range args {
		matches := []string{arg}
		if _, err := os.Stat(arg); err != nil && strings.ContainsAny(arg, "*?[") {
			matches, _ = filepath.Glob(arg) // a bad pattern matches nothing
			if !hidden(arg) {
				matches = slices.DeleteFunc(matches, hidden)
			}
			if len(matches) == 0 {
				return nil, fmt.Errorf("no file matches %s", arg)
			}
		}
		for _, path := range matches {
			if !seen[filepath.Clean(path)] {
				paths = append(paths, path)
			}
			seen[filepath.Clean(path)] = true
		}
	}
	return paths, nil
}

// stat is os.Stat with an error for the user.
func stat(path string) (fs.FileInfo, error) {
	info, err := os.Stat(path)
	if cause, ok := errors.AsType[*fs.PathError](err); ok {
		return nil, fmt.Errorf("cannot read %s: %w", path, cause.Err)
	}
	return info, err
}

func isDir(path string) bool {
	info, err := os.Stat(path)
	return err == nil && info.IsDir()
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

// listData finds the shards that some arguments name, and their game. Only a game that is
// given lets in files without metadata.
func listData(catalog games.Catalog, game string, args []string) (d *games.Definition, files []datasets.File, err error) {
	paths, err := expand(args)
	if err != nil {
		return nil, nil, err
	}
	if game != "" {
		if d, err = catalog.ForBots(game); err != nil {
			return nil, nil, err
		}
		if files, err = datasets.List(d.Rules, paths...); err == nil && files[0].Game != d.Rules.Name() {
			err = fmt.Errorf("%s: it holds games of %s, not of %s", files[0].Path, files[0].Game, d.Rules.Name())
		}
		return d, files, err
	}
	if files, err = datasets.List(nil, paths...); err != nil {
		return nil, nil, err
	}
	if d, err = catalog.Find(files[0].Game); err != nil {
		return nil, nil, fmt.Errorf("%s: %w", paths[0], err)
	}
	return d, files, nil
}

// loadModel reads a model file, or of a folder the network of one kind. A file may be of the
// other kind, unless --net was given.
func loadModel(cmd *cobra.Command, path string, kind nn.Kind) (*nn.Network, error) {
	if isDir(path) {
		path = filepath.Join(path, kind.FileName())
	}
	net, err := nn.Load(path)
	if err == nil && net.Kind != kind && cmd.Flags().Changed("net") {
		return nil, fmt.Errorf("%s is a %s network, not a %s network", path, net.Kind, kind)
	}
	return net, err
}
