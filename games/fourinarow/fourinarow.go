// Package fourinarow is the game that is sold as Connect Four.
package fourinarow

import (
	"github.com/kingmaker/kingmaker/board"
	"github.com/kingmaker/kingmaker/games"
	"github.com/kingmaker/kingmaker/kit"
)

// Catalog lists the game.
func Catalog() games.Catalog { return kit.Catalog(game) }

func game(*kit.Options) kit.Game {
	return kit.Game{
		Name: "four-in-a-row", Aliases: []string{"connect-four"},
		HowToPlay: "Take turns to drop a disc into a column. Four in a row win: across, up or diagonally. A full board is a draw.",
		Seats:     []string{"Red", "Yellow"},
		Board:     kit.Squares(7, 6), Gravity: true, Surface: board.Rack,
		Moves: moves, Play: play, End: end,
	}
}

// moves lists the empty cells that have no empty cell below them.
func moves(p *kit.Position, list []kit.Move) []kit.Move {
	empty := p.Empty()
	return kit.AppendDrops(list, empty.Minus(p.Shift(empty, kit.Up)))
}

func play(p *kit.Position, m kit.Move) { p.Put(m.To(), p.Mover()) }

func end(p *kit.Position, stuck bool) kit.Result {
	for seat := range 2 {
		if p.InARow(seat, 4) {
			return kit.Win(seat, "four in a row")
		}
	}
	if stuck {
		return kit.Draw("full board")
	}
	return kit.PlayOn()
}
