package cli_test

import (
	"bytes"
	"flag"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/diff"
)

var update = flag.Bool("update", false, "rewrite testdata/help and testdata/json.txt from the programs")

// The commands and flags in these files are promised: a change may add to them, or
// reword them, but take none away.
func TestHelpIsAsPromised(t *testing.T) {
	listed := regexp.MustCompile(`(?s)\nAvailable Commands:\n(.*?)\n\n`)
	for _, program := range []string{"play", "train"} {
		pages := "$ " + program + " --help\n" + help(t, program)
		for line := range strings.Lines(listed.FindStringSubmatch(pages)[1]) {
			command := strings.Fields(line)[0]
			pages += "\n$ " + program + " " + command + " --help\n" + help(t, program, command)
		}
		checkPromised(t, filepath.Join("testdata", "help", program+".txt"), pages)
	}
}

func checkPromised(t *testing.T, path, now string) {
	t.Helper()
	if *update {
		if err := os.WriteFile(path, []byte(now), 0o666); err != nil {
			t.Fatal(err)
		}
	}
	promised, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	if changes := diff.Diff(path, bytes.ReplaceAll(promised, []byte("\r"), nil), "now", []byte(now)); changes != nil {
		t.Errorf("%s\nIf that is meant, run: go test ./cli -run Promised -update", changes)
	}
}

// help is written down on one core and checked on three, so that it cannot depend on them.
func help(t *testing.T, program string, command ...string) string {
	t.Helper()
	cmd := exec.CommandContext(t.Context(), program, append(command, "--help")...)
	if cmd.Env = append(os.Environ(), "GOMAXPROCS=3"); *update {
		cmd.Env = append(cmd.Env, "GOMAXPROCS=1")
	}
	out, err := cmd.Output()
	if err != nil {
		t.Fatalf("%s %v: %v", program, command, err)
	}
	return string(out)
}
