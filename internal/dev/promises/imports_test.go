package promises

import (
	"os/exec"
	"slices"
	"strings"
	"testing"
)

// storeys are the trees of packages, from the bottom up. None may depend on a higher
// one, even by way of an internal package.
var storeys = [][]string{
	{"rules", "models"}, {"encode"}, {"board"}, {"nn"}, {"internal/search"}, {"bots"}, {"games", "kit", "datasets"},
	{"internal/players", "internal/referee"}, {"selfplay", "internal/arena"}, {"train"}, {"cli"}, {"examples"}, {"cmd"},
}

func storey(path string) int {
	return slices.IndexFunc(storeys, func(trees []string) bool {
		return slices.ContainsFunc(trees, func(tree string) bool { return within(path, tree) })
	})
}

func TestImportsPointOneWay(t *testing.T) {
	packages := ownPackages(t)
	for _, p := range packages {
		level := storey(p.ImportPath)
		if level < 0 && !isInternal(p.ImportPath) {
			t.Errorf("the package %s has no place among the storeys", p.ImportPath)
		}
		for _, other := range packages {
			if level >= 0 && storey(other.ImportPath) > level && slices.Contains(p.Deps, other.ImportPath) {
				t.Errorf("%s depends on %s, which is above it", p.ImportPath, other.ImportPath)
			}
		}
	}
}

func TestWhatMustStayOut(t *testing.T) {
	packages := ownPackages(t)
	find := func(path string) pkg {
		i := slices.IndexFunc(packages, func(p pkg) bool { return p.ImportPath == path })
		if i < 0 {
			t.Fatalf("there is no package %s", path)
		}
		return packages[i]
	}
	if got := find("models").Imports; !slices.Equal(got, []string{"embed"}) {
		t.Errorf("models imports %v, and may import only embed", got)
	}
	for _, tree := range []string{"gorgonia.org", "github.com/nats-io"} {
		links := func(command string) bool {
			return slices.ContainsFunc(find(command).Deps, func(path string) bool { return within(path, tree) })
		}
		if links("cmd/play") || !links("cmd/train") {
			t.Errorf("%s is for train alone, but play links it: %v, and train: %v", tree, links("cmd/play"), links("cmd/train"))
		}
	}
	for path, banned := range map[string]string{"internal/formats/pgn": "games", "internal/analysis": "github.com/spf13/cobra", "internal/web/study": "net/http"} {
		if slices.Contains(find(path).Deps, banned) {
			t.Errorf("%s depends on %s", path, banned)
		}
	}
	for _, path := range []string{"games", "kit", "cli/play", "cli/train"} {
		if slices.Contains(find(path).Deps, "models") {
			t.Errorf("%s links the shipped models into a user's game", path)
		}
	}
	// The compiler lets the examples import internal packages. A user's game could not.
	for _, p := range packages {
		if i := slices.IndexFunc(p.Imports, isInternal); i >= 0 && within(p.ImportPath, "examples") {
			t.Errorf("%s imports %s", p.ImportPath, p.Imports[i])
		}
	}
}

// A published page is downloaded by each visitor, so its program links only what it runs.
func TestWhatMustStayOutOfWebAssembly(t *testing.T) {
	list := exec.Command("go", "list", "-deps", "../../../cmd/play/wasm")
	list.Env = append(list.Environ(), "GOOS=js", "GOARCH=wasm")
	listed, err := list.Output()
	if err != nil || !strings.Contains(string(listed), "/internal/web/live\n") {
		t.Fatalf("go list gives %v, and\n%s", err, listed)
	}
	for _, banned := range []string{"net/http", "kingmaker/models", "cobra", "parquet", "gorgonia", "template", "encoding/japanese"} {
		if strings.Contains(string(listed), banned) {
			t.Errorf("the page's program links %s", banned)
		}
	}
}
