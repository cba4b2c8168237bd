package train

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/kingmaker/kingmaker/datasets"
	"github.com/kingmaker/kingmaker/games"
	"github.com/kingmaker/kingmaker/internal/console"
	"github.com/kingmaker/kingmaker/internal/run/rundir"
	"github.com/kingmaker/kingmaker/internal/run/stored"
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

// checkReplaced refuses a --force that would replace a run whose files the command also reads.
func checkReplaced(cmd *cobra.Command, runs ...string) error {
	if !forced(cmd) {
		return nil
	}
	var all []string
	for _, dir := range runs {
		files, _ := rundir.Dir(dir).Files() // the run reports a folder that cannot be read
		all = append(all, files...)
	}
	return console.CheckReplaced(cmd, all)
}

// listData finds the shards that some arguments name, and their game.
func listData(catalog games.Catalog, game string, args []string) (*games.Definition, []datasets.File, error) {
	paths, err := expand(args)
	if err != nil {
		return nil, nil, err
	}
	return stored.Dataset(catalog, game, paths...)
}

// loadModel reads a model file, or of a folder the network of one kind. A file may be of the
// other kind, unless --net was given.
func loadModel(cmd *cobra.Command, path string, kind nn.Kind) (*nn.Network, error) {
	path = kind.File(path)
	net, err := nn.Load(path)
	if err == nil && net.Kind != kind && cmd.Flags().Changed("net") {
		return nil, fmt.Errorf("%s is a %s network, not a %s network", path, net.Kind, kind)
	}
	return net, err
}
