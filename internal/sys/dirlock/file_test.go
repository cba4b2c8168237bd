package dirlock

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
)

func TestAFileHasOneWriterAtATime(t *testing.T) {
	dir := t.TempDir()
	path := filepath.Join(dir, "model")
	for range 2 {
		release, err := TakeFile(path)
		if err != nil {
			t.Fatal(err)
		}
		if _, err := TakeFile(path); err == nil || !strings.Contains(err.Error(), "another process") {
			t.Errorf("a second writer got %v", err)
		}
		release()
	}
	if left, err := os.ReadDir(dir); err != nil || len(left) > 0 {
		t.Errorf("%v is left: %v", left, err)
	}
}

func TestLongNamesThatBeginAlikeHaveLocksOfTheirOwn(t *testing.T) {
	stem := filepath.Join(t.TempDir(), strings.Repeat("x", 240))
	for _, ending := range []string{"-1.pgn", "-2.pgn"} {
		release, err := TakeFile(stem + ending)
		if err != nil {
			t.Fatal(err)
		}
		defer release()
	}
}
