package train

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
)

func TestATableDoesNotHideTheGamesOfARun(t *testing.T) {
	run := t.TempDir()
	if err := os.CopyFS(run, os.DirFS(v1Run)); err != nil {
		t.Fatal(err)
	}
	for _, data := range []string{run, v1Run} {
		if _, err := execute(t, "export", data, "--out", filepath.Join(run, "table.parquet")); err == nil || !strings.Contains(err.Error(), "another folder") {
			t.Errorf("exporting %s: got %v", data, err)
		}
	}
	mustExecute(t, "export", run, "--out", filepath.Join(run, "table.csv"))
	if got := mustExecute(t, "inspect", run, "--json"); !strings.Contains(got, `"games":18,"rows":1307,`) {
		t.Errorf("got %s", got)
	}
}
