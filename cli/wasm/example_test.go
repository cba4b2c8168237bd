package wasm_test

import (
	"fmt"

	"github.com/kingmaker/kingmaker/cli/wasm"
	"github.com/kingmaker/kingmaker/games/builtin"
)

// A main passes the status to os.Exit. Here there is no page, so it fails at once.
func ExampleMain() {
	fmt.Println(wasm.Main(builtin.Catalog()))
	// Output: 1
}
