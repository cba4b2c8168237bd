package yali

import (
	"strconv"
	"strings"

	"github.com/kingmaker/kingmaker/board"
	"github.com/kingmaker/kingmaker/internal/impossible"
	"github.com/kingmaker/kingmaker/rules"
	"github.com/kingmaker/kingmaker/rules/yali"
)

// files counts the lanes too.
const files = yali.Columns + 2

func holeOf(cell int) yali.Hole { return yali.Hole{File: cell % files, Rank: cell/files + 1} }
func cellOf(h yali.Hole) int    { return (h.Rank-1)*files + h.File }

// Layout describes the board.
func Layout(game yali.Game) *board.Layout {
	return &board.Layout{
		Cells: plankCells(), Kinds: []board.Kind{{Name: "marble"}},
		Turns: []int{0, 180}, Surface: board.Seesaw, Figures: board.Marbles,
		At: func(s rules.State, cell int) (board.Piece, bool) {
			seat, filled := s.(*yali.State).At(holeOf(cell))
			return board.Piece{Seat: seat}, filled
		},
		Path: func(buf []int, s rules.State, m rules.Move) []int {
			for _, h := range s.(*yali.State).Path(m) {
				buf = append(buf, cellOf(h))
			}
			return buf
		},
		Status: func(state rules.State) board.Status {
			s := state.(*yali.State)
			facts := map[string]int{"tilt": s.Tilt(), "sideways": s.Sideways()}
			if s.Bonus() {
				facts["bonus"] = 1
			}
			return board.Status{Facts: facts}
		},
		Setup: func(pieces map[int]board.Piece, mover int) (rules.State, error) { return setUp(game, pieces, mover) },
	}
}

func plankCells() []board.Cell {
	cells := make([]board.Cell, files*yali.Rows)
	for i := range cells {
		h := holeOf(i)
		cell := board.Cell{Name: h.String(), X: float64(h.File), Y: float64(-h.Rank)}
		switch {
		case h.File == yali.SilverLane:
			cell.Lane = new(yali.Silver)
		case h.File == yali.GoldLane:
			cell.Lane = new(yali.Gold)
		case h.Rank <= 2:
			cell.Home, cell.Goal = new(yali.Silver), new(yali.Gold)
		case h.Rank > yali.Rows-2:
			cell.Home, cell.Goal = new(yali.Gold), new(yali.Silver)
		}
		cells[i] = cell
	}
	return cells
}

func setUp(game yali.Game, pieces map[int]board.Piece, mover int) (rules.State, error) {
	const letters = "sg"
	var ranks [yali.Rows]string
	var lanes [2][]string
	for i, cell := range plankCells() {
		piece, filled := pieces[i]
		rank := holeOf(i).Rank
		switch {
		case cell.Lane == nil && filled:
			ranks[yali.Rows-rank] += letters[piece.Seat : piece.Seat+1]
		case cell.Lane == nil:
			ranks[yali.Rows-rank] += "."
		case filled && piece.Seat != *cell.Lane:
			return nil, impossible.Because("wrong-lane", "only {seat} may stand on {cell}", game.Seats()[*cell.Lane], cell.Name)
		case filled:
			lanes[piece.Seat] = append(lanes[piece.Seat], strconv.Itoa(rank))
		}
	}
	fields := []string{strings.Join(ranks[:], "/")}
	for seat, lane := range lanes {
		if len(lane) == 0 {
			return nil, impossible.Because("empty-lane", "{seat}'s lane is empty", game.Seats()[seat])
		}
		fields = append(fields, strings.Join(lane, ","))
	}
	return game.ParsePosition(strings.Join(append(fields, letters[mover:mover+1]), " "))
}
