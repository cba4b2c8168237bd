package cli_test

import (
	"bufio"
	"context"
	"encoding/json"
	"maps"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/kingmaker/kingmaker/internal/builtin/endgame"
	"github.com/kingmaker/kingmaker/internal/dev/gametest"
)

const tinyRun = "--game four-in-a-row --first-games 50 --games 20 --hidden 16 --value-hidden 16 --generations 2"

// reports are run in order, in one folder.
var reports = []string{
	"play moves",
	"play position",
	"play perft --depth 2",
	"play best --bot search:depth=2,tables=0 --networks",
	"play match greedy random --games 8 --sprt 0,10 --tc 60+1 --out games.pdn",
	"play match greedy random first --games 4",
	"play analyze --position B:W23,27:B1,3,14 --bot classic:depth=2 --lines 2",
	"play analyze games.pdn --number 1 --bot classic:depth=2",
	"play balance --bot greedy --games 20",
	"play tables",
	"play web --listen 127.0.0.1:0 --data rooms",
	"train --out run " + tinyRun,
	"train worker --token hush --run small",
	"train selfplay --games 50 --out data",
	"train fit data --hidden 16 --epochs 1 --out policy.safetensors",
	"train import games.pdn --out imported",
	"train export data --out table.csv",
	"train inspect data",
	"train inspect policy.safetensors",
	"train inspect run",
	"train rate run --games 4 --nodes 10",
	"train report run --out runs.html",
	"train sweep --vary lambda=0.5,0.9 --seeds 2 --match-games 4 --match-nodes 10 --out grid " + tinyRun,
}

// The keys in this file are promised: a change may add to them, but take none away.
func TestJSONKeysAreAsPromised(t *testing.T) {
	t.Parallel()
	dir := t.TempDir()
	var listing strings.Builder
	for _, report := range reports {
		keys := map[string]bool{}
		addKeys(keys, "", firstValue(t, dir, report))
		listing.WriteString("$ " + report + " --json\n" + strings.Join(slices.Sorted(maps.Keys(keys)), "\n") + "\n\n")
	}
	checkPromised(t, filepath.Join("testdata", "json.txt"), listing.String())
}

// firstValue ends a server once that has reported.
func firstValue(t *testing.T, dir, report string) (value any) {
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	words := strings.Fields(report + " --json")
	if words[1] == "worker" {
		words = append(words, "--join", coordinate(t, dir))
	}
	var said strings.Builder
	cmd := exec.CommandContext(ctx, words[0], words[1:]...)
	cmd.Dir, cmd.Env, cmd.Stderr = dir, append(os.Environ(), endgame.DirVariable+"="+filepath.Join(dir, "tables")), &said
	out := gametest.Must(cmd.StdoutPipe())
	if err := cmd.Start(); err != nil {
		t.Fatal(err)
	}
	err := json.NewDecoder(out).Decode(&value)
	if words[1] == "web" {
		cancel()
	}
	if ended := cmd.Wait(); err != nil || ended != nil && ctx.Err() == nil {
		t.Fatalf("%s: %v, %v\n%s", report, err, ended, &said)
	}
	return value
}

// coordinate starts a run that waits for a worker, and returns its address.
func coordinate(t *testing.T, dir string) string {
	cmd := exec.CommandContext(t.Context(), "train", strings.Fields("--out cluster --listen 127.0.0.1:0 --no-play --token hush --run small "+tinyRun)...)
	cmd.Dir = dir
	said := bufio.NewScanner(gametest.Must(cmd.StderrPipe()))
	if err := cmd.Start(); err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = cmd.Wait() })
	for said.Split(bufio.ScanWords); said.Scan(); {
		if strings.HasPrefix(said.Text(), "nats://") {
			return said.Text()
		}
	}
	t.Fatal("the run gives no address")
	return ""
}

// addKeys adds the path of every value that holds no others.
func addKeys(keys map[string]bool, path string, value any) {
	switch value := value.(type) {
	case map[string]any:
		for key, inner := range value {
			if strings.HasSuffix(path, "endings") { // whose keys are the games' own words
				key = "*"
			}
			addKeys(keys, strings.TrimPrefix(path+"."+key, "."), inner)
		}
	case []any:
		for _, inner := range value {
			addKeys(keys, path+"[]", inner)
		}
		if len(value) == 0 {
			keys[path+"[]"] = true
		}
	default:
		keys[path] = true
	}
}
