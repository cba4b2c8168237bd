//go:build js

// Command wasm runs the games of a page that play publish has written.
package main

import (
	"os"

	"github.com/kingmaker/kingmaker/cli/wasm"
	"github.com/kingmaker/kingmaker/games/builtin"
)

func main() { os.Exit(wasm.Main(builtin.Catalog())) }
