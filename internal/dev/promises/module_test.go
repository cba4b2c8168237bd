//go:build integration

package promises

import (
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/kingmaker/kingmaker/internal/dev/gametest"
)

func TestAnotherModuleUsesTheLibrary(t *testing.T) {
	dir := filepath.Join(t.TempDir(), "my game")
	if err := os.CopyFS(dir, os.DirFS(root+"/examples/connectfour")); err != nil {
		t.Fatal(err)
	}
	main := filepath.Join(dir, "cmd", "play", "main.go")
	source := strings.ReplaceAll(string(gametest.Must(os.ReadFile(main))), `"`+module+`examples/connectfour"`, `"example.com/connectfour"`)
	if err := os.WriteFile(main, []byte(source), 0o666); err != nil {
		t.Fatal(err)
	}
	run := func(args ...string) string {
		t.Helper()
		var complaints strings.Builder
		cmd := exec.CommandContext(t.Context(), "go", args...)
		cmd.Dir, cmd.Stderr = dir, &complaints
		cmd.Env = append(cmd.Environ(), "GOPROXY=off", "GOFLAGS=", "GOWORK=", "KINGMAKER_CACHE="+t.TempDir())
		out, err := cmd.Output()
		if err != nil {
			t.Fatalf("go %s: %v\n%s", strings.Join(args, " "), err, &complaints)
		}
		return strings.TrimSpace(string(out))
	}
	run("mod", "init", "example.com/connectfour")
	run("work", "init", ".", gametest.Must(filepath.Abs(root)))
	if got := run("run", "./cmd/play", "moves"); strings.Join(strings.Fields(got), "") != "abcdefg" {
		t.Errorf("the user's own game has the moves %q", got)
	}
}
