// Package promises holds the tests of what every later version must keep: the direction
// of imports, the exported API, and its use from another module.
package promises

import (
	"bytes"
	"encoding/json"
	"io/fs"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"
)

const (
	module = "github.com/kingmaker/kingmaker/"
	root   = "../../.."
)

// A pkg is what go list says of a package. Paths in this module lack its name.
type pkg struct {
	ImportPath, Name, Dir, Export string
	Imports, Deps                 []string
	TestGoFiles, XTestGoFiles     []string
}

// publicPackages are those that the manual shows, and that another module is meant to import.
var publicPackages = []string{"rules", "rules/rulestest", "board", "encode", "bots", "games", "games/builtin", "kit", "cli/play", "cli/train", "cli/wasm"}

func (p pkg) public() bool { return slices.Contains(publicPackages, p.ImportPath) }

func within(path, tree string) bool { return path == tree || strings.HasPrefix(path, tree+"/") }

func isInternal(path string) bool { return slices.Contains(strings.Split(path, "/"), "internal") }

// list runs go list at the module's root.
func list(t *testing.T, args ...string) (packages []pkg) {
	t.Helper()
	// The test cache knows only of the files that this process looks at.
	err := filepath.WalkDir(root, func(path string, entry fs.DirEntry, err error) error {
		if err == nil && entry.IsDir() && path != root && (entry.Name()[0] == '.' || slices.Contains([]string{"node_modules", "runs", "testdata"}, entry.Name())) {
			return fs.SkipDir
		}
		return err
	})
	if err != nil {
		t.Fatal(err)
	}
	var complaints bytes.Buffer
	cmd := exec.CommandContext(t.Context(), "go", append([]string{"list", "-buildvcs=false"}, args...)...)
	cmd.Dir, cmd.Stderr = root, &complaints
	out, err := cmd.Output()
	if err != nil {
		t.Fatalf("go list: %v\n%s", err, &complaints)
	}
	for decoder := json.NewDecoder(bytes.NewReader(bytes.ReplaceAll(out, []byte(`"`+module), []byte(`"`)))); decoder.More(); {
		var p pkg
		if err := decoder.Decode(&p); err != nil {
			t.Fatal(err)
		}
		packages = append(packages, p)
	}
	return packages
}

func ownPackages(t *testing.T) []pkg {
	t.Helper()
	return list(t, "-json=ImportPath,Name,Dir,Imports,Deps,TestGoFiles,XTestGoFiles", "./...")
}
