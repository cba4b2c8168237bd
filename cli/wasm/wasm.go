// Package wasm is the program behind a published page, for any catalog of games.
//
// play publish compiles the folder named wasm within that of the play command to
// WebAssembly. Its main calls [Main], and carries the line //go:build js, so that
// go install passes it over.
package wasm

import (
	"fmt"
	"os"

	"github.com/kingmaker/kingmaker/games"
	"github.com/kingmaker/kingmaker/internal/web/worker"
)

// Main runs the games of a published page for as long as that is open. If it cannot, as
// anywhere else, it says why and returns an exit status.
func Main(catalog games.Catalog) int {
	fmt.Fprintln(os.Stderr, worker.Run(catalog))
	return 1
}
