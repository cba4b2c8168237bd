package atomicfile

import (
	"errors"
	"io"
	"os"
	"path/filepath"
	"strings"
	"syscall"
	"testing"
)

func TestAFailedWriteLeavesTheEarlierFile(t *testing.T) {
	path := filepath.Join(t.TempDir(), "model")
	if err := WriteBytes(path, []byte("whole")); err != nil {
		t.Fatal(err)
	}
	err := Write(path, func(w io.Writer) error {
		_, _ = w.Write(make([]byte, 1<<20))
		return syscall.ENOSPC
	})
	content, _ := os.ReadFile(path)
	entries, _ := os.ReadDir(filepath.Dir(path))
	if !errors.Is(err, syscall.ENOSPC) || !strings.Contains(err.Error(), path) || string(content) != "whole" || len(entries) != 1 {
		t.Errorf("got %v, %q and %d files", err, content, len(entries))
	}
}
