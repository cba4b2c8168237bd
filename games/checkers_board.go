package games

import (
	"fmt"
	"strings"

	"github.com/kingmaker/kingmaker/rules"
	"github.com/kingmaker/kingmaker/rules/checkers"
)

// A checkersSquare is a dark square, with what stands on it.
type checkersSquare struct {
	number         int
	occupied, king bool
	seat           int
}

func checkersSquareOf(s rules.State, number int) checkersSquare {
	for seat := range 2 {
		men, kings := s.(*checkers.State).Pieces(seat)
		if bit := uint32(1) << (number - 1); (men|kings)&bit != 0 {
			return checkersSquare{number, true, kings&bit != 0, seat}
		}
	}
	return checkersSquare{number: number}
}

// checkersBoard draws a board in tournament green and buff. Each square is two lines
// of six columns, and the dark ones are numbered.
func checkersBoard(s rules.State, view View) string {
	const light = 187
	var out strings.Builder
	edge, side := "", ""
	if !view.Colour {
		edge, side = "+"+strings.Repeat("-", 48)+"+\n", "|"
	}
	out.WriteString(edge)
	for row := range 8 {
		var upper, lower string
		for column := range 8 {
			top := view.paint("      ", light, light)
			bottom := top
			if (row+column)%2 == 1 {
				number := 4*row + column/2 + 1
				if view.Seat == checkers.Black {
					number = 33 - number
				}
				square := checkersSquareOf(s, number)
				top, bottom = square.draw(view, view.Before != nil && checkersSquareOf(view.Before, number) != square)
			}
			upper, lower = upper+top, lower+bottom
		}
		out.WriteString(side + upper + side + "\n" + side + lower + side + "\n")
	}
	return out.String() + edge
}

// draw makes a piece a disc that bears its square's number, and a king's crown.
func (q checkersSquare) draw(view View, changed bool) (top, bottom string) {
	if !view.Colour {
		return q.drawPlain(changed)
	}
	const dark, marked, numeral = 65, 136, 187
	ground := dark
	if changed {
		ground = marked
	}
	if !q.occupied {
		return view.paint("      ", ground, ground), view.paint(fmt.Sprintf("  %2d  ", q.number), numeral, ground)
	}
	colours := [...]struct{ body, number, crown int }{checkers.Black: {235, 252, 220}, checkers.White: {231, 240, 166}}[q.seat]
	crown := "  "
	if q.king {
		crown = "▲▲"
	}
	// No block character fills a cell's upper eighths, so below the colours swap.
	margin := view.paint(" ", ground, ground)
	upper, lower := view.paint("▅", colours.body, ground), view.paint("▃", ground, colours.body)
	return margin + upper + view.paint(crown, colours.crown, colours.body) + upper + margin,
		margin + lower + view.paint(fmt.Sprintf("%2d", q.number), colours.number, colours.body) + lower + margin
}

func (q checkersSquare) drawPlain(changed bool) (top, bottom string) {
	piece, mark := " . ", " "
	switch {
	case q.king:
		piece = [...]string{checkers.Black: "[B]", checkers.White: "[W]"}[q.seat]
	case q.occupied:
		piece = [...]string{checkers.Black: "(b)", checkers.White: "(w)"}[q.seat]
	}
	if changed {
		mark = "*"
	}
	return fmt.Sprintf(" %2d%s  ", q.number, mark), " " + piece + "  "
}
