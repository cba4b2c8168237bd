// Package source finds the code that the running program was built from.
package source

import (
	"context"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
)

// Folder returns the folder of a package, given the one that the program's stack names for it.
// A build with -trimpath does not know that, and a clone may move, so Go is also asked, in the
// current folder and in the program's own.
func Folder(ctx context.Context, built, importPath string) (dir string, found bool) {
	if _, err := os.Stat(built); err == nil && filepath.IsAbs(built) {
		return built, true
	}
	program, _ := os.Executable() // without it the current folder is tried twice
	for _, from := range []string{".", filepath.Dir(program)} {
		list := exec.CommandContext(ctx, "go", "list", "-find", "-f", "{{.Dir}}", importPath)
		list.Dir = from
		if printed, err := list.Output(); err == nil && len(printed) > 1 {
			return strings.TrimSpace(string(printed)), true
		}
	}
	return "", false
}
