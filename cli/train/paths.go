package train

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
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
