package train

import (
	"bytes"
	"os"
	"path/filepath"
	"strings"
	"testing"
)

const v1Run = "../../train/testdata/v1/run"

func TestAVersion1RunIsInspectedAndReportedOn(t *testing.T) {
	if got := mustExecute(t, "inspect", v1Run, "--json"); !strings.Contains(got, `"games":18,"rows":1307,`) || !strings.Contains(got, `"layers":[247,1,1]`) {
		t.Errorf("got %s", got)
	}
	table := filepath.Join(t.TempDir(), "run.csv")
	mustExecute(t, "report", v1Run, "--out", table)
	if got, err := os.ReadFile(table); err != nil || bytes.Count(got, []byte("\n")) != 3 || !bytes.Contains(got, []byte(",-34.86007028756008,")) {
		t.Errorf("got %s, %v", got, err)
	}
}
