package play_test

import (
	"fmt"
	"os"

	"github.com/kingmaker/kingmaker/cli/play"
	"github.com/kingmaker/kingmaker/games/builtin"
)

// A program's whole main function is os.Exit(play.Main(catalog)). Its arguments are set
// here only to have something to show.
func ExampleMain() {
	defer func(own []string) { os.Args = own }(os.Args)
	os.Args = []string{"play", "moves", "--position", "B:W14,24:B9,K28"}

	fmt.Println("exit status", play.Main(builtin.Catalog()))
	// Output:
	// 9x18
	// 28x19
	// exit status 0
}
