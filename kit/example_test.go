package kit_test

import (
	"context"
	"fmt"

	"github.com/kingmaker/kingmaker/bots"
	"github.com/kingmaker/kingmaker/kit"
	"github.com/kingmaker/kingmaker/rules"
)

func ticTacToe(*kit.Options) kit.Game {
	return kit.Game{
		Name:  "tic-tac-toe",
		Board: kit.Squares(3, 3),
		Moves: func(p *kit.Position, moves []kit.Move) []kit.Move { return kit.AppendDrops(moves, p.Empty()) },
		Play:  func(p *kit.Position, m kit.Move) { p.Put(m.To(), p.Mover()) },
		End: func(p *kit.Position, stuck bool) kit.Result {
			for seat := range 2 {
				if p.InARow(seat, 3) {
					return kit.Win(seat, "three in a row")
				}
			}
			if stuck {
				return kit.Draw("full board")
			}
			return kit.PlayOn()
		},
	}
}

// Tic-tac-toe has 127,872 games that take all nine moves.
func Example() {
	game := kit.Catalog(ticTacToe)[0].Rules
	fmt.Println(game.FormatPosition(game.Start()))
	fmt.Println(rules.Perft(context.Background(), game, game.Start(), 9))
	// Output:
	// .../.../... x
	// 127872 <nil>
}

func ExampleOptions() {
	catalog := kit.Catalog(func(options *kit.Options) kit.Game {
		game := ticTacToe(options)
		size := options.Int("size", 3, 4)
		game.Board, game.Gravity = kit.Squares(size, size), options.Word("view", "flat", "upright") == "upright"
		return game
	})
	for _, d := range catalog {
		fmt.Println(d.Rules.Name())
	}
	// Output:
	// tic-tac-toe:size=3,view=flat
	// tic-tac-toe:size=3,view=upright
	// tic-tac-toe:size=4,view=flat
	// tic-tac-toe:size=4,view=upright
}

// A hand-written bot that likes the centre.
func ExamplePositionOf() {
	d := kit.Catalog(ticTacToe)[0]
	bot := bots.Lookahead(d.Rules, func(s rules.State) int {
		p := kit.PositionOf(s)
		centre := kit.SetOf(p.At(1, 1))
		return 100 * (p.Pieces(p.Mover()).And(centre).Count() - p.Pieces(p.Opponent()).And(centre).Count())
	}, bots.SearchOptions{Limits: bots.Limits{Depth: 2}})
	player, _ := bot(1)
	record := d.NewRecord(nil)
	choice, _ := player.Move(context.Background(), record)
	fmt.Println(d.Rules.FormatMove(record.State(), choice.Move))
	// Output: b2
}
