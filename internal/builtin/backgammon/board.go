package backgammon

import (
	"slices"
	"strconv"
	"strings"

	"github.com/kingmaker/kingmaker/board"
	"github.com/kingmaker/kingmaker/rules"
	"github.com/kingmaker/kingmaker/rules/backgammon"
)

// The cells are the points as White counts them, then each seat's bar, and each seat's tray.
const (
	points = 24
	bars   = points
	trays  = bars + 2
)

// cellOf is the cell of a place, in a seat's own numbers.
func cellOf(seat, place int) int {
	switch {
	case place == backgammon.Bar:
		return bars + seat
	case place == backgammon.Off:
		return trays + seat
	case seat == backgammon.White:
		return place - 1
	}
	return points - place
}

// placeOf is a seat's own number for a cell. The other seat's bar and tray have none.
func placeOf(seat, cell int) (place int, usable bool) {
	switch {
	case cell >= trays:
		return backgammon.Off, cell == trays+seat
	case cell >= bars:
		return backgammon.Bar, cell == bars+seat
	case seat == backgammon.White:
		return cell + 1, true
	}
	return points - cell, true
}

// Layout describes the board.
func Layout() *board.Layout {
	return &board.Layout{
		Cells: cells(), Kinds: []board.Kind{{Name: "man"}}, MaxPile: backgammon.Men,
		Turns: []int{0, 180}, Surface: board.Points,
		At: pileAt, Steps: stepsOf, NextSteps: nextSteps, Status: statusOf, Setup: setUp,
		Path: func(buf []int, s rules.State, m rules.Move) []int {
			if steps := stepsOf(s, m); len(steps) > 0 {
				return append(buf, steps[0].From, steps[0].To)
			}
			return buf
		},
		Dice: func(s rules.State, m rules.Move) []int {
			if a, b := backgammon.Faces(m); rules.Rolling(s) {
				return []int{a, b}
			}
			return nil
		},
	}
}

// cells have White's home at the bottom right. A man on the bar waits beside the board that it enters.
func cells() (list []board.Cell) {
	const bar, tray, bottom = 6, 13, 3
	for point := 1; point <= points; point++ {
		column, row := point-13, 0
		if point <= 12 {
			column, row = 12-point, bottom
		}
		list = append(list, board.Cell{Name: strconv.Itoa(point), X: float64(column + column/bar), Y: float64(row), Dark: point%2 == 1})
	}
	seats := backgammon.Game{}.Seats()
	for seat, name := range seats {
		list = append(list, board.Cell{Name: "bar-" + strings.ToLower(name), X: bar, Y: float64(1 + seat), Lane: &seat})
	}
	for seat, name := range seats {
		list = append(list, board.Cell{Name: "off-" + strings.ToLower(name), X: tray, Y: float64(bottom * (1 - seat)), Goal: &seat})
	}
	return list
}

func pileAt(s rules.State, cell int) (board.Piece, bool) {
	for seat := range 2 {
		if place, usable := placeOf(seat, cell); usable && s.(*backgammon.State).Men(seat, place) > 0 {
			return board.Piece{Seat: seat, Count: s.(*backgammon.State).Men(seat, place)}, true
		}
	}
	return board.Piece{}, false
}

// stepAfter puts on the board a step that follows those taken.
func stepAfter(s rules.State, taken []board.Step, own backgammon.Step) board.Step {
	step := board.Step{From: cellOf(s.Seat(), own.From), To: cellOf(s.Seat(), own.To), Die: own.Die}
	blot, filled := pileAt(s, step.To)
	if filled && blot.Seat != s.Seat() && !slices.ContainsFunc(taken, func(earlier board.Step) bool { return earlier.To == step.To }) {
		step.Hit = new(cellOf(blot.Seat, backgammon.Bar))
	}
	return step
}

func stepsOf(s rules.State, m rules.Move) (steps []board.Step) {
	for _, own := range s.(*backgammon.State).AppendSteps(nil, m) {
		steps = append(steps, stepAfter(s, steps, own))
	}
	return steps
}

func nextSteps(s rules.State, taken []board.Step) (next []board.Step, whole rules.Move) {
	own := make([]backgammon.Step, len(taken))
	for i, step := range taken {
		own[i].From, _ = placeOf(s.Seat(), step.From)
		own[i].To, _ = placeOf(s.Seat(), step.To)
		own[i].Die = step.Die
	}
	onward, whole := s.(*backgammon.State).NextSteps(own)
	for _, step := range onward {
		next = append(next, stepAfter(s, taken, step))
	}
	return next, whole
}

func statusOf(state rules.State) board.Status {
	s := state.(*backgammon.State)
	status := board.Status{Remaining: []int{s.Pips(backgammon.White), s.Pips(backgammon.Black)}}
	switch high, low := s.Roll(); high {
	case 0:
	case low:
		status.Dice = []int{high, high, high, high}
	default:
		status.Dice = []int{high, low}
	}
	return status
}

// setUp takes the men that are neither on a point nor on the bar to be off, whatever lies in the trays.
func setUp(pieces map[int]board.Piece, mover int) (rules.State, error) {
	var men [2][backgammon.Bar + 1]int
	for cell, pile := range pieces {
		place, _ := placeOf(pile.Seat, cell) // either half of the bar will do
		men[pile.Seat][place] += pile.Count
	}
	s, err := backgammon.New(men, mover)
	if err != nil {
		return nil, err
	}
	return s, nil
}
