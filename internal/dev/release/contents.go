package main

import (
	"fmt"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
)

// A file is one of an archive's. Its name has forward slashes.
type file struct {
	name       string
	content    []byte
	executable bool
}

// readTree reads the files under dir whose names are wanted, and puts prefix before
// those. It passes over what is hidden.
func readTree(dir, prefix string, wanted func(name string) bool) (files []file, err error) {
	tree := os.DirFS(dir)
	err = fs.WalkDir(tree, ".", func(name string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() || strings.Contains("/"+name, "/.") || !wanted(name) {
			return err
		}
		content, err := fs.ReadFile(tree, name)
		files = append(files, file{name: path.Join(prefix, name), content: content})
		return err
	})
	if err != nil {
		return nil, fmt.Errorf("cannot read %s: %w", dir, err)
	}
	return files, nil
}

// readManual reads the docs, with the models' cards and the example that they link to.
func readManual() (files []file, err error) {
	for _, name := range []string{"CHANGELOG.md", "LICENSE", "README.md"} {
		content, err := os.ReadFile(name)
		if err != nil {
			return nil, err
		}
		files = append(files, file{name: name, content: content})
	}
	for _, dir := range []string{"docs", "examples", "models"} {
		found, err := readTree(dir, dir, func(name string) bool { return dir != "models" || path.Ext(name) == ".md" })
		if err != nil {
			return nil, err
		}
		files = append(files, found...)
	}
	return files, nil
}

// linkedLicences are those of Go and of every module in the programs.
func linkedLicences(env []string) (files []file, err error) {
	listed, err := output(env, "go", "list", "-deps", "-f", "{{with .Module}}{{if not .Main}}{{.Path}}@{{.Version}} {{.Dir}}{{end}}{{end}}", programs)
	if err != nil {
		return nil, err
	}
	for _, line := range slices.Compact(slices.Sorted(strings.SplitSeq(listed, "\n"))) {
		if module, dir, found := strings.Cut(line, " "); found {
			licences, err := moduleLicences(module, dir)
			if err != nil {
				return nil, err
			}
			files = append(files, licences...)
		}
	}
	root, err := output(env, "go", "env", "GOROOT")
	if err != nil {
		return nil, err
	}
	content, err := os.ReadFile(filepath.Join(root, "LICENSE"))
	if err != nil {
		return nil, fmt.Errorf("%w: build with a Go from go.dev, which has its licence", err)
	}
	return append(files, file{name: "licenses/go/LICENSE", content: content}), nil
}

// legal matches a licence or a notice at any depth, and all in a folder of them.
var legal = regexp.MustCompile(`(?i)(^|[/_])((un)?licen[cs]e|copying|notice|patents)`)

func moduleLicences(module, dir string) ([]file, error) {
	files, err := readTree(dir, "licenses/"+module, func(name string) bool {
		return legal.MatchString(name) && path.Ext(name) != ".go" && !strings.Contains(name, "testdata/")
	})
	if err == nil && files == nil {
		err = fmt.Errorf("%s has no licence in %s, and so cannot be shipped", module, dir)
	}
	return files, err
}
