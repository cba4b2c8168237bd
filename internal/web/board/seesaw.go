package board

import (
	"github.com/kingmaker/kingmaker/rules"
	"github.com/kingmaker/kingmaker/rules/yali"
)

// A seesawPainter draws YALi.
type seesawPainter struct{}

func seesawHoles(yield func(yali.Hole) bool) {
	for rank := 1; rank <= yali.Rows; rank++ {
		for file := yali.SilverLane; file <= yali.GoldLane; file++ {
			if !yield(yali.Hole{File: file, Rank: rank}) {
				return
			}
		}
	}
}

func (seesawPainter) layout() Layout {
	layout := Layout{Kind: "seesaw", Width: yali.Columns + 2, Height: yali.Rows, Turns: []int{0, 180}}
	for h := range seesawHoles {
		cell := Cell{Name: h.String(), X: 0.5 + float64(h.File), Y: 0.5 + float64(yali.Rows-h.Rank)}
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
		layout.Cells = append(layout.Cells, cell)
	}
	return layout
}

func (seesawPainter) opening(start string, seat int) string {
	return start[:len(start)-1] + "sg"[seat:seat+1]
}

func (seesawPainter) position(state rules.State, frame *Frame) {
	s := state.(*yali.State)
	for h := range seesawHoles {
		if seat, filled := s.At(h); filled {
			frame.Pieces = append(frame.Pieces, Piece{h.String(), seat, "marble"})
		}
	}
	frame.Tilt, frame.Bonus, frame.Sideways = s.Tilt(), s.Bonus(), s.Sideways()
}

func (seesawPainter) move(state rules.State, m rules.Move, move *Move) {
	s := state.(*yali.State)
	for _, h := range s.Path(m) {
		move.Path = append(move.Path, h.String())
	}
	var next yali.State
	next.Play(s, m)
	move.Bonus = next.Bonus()
}
