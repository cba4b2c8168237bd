//go:build unix

package store

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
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

func TestOnlyTheOwnerReadsTheFiles(t *testing.T) {
	defer syscall.Umask(syscall.Umask(0))
	dir := t.TempDir()
	for name, content := range map[string]string{"journal-000000001.log": journalHeader, "olderone.table": "{}", "notes.txt": "mine"} {
		must(t, os.WriteFile(filepath.Join(dir, name), []byte(content), 0o644))
	}
	s := open(t, dir)
	defer s.Close()
	must(t, s.Put("newerone", []byte("{}")))
	must(t, s.settle(&write{key: "newerone", document: []byte("{}")}))
	for name, want := range map[string]fs.FileMode{
		"journal-000000001.log": 0o600, "journal-000000002.log": 0o600, "olderone.table": 0o600, "newerone.table": 0o600, "notes.txt": 0o644,
	} {
		info, err := os.Stat(filepath.Join(dir, name))
		if must(t, err); info.Mode() != want {
			t.Errorf("%s has the mode %v", name, info.Mode())
		}
	}
}
