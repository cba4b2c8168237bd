package builtin_test

import (
	"context"
	"fmt"
	"log"

	"github.com/kingmaker/kingmaker/games/builtin"
)

// A definition makes bots from specs. This one searches over the shipped model.
func Example() {
	d, err := builtin.Catalog().Find("chess")
	if err != nil {
		log.Fatal(err)
	}
	player, err := d.Player("search:depth=2")
	if err != nil {
		log.Fatal(err)
	}
	bot, err := player.New(1)
	if err != nil {
		log.Fatal(err)
	}
	defer bot.Close()

	s, err := d.Rules.ParsePosition("6k1/5ppp/8/8/8/8/8/R3K3 w Q -")
	if err != nil {
		log.Fatal(err)
	}
	choice, err := bot.Move(context.Background(), d.NewRecord(s))
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(d.Rules.FormatMove(s, choice.Move))
	// Output: Ra8#
}
