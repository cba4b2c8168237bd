// Command mate is a user's program, which finds a mate in one with a shipped model.
package main

import (
	"context"
	"fmt"

	"github.com/kingmaker/kingmaker/games/builtin"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func main() {
	d := must(builtin.Catalog().Find("chess"))
	bot := must(must(d.Player("search:depth=2")).New(1))
	defer bot.Close()
	s := must(d.Rules.ParsePosition("6k1/5ppp/8/8/8/8/8/R3K3 w Q -"))
	fmt.Println(d.Rules.FormatMove(s, must(bot.Move(context.Background(), d.NewRecord(s))).Move))
}
