//go:build integration

package scaffold_test

import (
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/kingmaker/kingmaker/internal/dev/gametest"
	"github.com/kingmaker/kingmaker/internal/scaffold"
)

// run needs no network.
func run(t *testing.T, dir, program string, args ...string) (string, error) {
	t.Helper()
	cmd := exec.CommandContext(t.Context(), program, args...)
	cmd.Dir = dir
	cmd.Env = append(cmd.Environ(), "GOPROXY=off", "GOWORK=off")
	out, err := cmd.CombinedOutput()
	return string(out), err
}

func must(t *testing.T, dir, program string, args ...string) string {
	t.Helper()
	out, err := run(t, dir, program, args...)
	if err != nil {
		t.Fatalf("%s %s: %v\n%s", program, strings.Join(args, " "), err, out)
	}
	return out
}

// The steps are those of docs/adding-a-game.md.
func TestFromAClone(t *testing.T) {
	dir := filepath.Join(t.TempDir(), "my game")
	must(t, "../..", "go", "run", "./cmd/train", "new", dir)
	must(t, dir, "go", "test", ".")
	must(t, dir, "go", "run", "./cmd/train", "--generations", "0", "--first-games", "20")
	if got := must(t, dir, "go", "run", "./cmd/play", "best", "--bot", "search:model=runs/my-game,depth=1"); !strings.Contains(got, "2-") {
		t.Errorf("the trained bot plays %q", got)
	}
	must(t, dir, "go", "run", "./cmd/play", "publish", "--model", "runs/my-game", "--out", "site")
}

// With -trimpath, as in a release, a program does not know where it was built.
func TestFromAnInstalledProgram(t *testing.T) {
	home, clone := t.TempDir(), gametest.Must(filepath.Abs("../.."))
	train := filepath.Join(home, "train.exe")
	must(t, clone, "go", "build", "-trimpath", "-o", train, "./cmd/train")
	if out, err := run(t, home, train, "new", "lost"); err == nil || !strings.Contains(out, "cannot find it: name the folder of a clone with --source") {
		t.Errorf("far from the clone: %v, %s", err, out)
	}
	if _, err := os.Stat(filepath.Join(home, "lost")); err == nil {
		t.Error("a folder is left")
	}
	for _, like := range scaffold.Originals() {
		must(t, home, train, "new", "like-"+like, "--like", like, "--source", clone)
		must(t, filepath.Join(home, "like-"+like), "go", "test", ".")
	}
}
