//go:build !js

package worker

import "github.com/kingmaker/kingmaker/games"

// Run serves the page when it is compiled to WebAssembly, and here only fails.
func Run(games.Catalog) error { return errOutsideAPage }
