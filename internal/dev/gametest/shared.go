package gametest

import (
	"os"
	"path/filepath"
	"testing"
)

// sharedVariable names the folder of the public test data, where a test may not skip for want of it.
const sharedVariable = "KINGMAKER_SHARED"

// SharedDir is the folder of the public test data, which is no part of the repository: the one
// that $KINGMAKER_SHARED names, or else ../shared/data. It is "" if neither is there.
func SharedDir() string {
	if dir := os.Getenv(sharedVariable); dir != "" {
		return dir
	}
	for dir := Must(os.Getwd()); dir != filepath.Dir(dir); dir = filepath.Dir(dir) {
		if _, err := os.Stat(filepath.Join(dir, "go.mod")); err == nil {
			shared := filepath.Join(dir, "..", "shared", "data")
			if _, err := os.Stat(shared); err != nil {
				break
			}
			return shared
		}
	}
	return ""
}

// Shared gives the path of a file or folder of the public test data. It skips the test if there
// is no such data at all, and fails it if only this name is missing.
func Shared(t testing.TB, name string) string {
	t.Helper()
	dir := SharedDir()
	if dir == "" {
		t.Skip("the public test data is absent")
	}
	path := filepath.Join(dir, name)
	if _, err := os.Stat(path); err != nil {
		t.Fatalf("the public test data lacks a file: %v", err)
	}
	return path
}
