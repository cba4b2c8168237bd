package atomicfile

import (
	"errors"
	"io"
	"os"
	"path/filepath"
	"runtime"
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

func TestASecretIsNeverReadableByOthers(t *testing.T) {
	if runtime.GOOS == "windows" {
		t.Skip("there a file has the permissions of its folder")
	}
	dir := t.TempDir()
	wantPrivate := func() {
		entries, _ := os.ReadDir(dir)
		if info, err := entries[0].Info(); err != nil || len(entries) != 1 || info.Mode().Perm() != 0o600 {
			t.Errorf("got %v of %d files, %v", info, len(entries), err)
		}
	}
	path := filepath.Join(dir, "keys")
	if err := write(path, 0o600, func(io.Writer) error { wantPrivate(); return nil }); err != nil {
		t.Fatal(err)
	}
	if err := errors.Join(os.Chmod(path, 0o644), WriteSecret(path, []byte("key"))); err != nil {
		t.Fatal(err)
	}
	wantPrivate()
}
