package board

import (
	"strconv"

	"github.com/kingmaker/kingmaker/rules"
	"github.com/kingmaker/kingmaker/rules/checkers"
)

const checkersSquares = 32

type checkersPainter struct{}

// checkersPlace is a square's row and column with Black at the top.
func checkersPlace(square int) (row, column int) {
	row = (square - 1) / 4
	return row, 2*((square-1)%4) + 1 - row%2
}

func (checkersPainter) layout() Layout {
	layout := Layout{Kind: "checkers", Width: 8, Height: 8, Turns: []int{0, 180}}
	for square := 1; square <= checkersSquares; square++ {
		row, column := checkersPlace(square)
		layout.Cells = append(layout.Cells, Cell{Name: strconv.Itoa(square), X: 7.5 - float64(column), Y: 7.5 - float64(row), Dark: true})
	}
	return layout
}

func (checkersPainter) opening(start string, seat int) string { return "BW"[seat:seat+1] + start[1:] }

func (checkersPainter) position(s rules.State, frame *Frame) {
	for seat := range 2 {
		men, kings := s.(*checkers.State).Pieces(seat)
		for bit := range checkersSquares {
			if men>>bit&1 != 0 {
				frame.Pieces = append(frame.Pieces, Piece{strconv.Itoa(bit + 1), seat, "man"})
			} else if kings>>bit&1 != 0 {
				frame.Pieces = append(frame.Pieces, Piece{strconv.Itoa(bit + 1), seat, "king"})
			}
		}
	}
	frame.Forced = len(frame.Legal) > 0 && len(frame.Legal[0].Captures) > 0
}

func (checkersPainter) move(s rules.State, m rules.Move, move *Move) {
	men, _ := s.(*checkers.State).Pieces(s.Seat())
	man := false
	for hop := range checkers.Hops(m) {
		if len(move.Path) == 0 {
			move.Path, man = append(move.Path, strconv.Itoa(hop.From)), men>>(hop.From-1)&1 != 0
		}
		move.Path = append(move.Path, strconv.Itoa(hop.To))
		fromRow, fromColumn := checkersPlace(hop.From)
		toRow, toColumn := checkersPlace(hop.To)
		if (fromRow+toRow)%2 == 0 {
			row, column := (fromRow+toRow)/2, (fromColumn+toColumn)/2
			move.Captures = append(move.Captures, strconv.Itoa(4*row+column/2+1))
		}
		if man && (toRow == 0 || toRow == 7) {
			move.Promotion = "king"
		}
	}
}
