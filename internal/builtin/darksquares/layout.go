// Package darksquares is the board that checkers and the draughts family share, for the
// terminal and the browser.
package darksquares

import (
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/kingmaker/kingmaker/board"
	"github.com/kingmaker/kingmaker/rules"
)

// The kinds of piece.
const (
	Man = iota
	King
)

// Layout describes all but At, Path and Status. The game's seats are Black and White, in
// either order, and it reads PDN FEN. Cell n−1 is square n: the squares are numbered in
// reading order with Black at the top, from the corner itself if the board is mirrored.
func Layout(game rules.Game, size int, mirrored bool) *board.Layout {
	l := &board.Layout{
		Kinds:   []board.Kind{Man: {Name: "man"}, King: {Name: "king"}},
		Turns:   []int{0, 180},
		Surface: board.DarkSquares,
		Setup: func(pieces map[int]board.Piece, mover int) (rules.State, error) {
			return game.ParsePosition(fen(game.Seats(), pieces, mover))
		},
	}
	for cell := range size * size / 2 {
		row := cell / (size / 2)
		column := 2*(cell%(size/2)) + 1 - row%2
		if mirrored {
			column ^= 1
		}
		if game.Seats()[0] == "Black" {
			row, column = size-1-row, size-1-column
		}
		l.Cells = append(l.Cells, board.Cell{Name: strconv.Itoa(cell + 1), X: float64(column), Y: float64(row), Dark: true})
	}
	return l
}

func fen(seats []string, pieces map[int]board.Piece, mover int) string {
	var squares [2][]string
	for _, cell := range slices.Sorted(maps.Keys(pieces)) {
		piece := pieces[cell]
		squares[piece.Seat] = append(squares[piece.Seat], [...]string{Man: "", King: "K"}[piece.Kind]+strconv.Itoa(cell+1))
	}
	text := seats[mover][:1]
	for seat, name := range seats {
		text += ":" + name[:1] + strings.Join(squares[seat], ",")
	}
	return text
}
