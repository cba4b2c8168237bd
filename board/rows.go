package board

import (
	"cmp"
	"math"
	"slices"

	"github.com/kingmaker/kingmaker/rules"
)

// A View is how a board is to be drawn in a terminal.
type View struct {
	// Seat is the player at the bottom.
	Seat int
	// Colour allows ANSI colours. Without them the board is plain ASCII.
	Colour bool
	// Before, unless nil, is the position before the last move, so that the
	// board can mark what changed.
	Before rules.State
	// Attacks asks for the number of pieces that attack each square, in a game
	// that has such a thing.
	Attacks bool
}

// A Spot is a cell as a view shows it.
type Spot struct {
	// Cell is the index of the cell.
	Cell int
	// X is its distance from the leftmost cell of the board.
	X float64
	// Piece stands there, if Filled.
	Piece  Piece
	Filled bool
	// Changed says that the last move changed what stands there.
	Changed bool
}

// Rows returns the cells as a view shows them, from the top down and from the left. It
// is where a game's own drawing begins.
func (l *Layout) Rows(s rules.State, view View) [][]Spot {
	points, order := l.turned(view.Seat), identity(len(l.Cells))
	slices.SortFunc(order, func(a, b int) int { return cmp.Compare(points[a].y, points[b].y) })
	var rows [][]Spot
	for i, cell := range order {
		if i == 0 || points[cell].y-points[order[i-1]].y > tolerance {
			rows = append(rows, nil)
		}
		spot := Spot{Cell: cell, X: points[cell].x}
		spot.Piece, spot.Filled = l.piece(s, cell)
		if view.Before != nil {
			piece, filled := l.piece(view.Before, cell)
			spot.Changed = piece != spot.Piece || filled != spot.Filled
		}
		rows[len(rows)-1] = append(rows[len(rows)-1], spot)
	}
	for _, row := range rows {
		slices.SortFunc(row, func(a, b Spot) int { return cmp.Compare(a.X, b.X) })
	}
	return rows
}

// piece is At, with the zero Piece for an empty cell.
func (l *Layout) piece(s rules.State, cell int) (Piece, bool) {
	if piece, filled := l.At(s, cell); filled {
		return piece, true
	}
	return Piece{}, false
}

// tolerance is how far apart two coordinates may be, and still be the same.
const tolerance = 0.1

type point struct{ x, y float64 }

// turned places the cells as a seat sees them, with the least x and y at 0.
func (l *Layout) turned(seat int) []point {
	sin, cos := 0.0, 1.0
	if seat < len(l.Turns) {
		sin, cos = math.Sincos(float64(l.Turns[seat]) * math.Pi / 180)
	}
	points, least := make([]point, len(l.Cells)), point{math.Inf(1), math.Inf(1)}
	for i, cell := range l.Cells {
		points[i] = point{cell.X*cos - cell.Y*sin, cell.X*sin + cell.Y*cos}
		least = point{min(least.x, points[i].x), min(least.y, points[i].y)}
	}
	for i, p := range points {
		points[i] = point{math.Round(100*(p.x-least.x)) / 100, math.Round(100*(p.y-least.y)) / 100}
	}
	return points
}
