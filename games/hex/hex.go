// Package hex is the game of joining two edges, on a rhombus of hexagons.
package hex

import (
	"errors"

	"github.com/kingmaker/kingmaker/board"
	"github.com/kingmaker/kingmaker/games"
	"github.com/kingmaker/kingmaker/kit"
)

const black, white = 0, 1

// Catalog lists the game in each size, with the swap and without.
func Catalog() games.Catalog { return kit.Catalog(game) }

func game(options *kit.Options) kit.Game {
	size, swap := options.Int("size", 9, 5, 7, 11), options.Bool("swap", true)
	rhombus := kit.Hexagons(size, size)
	edges := [][]kit.Set{black: {rhombus.Row(0), rhombus.Row(size - 1)}, white: {rhombus.Column(0), rhombus.Column(size - 1)}}
	rules := "Take turns to put a stone on an empty cell. The first to join their two edges with a chain of stones wins."
	if swap {
		rules += "\nIn place of a first move White may swap: Black's stone then becomes a white one, on the mirrored cell."
	}
	return kit.Game{
		Name: "hex", HowToPlay: rules, Names: []string{"swap"},
		Board: rhombus, Borders: edges, Figures: board.Stones,

		Moves: func(p *kit.Position, list []kit.Move) []kit.Move {
			list = kit.AppendDrops(list, p.Empty())
			if swap && len(list) == size*size-1 && p.Mover() == white && p.Pieces(black).Any() {
				list = append(list, p.Named("swap"))
			}
			return list
		},
		Play: func(p *kit.Position, m kit.Move) {
			if m != p.Named("swap") {
				p.Put(m.To(), p.Mover())
				return
			}
			for stone := range p.Pieces(black).All() {
				column, row := p.Coordinates(stone)
				p.Remove(stone)
				p.Put(p.At(row, column), white)
			}
		},
		End: func(p *kit.Position, _ bool) kit.Result {
			for seat := range 2 {
				if p.Joins(seat, edges[seat][0], edges[seat][1]) {
					return kit.Win(seat, "edges joined")
				}
			}
			return kit.PlayOn()
		},
		Check: func(p *kit.Position) error {
			if swap && p.Mover() == white && p.Empty() == p.All() {
				return errors.New("with the swap, Black begins")
			}
			return nil
		},
	}
}
