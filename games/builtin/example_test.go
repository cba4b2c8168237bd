package builtin_test

import (
	"fmt"
	"log"

	"github.com/kingmaker/kingmaker/games/builtin"
)

// A program can offer the built-in games beside its own, or a few of them.
func Example() {
	d, err := builtin.Catalog().Find("russian")
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(d.Rules.Name(), d.Rules.Seats())
	// Output: draughts:rules=russian [White Black]
}
