package train

import (
	"bytes"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/kingmaker/kingmaker/internal/console"
	"github.com/kingmaker/kingmaker/internal/dev/fixture"
)

func TestAVersion1RunIsInspectedAndReportedOn(t *testing.T) {
	const run = "../../train/testdata/v1/run"
	execute := func(args ...string) string {
		root, out := console.Program(fixture.Catalog(), commands), new(strings.Builder)
		root.SetArgs(args)
		root.SetOut(out)
		if err := root.ExecuteContext(t.Context()); err != nil {
			t.Fatal(err)
		}
		return out.String()
	}
	if got := execute("inspect", run, "--json"); !strings.Contains(got, `"games":18,"rows":1307,`) || !strings.Contains(got, `"layers":[247,1,1]`) {
		t.Errorf("got %s", got)
	}
	table := filepath.Join(t.TempDir(), "run.csv")
	execute("report", run, "--out", table)
	if got, err := os.ReadFile(table); err != nil || bytes.Count(got, []byte("\n")) != 3 || !bytes.Contains(got, []byte(",-34.86007028756008,")) {
		t.Errorf("got %s, %v", got, err)
	}
}
