package cli_test

import (
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"

	"github.com/kingmaker/kingmaker/cli/play"
	"github.com/kingmaker/kingmaker/cli/train"
	"github.com/kingmaker/kingmaker/examples/connectfour"
	"github.com/kingmaker/kingmaker/games/builtin"
	"github.com/kingmaker/kingmaker/internal/builtin/endgame"
	"github.com/kingmaker/kingmaker/internal/dev/gametest"
	"github.com/kingmaker/kingmaker/internal/sys/dirlock"
)

func TestMain(m *testing.M) {
	testscript.Main(m, map[string]func(){
		"train": func() { os.Exit(train.Main(builtin.Catalog())) },
		"play":  func() { os.Exit(play.Main(builtin.Catalog())) },

		"connect-four-train": func() { os.Exit(train.Main(connectfour.Catalog())) },
		"connect-four-play":  func() { os.Exit(play.Main(connectfour.Catalog())) },

		"mistaken-train":        func() { os.Exit(train.Main(mistaken())) },
		"mistaken-play":         func() { os.Exit(play.Main(mistaken())) },
		"mistaken-second-train": func() { os.Exit(train.Main(append(connectfour.Catalog(), mistaken()...))) },
	})
}

func TestScripts(t *testing.T) { runScripts(t, "testdata/script") }

// runScripts gives scripts the command "status N program args…", which expects
// that exit status, the command "hold FILE…", the clone as $SOURCE, and the public test data as $SHARED under the condition [shared].
// They share a cache that holds the usual endgame tables.
func runScripts(t *testing.T, dir string) {
	shared := gametest.SharedDir()
	cache := t.TempDir()
	if _, err := endgame.NewCache(endgame.Checkers(), cache).Store(t.Context(), 4, 2, nil); err != nil {
		t.Fatal(err)
	}
	testscript.Run(t, testscript.Params{
		Dir: dir,
		Setup: func(env *testscript.Env) error {
			env.Setenv("SHARED", shared)
			env.Setenv("V1", gametest.Must(filepath.Abs("testdata/v1")))
			env.Setenv("SOURCE", gametest.Must(filepath.Abs("..")))
			env.Setenv("GODEBUG", os.Getenv("GODEBUG")) // which can force the portable kernels
			env.Setenv(endgame.DirVariable, cache)
			return nil
		},
		Condition: func(name string) (bool, error) {
			if name != "shared" {
				return false, fmt.Errorf("unknown condition %q", name)
			}
			return shared != "", nil
		},
		Cmds: map[string]func(*testscript.TestScript, bool, []string){"status": status, "hold": hold},
	})
}

func status(ts *testscript.TestScript, negated bool, args []string) {
	if negated || len(args) < 2 {
		ts.Fatalf("usage: status N program args…")
	}
	got := 0
	err := ts.Exec(args[1], args[2:]...)
	if exit, ok := errors.AsType[*exec.ExitError](err); ok {
		got, err = exit.ExitCode(), nil
	}
	ts.Check(err)
	if strconv.Itoa(got) != args[0] {
		ts.Fatalf("exit status %d, want %s\n%s", got, args[0], ts.ReadFile("stderr"))
	}
}

// hold locks files until the script ends, as a command does that is about to write them.
func hold(ts *testscript.TestScript, _ bool, names []string) {
	for _, name := range names {
		release, err := dirlock.TakeFile(ts.MkAbs(name))
		ts.Check(err)
		ts.Defer(release)
	}
}
