// Package breakthrough is a race of pawns, and the game that train new writes.
package breakthrough

import (
	"github.com/kingmaker/kingmaker/games"
	"github.com/kingmaker/kingmaker/kit"
)

// Catalog lists the game.
func Catalog() games.Catalog { return kit.Catalog(game) }

func game(*kit.Options) kit.Game {
	const white, black = 0, 1
	board := kit.Squares(6, 6)
	goal := []kit.Set{white: board.Row(5), black: board.Row(0)}
	forward := [][]kit.Direction{white: {kit.Up, kit.UpLeft, kit.UpRight}, black: {kit.Down, kit.DownLeft, kit.DownRight}}
	return kit.Game{
		Name:      "breakthrough",
		HowToPlay: "Move a piece one square forward, straight or diagonally. It captures only diagonally. Reach the far row to win.",
		Seats:     []string{"White", "Black"}, Board: board, Turns: []int{0, 180},
		Start: func(p *kit.Position) {
			p.Fill(board.Row(0).Or(board.Row(1)), white)
			p.Fill(board.Row(4).Or(board.Row(5)), black)
		},
		Moves: func(p *kit.Position, moves []kit.Move) []kit.Move {
			for from := range p.Pieces(p.Mover()).All() {
				for i, direction := range forward[p.Mover()] {
					if to := p.Next(from, direction); p.IsEmpty(to) || i > 0 && p.Owner(to) == p.Opponent() {
						moves = append(moves, kit.Step(from, to))
					}
				}
			}
			return moves
		},
		Play: func(p *kit.Position, m kit.Move) { p.Move(m.From(), m.To()) },
		End: func(p *kit.Position, stuck bool) kit.Result {
			for seat := range 2 {
				if p.Pieces(seat).And(goal[seat]).Any() {
					return kit.Win(seat, "far row reached")
				}
			}
			if stuck {
				return kit.Lose(p.Mover(), "no pieces left")
			}
			return kit.PlayOn()
		},
	}
}
