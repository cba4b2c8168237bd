package console

import (
	"errors"
	"fmt"
	"os"
	"strings"
	"testing"

	"github.com/spf13/cobra"
)

func claim(t *testing.T, line string) (release func(), err error) {
	t.Helper()
	cmd := new(cobra.Command)
	out := cmd.Flags().String("out", "", "")
	cmd.Flags().StringArray("bot", nil, "")
	ForceFlag(cmd)
	if err := cmd.ParseFlags(strings.Fields(line)); err != nil {
		t.Fatal(err)
	}
	return ClaimFile(cmd, *out)
}

func TestOutputsAreNeverInputs(t *testing.T) {
	t.Chdir(t.TempDir())
	err := os.MkdirAll("run/games", 0o777)
	for _, name := range []string{"a.pdn", "run/value.safetensors", "run/games/1.parquet", "run/notes.html"} {
		if err == nil {
			err = os.WriteFile(name, nil, 0o666)
		}
	}
	if err != nil || os.Link("a.pdn", "twin.pdn") != nil {
		t.Fatal(err)
	}
	const used = "the command also uses it"
	for line, want := range map[string]string{
		"--out a.pdn":                                          "a.pdn exists",
		"--out a.pdn --force":                                  "<nil>",
		"random --out random":                                  "<nil>",
		"run --out run/notes.html --force":                     "<nil>",
		"--out run --force":                                    "it is a folder",
		"a.pdn --out a.pdn --force":                            used,
		"a.pdn --out twin.pdn --force":                         used,
		"*.pdn --out a.pdn --force":                            used,
		"--bot new.pdn --out ./new.pdn":                        used,
		"search:nodes=9,book=a.pdn --out a.pdn --force":        used,
		"--bot x --bot mcts:book=./a.pdn --out a.pdn --force":  used,
		"search:model=run --out run/value.safetensors --force": used,
		"run --out run/games/1.parquet --force":                used,
	} {
		release, err := claim(t, line)
		if !strings.Contains(fmt.Sprint(err), want) {
			t.Errorf("%s: got %v, want %s", line, err, want)
		}
		if err == nil {
			release()
		}
	}
}

func TestForceReplacesNoInputInAFolder(t *testing.T) {
	t.Chdir(t.TempDir())
	files := []string{"chess/value.safetensors", "chess/config.json"}
	if err := errors.Join(os.Mkdir("chess", 0o777), os.WriteFile(files[0], nil, 0o666), os.WriteFile(files[1], nil, 0o666), os.Link(files[0], "best")); err != nil {
		t.Fatal(err)
	}
	for line, refused := range map[string]bool{
		"--game chess --config chess/config.json": false,
		"--from other":                    false,
		"--from chess":                    true,
		"--from best":                     true,
		"--first-bots search:model=chess": true,
	} {
		cmd := new(cobra.Command)
		for _, name := range []string{"out", "game", "config", "from", "first-bots"} {
			cmd.Flags().String(name, "", "")
		}
		if err := cmd.ParseFlags(strings.Fields("--out chess " + line)); err != nil {
			t.Fatal(err)
		}
		if err := CheckReplaced(cmd, files); (err != nil) != refused {
			t.Errorf("%s: got %v", line, err)
		}
	}
}

func TestAnOutputHasOneWriterByAnyLink(t *testing.T) {
	t.Chdir(t.TempDir())
	if err := os.WriteFile("a.pdn", nil, 0o666); err != nil || os.Symlink("a.pdn", "link.pdn") != nil {
		t.Skip("no symbolic link can be made")
	}
	for _, names := range [][2]string{{"a.pdn", "a.pdn"}, {"a.pdn", "link.pdn"}, {"link.pdn", "a.pdn"}} {
		release, err := claim(t, "--force --out "+names[0])
		if err != nil {
			t.Fatal(err)
		}
		if _, err := claim(t, "--force --out "+names[1]); !strings.Contains(fmt.Sprint(err), "in use") {
			t.Errorf("%s: got %v", names, err)
		}
		release()
	}
	if left, err := os.ReadDir("."); err != nil || len(left) != 2 {
		t.Errorf("left %v: %v", left, err)
	}
}
