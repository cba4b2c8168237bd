// Package gomoku is five in a row, with no move forbidden.
package gomoku

import (
	"github.com/kingmaker/kingmaker/board"
	"github.com/kingmaker/kingmaker/games"
	"github.com/kingmaker/kingmaker/kit"
)

// Catalog lists the game.
func Catalog() games.Catalog { return kit.Catalog(game) }

func game(*kit.Options) kit.Game {
	return kit.Game{
		Name:      "gomoku",
		HowToPlay: "Take turns to put a stone on an empty point. Five or more in a row win: across, up or diagonally. A full board is a draw.",
		Board:     kit.Squares(15, 15), Surface: board.Lines, Figures: board.Stones,
		Moves: moves, Play: play, End: end,
	}
}

func moves(p *kit.Position, list []kit.Move) []kit.Move { return kit.AppendDrops(list, p.Empty()) }

func play(p *kit.Position, m kit.Move) { p.Put(m.To(), p.Mover()) }

func end(p *kit.Position, stuck bool) kit.Result {
	for seat := range 2 {
		if p.InARow(seat, 5) {
			return kit.Win(seat, "five in a row")
		}
	}
	if stuck {
		return kit.Draw("full board")
	}
	return kit.PlayOn()
}
