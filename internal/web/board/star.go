package board

import (
	"math"
	"strings"

	"github.com/kingmaker/kingmaker/rules"
	cc "github.com/kingmaker/kingmaker/rules/chinesecheckers"
)

// A starPainter draws Chinese Checkers.
type starPainter struct{ game cc.Game }

func (p starPainter) layout() Layout {
	const lastRow = 16
	// Rows are the height of an equilateral triangle apart.
	y := func(rows int, margin float64) float64 {
		return math.Round(1e3*(float64(rows)*math.Sqrt(3)/2+margin)) / 1e3
	}
	layout := Layout{Kind: "star", Width: 13, Height: y(lastRow, 1), Cells: make([]Cell, cc.Holes)}
	for h := range cc.Hole(cc.Holes) {
		row, column := h.Grid()
		layout.Cells[h] = Cell{Name: h.String(), X: 0.5 + float64(column)/2, Y: y(lastRow-row, 0.5)}
	}
	for h := range cc.Hole(cc.Men) {
		for corner := range cc.Corners {
			layout.Cells[h.Turn(corner)].Corner = &corner
		}
		for seat := range p.game.Seats() {
			corner := p.game.Corner(seat)
			layout.Cells[h.Turn(corner)].Home = &seat
			layout.Cells[h.Turn(corner-cc.Corners/2)].Goal = &seat
		}
	}
	for seat := range p.game.Seats() {
		layout.Turns = append(layout.Turns, (360-60*p.game.Corner(seat))%360)
	}
	return layout
}

func (p starPainter) opening(start string, seat int) string {
	return p.game.Seats()[seat][:1] + start[1:]
}

func (p starPainter) position(state rules.State, frame *Frame) {
	s := state.(*cc.State)
	for seat := range p.game.Seats() {
		for h := range s.Army(seat).All() {
			frame.Pieces = append(frame.Pieces, Piece{h.Turn(p.game.Corner(seat)).String(), seat, "marble"})
		}
		frame.Places, frame.Remaining = append(frame.Places, s.Place(seat)), append(frame.Remaining, s.Remaining(seat))
	}
}

func (starPainter) move(_ rules.State, m rules.Move, move *Move) {
	if m != cc.Pass { // the text is a shortest path, which is dear to find twice
		move.Path = strings.Split(move.Text, "-")
	}
}
