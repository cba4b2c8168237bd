package chinesecheckers

import (
	"maps"
	"math"
	"slices"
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
			return game.ParsePosition(positionText(game, cells, pieces, mover))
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

// positionText counts the players who are home as having finished in the order of their seats.
func positionText(game cc.Game, cells []board.Cell, pieces map[int]board.Piece, mover int) string {
	const middleRow = 8
	seats := game.Seats()
	var holes [rules.MaxSeats][]string
	var inGoal, ownInGoal, pastMiddle [rules.MaxSeats]int
	for _, cell := range slices.Sorted(maps.Keys(pieces)) {
		seat := pieces[cell].Seat
		holes[seat] = append(holes[seat], cells[cell].Name)
		if row, _ := cc.Hole(cell).Turn(-game.Corner(seat)).Grid(); row > middleRow {
			pastMiddle[seat]++
		}
		if goal := cells[cell].Goal; goal != nil {
			inGoal[*goal]++
			if *goal == seat {
				ownInGoal[seat]++
			}
		}
	}
	text := seats[mover]
	var finished []string
	for seat, name := range seats {
		text += ":" + name + "=" + strings.Join(holes[seat], ",")
		if inGoal[seat] == cc.Men && ownInGoal[seat] > 0 && pastMiddle[seat] == cc.Men && seat != mover {
			finished = append(finished, name)
		}
	}
	return text + ":finished=" + strings.Join(finished, ",")
}
