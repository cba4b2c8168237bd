package games

import (
	"fmt"
	"strings"

	"github.com/kingmaker/kingmaker/bots"
	"github.com/kingmaker/kingmaker/encode"
	"github.com/kingmaker/kingmaker/internal/classic"
	"github.com/kingmaker/kingmaker/rules"
	"github.com/kingmaker/kingmaker/rules/checkers"
)

func checkersCatalog() Catalog {
	game := checkers.Game{}
	return Catalog{{
		Rules:   game,
		Encoder: encode.Checkers(),
		Classic: func(options *Options) bots.Factory { return bots.Lookahead(game, classic.Checkers, options.Search()) },
		Board:   checkersBoard,
		Models:  shippedModels("checkers"),
	}}
}

// checkersBoard gives each dark square two lines: its number, and its piece.
func checkersBoard(s rules.State, view View) string {
	const light, dark, changed, numeral, black, white = 223, 137, 143, 230, 16, 231
	var out strings.Builder
	for row := range 8 {
		var numbers, pieces string
		for column := range 8 {
			if (row+column)%2 == 0 {
				numbers += view.paint("     ", light, light)
				pieces += view.paint("     ", light, light)
				continue
			}
			square := 4*row + column/2
			if view.Seat == checkers.Black {
				square = 31 - square
			}
			letter, background, ink := checkersPiece(s, square), dark, black
			if view.Before != nil && checkersPiece(view.Before, square) != letter {
				background = changed
			}
			if letter == "w" || letter == "W" {
				ink = white
			}
			drawn := map[string]string{".": " . ", "b": "(b)", "w": "(w)", "B": "[B]", "W": "[W]"}[letter]
			if view.Colour {
				drawn = view.paint("   ", ink, background)
				if letter != "." {
					drawn = view.paint(map[bool]string{false: " ● ", true: " K "}[letter == "B" || letter == "W"], black+white-ink, ink)
				}
			}
			edge := view.paint(" ", ink, background)
			numbers += view.paint(fmt.Sprintf("%-5d", square+1), numeral, background)
			pieces += edge + drawn + edge
		}
		fmt.Fprintf(&out, "%s\n%s\n", strings.TrimRight(numbers, " "), strings.TrimRight(pieces, " "))
	}
	return out.String()
}

// checkersPiece names what stands on a square, counted from 0: kings in capitals.
func checkersPiece(s rules.State, square int) string {
	for seat, letter := range []string{"b", "w"} {
		switch men, kings := s.(*checkers.State).Pieces(seat); {
		case men>>square&1 != 0:
			return letter
		case kings>>square&1 != 0:
			return strings.ToUpper(letter)
		}
	}
	return "."
}
