//go:build unix

package store

import (
	"errors"
	"io/fs"
	"os"
	"syscall"
	"testing"
)

func TestAReadOnlyFolderIsRefusedAtOnce(t *testing.T) {
	if os.Geteuid() == 0 { // whom a folder's mode does not stop
		const nobody = 65534
		must(t, syscall.Seteuid(nobody))
		t.Cleanup(func() { must(t, syscall.Seteuid(0)) })
	}
	dir := t.TempDir()
	open(t, dir).Close() // which leaves the lock's file
	must(t, os.Chmod(dir, 0o500))
	defer func() { must(t, os.Chmod(dir, 0o700)) }()
	if _, err := Open(dir, nil); !errors.Is(err, fs.ErrPermission) {
		t.Errorf("got %v", err)
	}
}
