package train_test

import (
	"fmt"
	"log"
	"os"
	"path/filepath"

	"github.com/kingmaker/kingmaker/cli/train"
	"github.com/kingmaker/kingmaker/games/builtin"
)

// A program's whole main function is os.Exit(train.Main(catalog)). Its arguments are set
// here only to have something to show.
func ExampleMain() {
	dir, err := os.MkdirTemp("", "club")
	if err != nil {
		log.Fatal(err)
	}
	defer os.RemoveAll(dir)
	file := filepath.Join(dir, "evening.pdn")
	if err := os.WriteFile(file, []byte("1. 11-15 23-19 2. 8-11 1-0"), 0o666); err != nil {
		log.Fatal(err)
	}
	defer func(own []string) { os.Args = own }(os.Args)
	os.Args = []string{"train", "import", file, "--out", filepath.Join(dir, "data"), "--json"}

	fmt.Println("exit status", train.Main(builtin.Catalog()))
	// Output:
	// {"games":1,"skipped":0,"rows":2,"bad_files":0}
	// exit status 0
}
