package games_test

import (
	"fmt"
	"log"

	"github.com/kingmaker/kingmaker/examples/connectfour"
)

// A catalog finds a game by its spec, and the definition works out how to train it.
func Example() {
	d, err := connectfour.Catalog().Find("connect-four")
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(d.Rules.Seats(), d.Settings().FirstBots)
	// Output: [X O] [random greedy]
}
