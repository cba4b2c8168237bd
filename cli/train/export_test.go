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
	mustExecute(t, "export", run, "--out", filepath.Join(run, "table.parquet"))
	if got := mustExecute(t, "inspect", run, "--json"); !strings.Contains(got, `"games":18,"rows":1307,`) {
		t.Errorf("got %s", got)
	}
}
