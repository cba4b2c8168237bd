package backgammon_test

import (
	"fmt"
	"log"

	"github.com/kingmaker/kingmaker/rules"
	"github.com/kingmaker/kingmaker/rules/backgammon"
)

// Rolls and plays are moves alike.
func Example() {
	game := backgammon.Game{}
	record := rules.NewRecord(game, nil)
	for _, text := range []string{"3-1", "8/5 6/5", "6-5"} {
		m, err := game.ParseMove(record.State(), text)
		if err != nil {
			log.Fatal(err)
		}
		if err := record.Play(m); err != nil {
			log.Fatal(err)
		}
	}
	fmt.Println(game.FormatPosition(record.State()))
	// Output: sGfwATDgc/ABMA black 6-5
}
