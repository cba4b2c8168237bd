package cli_test

import (
	"github.com/kingmaker/kingmaker/games"
	"github.com/kingmaker/kingmaker/kit"
)

// mistaken is a game whose one piece walks off the board.
func mistaken() games.Catalog {
	return kit.Catalog(func(*kit.Options) kit.Game {
		return kit.Game{
			Name: "mistaken", Board: kit.Squares(3, 1),
			Start: func(p *kit.Position) { p.Put(0, 0) },
			Moves: func(p *kit.Position, moves []kit.Move) []kit.Move {
				for from := range p.Pieces(0).All() {
					moves = append(moves, kit.Step(from, p.Next(from, kit.Right)))
				}
				return moves
			},
			Play: func(p *kit.Position, m kit.Move) { p.Move(m.From(), m.To()) },
			End:  func(*kit.Position, bool) kit.Result { return kit.PlayOn() },
		}
	})
}
