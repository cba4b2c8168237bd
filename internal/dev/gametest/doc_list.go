package gametest

import (
	"os"
	"strings"
	"testing"
)

// DocList gives the items of the first list under a heading of a Go file's comment, each on one line.
func DocList(t testing.TB, path, heading string) []string {
	t.Helper()
	_, section, _ := strings.Cut(string(Must(os.ReadFile(path))), "// # "+heading+"\n")
	_, list, found := strings.Cut(section, "//   - ")
	if !found {
		t.Fatalf("%s has no list under %s", path, heading)
	}
	list, _, _ = strings.Cut(list, "\n//\n")
	list, _, _ = strings.Cut(list, "\npackage ")
	return strings.Split(strings.ReplaceAll(list, "\n//    ", ""), "\n//   - ")
}
