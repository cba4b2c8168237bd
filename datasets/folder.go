package datasets

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/kingmaker/kingmaker/internal/sys/atomicfile"
	"github.com/kingmaker/kingmaker/rules"
)

const extension = ".parquet"

// ShardPath names the shard of a dataset whose games begin at first, so that the
// names sort as the games do.
func ShardPath(dir string, first int64) string {
	return filepath.Join(dir, fmt.Sprintf("games-%012d%s", first, extension))
}

// Paths lists in order the Parquet files of a folder, or if it is a run's those of
// its games folder. Any other path is taken to be one shard.
func Paths(path string) ([]string, error) {
	info, err := os.Stat(path)
	if err != nil {
		return nil, fmt.Errorf("cannot read the dataset: %w", err)
	}
	if !info.IsDir() {
		return []string{path}, nil
	}
	if err := atomicfile.Finish(path); err != nil {
		return nil, err
	}
	entries, err := os.ReadDir(path)
	if err != nil {
		return nil, fmt.Errorf("cannot read the dataset: %w", err)
	}
	var paths []string
	for _, entry := range entries {
		// Hidden files include the "._" twins that macOS leaves on other disks.
		if name := entry.Name(); strings.EqualFold(filepath.Ext(name), extension) && name[0] != '.' && !entry.IsDir() {
			paths = append(paths, filepath.Join(path, name))
		}
	}
	// A run has a config, and a table that was exported beside it is none of its games.
	run := len(paths) == 0 || slices.ContainsFunc(entries, func(e os.DirEntry) bool { return e.Name() == "config.json" })
	if info, err := os.Stat(filepath.Join(path, "games")); run && err == nil && info.IsDir() {
		return Paths(filepath.Join(path, "games"))
	}
	return paths, nil
}

// List describes the shards of some datasets, which must all hold one game. It refuses a
// folder in which two shards hold the same games.
//
// Another program may have written a shard again without its metadata. List takes such a file to
// hold games of game and checks its rows, or refuses it if game is nil.
func List(game rules.Game, datasets ...string) ([]File, error) {
	var files []File
	for _, dataset := range datasets {
		paths, err := Paths(dataset)
		if err != nil {
			return nil, err
		}
		if len(paths) == 0 {
			return nil, fmt.Errorf("%s is empty: it holds no %s file", dataset, extension)
		}
		for _, path := range paths {
			file, err := Stat(path)
			if errors.Is(err, errNoMetadata) && game != nil {
				file, err = statForeign(path, game)
			}
			if err != nil {
				return nil, err
			}
			files = append(files, file)
			if file.Game != files[0].Game {
				return nil, fmt.Errorf("%s holds games of %s, but %s of %s", path, file.Game, files[0].Path, files[0].Game)
			}
		}
	}
	if err := checkOverlap(files); err != nil {
		return nil, err
	}
	return files, nil
}
