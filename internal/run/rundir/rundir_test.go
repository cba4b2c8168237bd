package rundir

import (
	"os"
	"path/filepath"
	"testing"
)

func TestPruneSparesTheWindowAndTheUsersFiles(t *testing.T) {
	f := Dir(t.TempDir())
	paths := []string{f.Path("games/mine.parquet"), f.ShardPath(0, 0), f.ShardPath(1, 10), f.ShardPath(2, 20), f.ShardPath(3, 30)}
	for _, test := range []struct {
		budget int64
		gone   int
	}{{0, 0}, {400, 0}, {399, 1}, {1, 2}} {
		for _, path := range paths {
			if os.MkdirAll(filepath.Dir(path), 0o777) != nil || os.WriteFile(path, make([]byte, 100), 0o666) != nil {
				t.Fatal("cannot write", path)
			}
		}
		if err := f.Prune(2, test.budget); err != nil {
			t.Fatal(err)
		}
		for i, path := range paths {
			if _, err := os.Stat(path); (err != nil) != (i >= 1 && i <= test.gone) {
				t.Errorf("with a budget of %d, %s: %v", test.budget, path, err)
			}
		}
	}
}
