package chinesecheckers

import (
	"math"
	"strings"

	"github.com/kingmaker/kingmaker/board"
	"github.com/kingmaker/kingmaker/rules"
	cc "github.com/kingmaker/kingmaker/rules/chinesecheckers"
)

// Layout describes the board. A cell is a [cc.Hole].
func Layout(game cc.Game) *board.Layout {
	cells, byName := starCells(game), map[string]int{}
	for i, cell := range cells {
		byName[cell.Name] = i
	}
	l := &board.Layout{
		Cells: cells, Kinds: []board.Kind{{Name: "marble"}}, Surface: board.Star, Figures: board.Marbles,
		At: func(s rules.State, cell int) (board.Piece, bool) {
			seat, filled := s.(*cc.State).At(cc.Hole(cell))
			return board.Piece{Seat: seat}, filled
		},
		Path: func(buf []int, s rules.State, m rules.Move) []int {
			if m != cc.Pass {
				for name := range strings.SplitSeq(game.FormatMove(s, m), "-") {
					buf = append(buf, byName[name])
				}
			}
			return buf
		},
		Status: func(state rules.State) (status board.Status) {
			s := state.(*cc.State)
			for seat := range game.Seats() {
				status.Places, status.Remaining = append(status.Places, s.Place(seat)), append(status.Remaining, s.Remaining(seat))
			}
			return status
		},
		Setup: func(pieces map[int]board.Piece, mover int) (rules.State, error) {
			men := map[cc.Hole]int{}
			for cell, piece := range pieces {
				men[cc.Hole(cell)] = piece.Seat
			}
			return game.Setup(men, mover)
		},
	}
	for seat := range game.Seats() {
		l.Turns = append(l.Turns, (360-60*game.Corner(seat))%360)
	}
	return l
}

func starCells(game cc.Game) []board.Cell {
	cells := make([]board.Cell, cc.Holes)
	for h := range cc.Hole(cc.Holes) {
		row, column := h.Grid()
		// Rows are the height of an equilateral triangle apart.
		cells[h] = board.Cell{Name: h.String(), X: float64(column) / 2, Y: -float64(row) * math.Sqrt(3) / 2}
	}
	for h := range cc.Hole(cc.Men) {
		for corner := range cc.Corners {
			cells[h.Turn(corner)].Corner = &corner
		}
		for seat := range game.Seats() {
			corner := game.Corner(seat)
			cells[h.Turn(corner)].Home = &seat
			cells[h.Turn(corner-cc.Corners/2)].Goal = &seat
		}
	}
	return cells
}
