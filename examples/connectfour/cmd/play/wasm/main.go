//go:build js

// Command wasm runs Connect Four in a page that play publish has written.
package main

import (
	"os"

	"github.com/kingmaker/kingmaker/cli/wasm"
	"github.com/kingmaker/kingmaker/examples/connectfour"
)

func main() { os.Exit(wasm.Main(connectfour.Catalog())) }
