// Package othello is Reversi from the usual start.
package othello

import (
	"fmt"

	"github.com/kingmaker/kingmaker/board"
	"github.com/kingmaker/kingmaker/games"
	"github.com/kingmaker/kingmaker/kit"
)

const black, white = 0, 1

// Catalog lists the game.
func Catalog() games.Catalog { return kit.Catalog(game) }

func game(*kit.Options) kit.Game {
	return kit.Game{
		Name: "othello",
		HowToPlay: "Put a disc so that it traps a straight line of your opponent's discs against one of yours. Those turn over.\n" +
			"If you cannot, you pass. When neither player can, the one with more discs wins.",
		Board: kit.Squares(8, 8).FromTop(), Surface: board.Felt, Figures: board.Stones,
		Start: start, Moves: moves, Play: play, End: end,
		Note: func(p *kit.Position) string {
			return fmt.Sprintf("Black %d, White %d", p.Pieces(black).Count(), p.Pieces(white).Count())
		},
	}
}

func start(p *kit.Position) {
	for name, seat := range map[string]int{"e4": black, "d5": black, "d4": white, "e5": white} {
		p.Put(p.Cell(name), seat)
	}
}

// moves lists the empty cells just beyond a line of opposing discs, as seen from one of the mover's.
func moves(p *kit.Position, list []kit.Move) []kit.Move {
	own, others := p.Pieces(p.Mover()), p.Pieces(p.Opponent())
	list = kit.AppendDrops(list, p.Beyond(own, others).Minus(own))
	if len(list) == 0 && p.Beyond(others, own).Minus(others).Any() {
		list = append(list, kit.Pass)
	}
	return list
}

func play(p *kit.Position, m kit.Move) {
	if m != kit.Pass {
		p.Put(m.To(), p.Mover())
		p.Fill(p.Trapped(m.To(), p.Mover()), p.Mover())
	}
}

func end(p *kit.Position, stuck bool) kit.Result {
	if stuck {
		return kit.Rank("disc count", p.Pieces(black).Count(), p.Pieces(white).Count())
	}
	return kit.PlayOn()
}
