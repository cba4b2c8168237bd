package train

import (
	"bytes"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/kingmaker/kingmaker/internal/dev/gametest"
)

func TestOpeningsInWindows1252GiveWhatThoseInUTF8Do(t *testing.T) {
	t.Chdir(t.TempDir())
	for name, text := range map[string]string{
		"utf8.txt":    "B:W18,21:B5,14\u00a0\n",
		"western.txt": "B:W18,21:B5,14\xa0\n",
		"tiny.json":   `{"first_games": 60, "generations": 0, "hidden": 4, "value_hidden": 4, "workers": 1}`,
	} {
		if err := os.WriteFile(name, []byte(text), 0o666); err != nil {
			t.Fatal(err)
		}
	}
	for command, made := range map[string]string{
		"--config tiny.json":            "value.safetensors",
		"selfplay --games 4 --keep all": "games-000000000000.parquet",
		"sweep --config tiny.json --vary hidden=2 --seeds 2 --match-games 2": "hidden-2/seed-1/value.safetensors",
	} {
		with := func(out, flags string) []string { return append(strings.Fields(command+" "+flags), "--out", out) }
		clean, named := t.TempDir(), t.TempDir()
		mustExecute(t, with(clean, "--openings utf8.txt")...)
		mustExecute(t, with(named, "--openings western.txt --encoding windows-1252")...)
		if !bytes.Equal(gametest.Must(os.ReadFile(filepath.Join(clean, made))), gametest.Must(os.ReadFile(filepath.Join(named, made)))) {
			t.Errorf("train %s: %s differs", command, made)
		}
		if said, _ := execute(t, with(t.TempDir(), "--openings western.txt")...); !strings.Contains(said, "--encoding windows-1252") {
			t.Errorf("train %s: without --encoding it said %q", command, said)
		}
	}
}
