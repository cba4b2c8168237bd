// Package stored reads back the runs, models and datasets that the commands have left, in order to
// verify, rate or draw them.
package stored

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"github.com/kingmaker/kingmaker/datasets"
	"github.com/kingmaker/kingmaker/games"
	"github.com/kingmaker/kingmaker/internal/players"
	"github.com/kingmaker/kingmaker/nn"
)

// Stat is os.Stat with an error for the user.
func Stat(path string) (fs.FileInfo, error) {
	info, err := os.Stat(path)
	if cause, ok := errors.AsType[*fs.PathError](err); ok {
		return nil, fmt.Errorf("cannot read %s: %w", path, cause.Err)
	}
	return info, err
}

// IsDir reports whether there is a folder at path.
func IsDir(path string) bool {
	info, err := os.Stat(path)
	return err == nil && info.IsDir()
}

// Dataset finds the shards of some datasets, and their game. Only a game that is
// given lets in files without metadata.
func Dataset(catalog games.Catalog, game string, paths ...string) (d *games.Definition, files []datasets.File, err error) {
	if game != "" {
		if d, err = players.Game(catalog, game); err != nil {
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

// Models reads a model file, or both of a folder.
func Models(path string) (nets []*nn.Network, err error) {
	paths := []string{path}
	if IsDir(path) {
		paths = []string{filepath.Join(path, nn.PolicyKind.FileName()), filepath.Join(path, nn.ValueKind.FileName())}
	}
	for _, path := range paths {
		net, err := nn.Load(path)
		if err != nil {
			return nil, err
		}
		nets = append(nets, net)
	}
	return nets, nil
}

// Describe gives a network's shape and kind, as in "32-256-128 policy".
func Describe(net *nn.Network) string {
	return strings.ReplaceAll(strings.Trim(fmt.Sprint(net.Sizes()), "[]"), " ", "-") + " " + string(net.Kind)
}
