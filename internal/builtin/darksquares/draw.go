package darksquares

import (
	"fmt"
	"strings"

	"github.com/kingmaker/kingmaker/board"
	"github.com/kingmaker/kingmaker/internal/formats/display"
	"github.com/kingmaker/kingmaker/rules"
)

// Drawing draws a board in tournament green and buff. Each square is two lines of six
// columns, and the dark ones bear their names.
func Drawing(game rules.Game, l *board.Layout) func(rules.State, board.View) string {
	const light = 187
	return func(s rules.State, view board.View) string {
		var out strings.Builder
		rows, edge, side := l.Rows(s, view), "", ""
		if !view.Colour {
			edge, side = "+"+strings.Repeat("-", 6*len(rows))+"+\n", "|"
		}
		out.WriteString(edge)
		blank := display.Paint(view.Colour, "      ", light, light)
		for _, row := range rows {
			var upper, lower string
			for _, spot := range row {
				q := square{spot, l.Cells[spot.Cell].Name, game.Seats()[spot.Piece.Seat] == "White"}
				top, bottom := q.plain()
				if view.Colour {
					top, bottom = q.coloured()
				}
				if row[0].X == 0 {
					upper, lower = upper+top+blank, lower+bottom+blank
				} else {
					upper, lower = upper+blank+top, lower+blank+bottom
				}
			}
			out.WriteString(side + upper + side + "\n" + side + lower + side + "\n")
		}
		return out.String() + edge
	}
}

// A square is a dark square, with what stands on it.
type square struct {
	board.Spot
	name  string
	white bool
}

// coloured makes a piece a disc that bears its square's name, and a king's crown.
func (q square) coloured() (top, bottom string) {
	const dark, marked, numeral = 65, 136, 187
	paint := func(text string, foreground, background int) string {
		return display.Paint(true, text, foreground, background)
	}
	ground := dark
	if q.Changed {
		ground = marked
	}
	if !q.Filled {
		return paint("      ", ground, ground), paint(fmt.Sprintf("  %2s  ", q.name), numeral, ground)
	}
	body, lettering, jewels := 235, 252, 220
	if q.white {
		body, lettering, jewels = 231, 240, 166
	}
	crown := "  "
	if q.Piece.Kind == King {
		crown = "▲▲"
	}
	// No block character fills a cell's upper eighths, so below the colours swap.
	margin := paint(" ", ground, ground)
	upper, lower := paint("▅", body, ground), paint("▃", ground, body)
	return margin + upper + paint(crown, jewels, body) + upper + margin,
		margin + lower + paint(fmt.Sprintf("%2s", q.name), lettering, body) + lower + margin
}

func (q square) plain() (top, bottom string) {
	piece, mark := " . ", " "
	switch {
	case q.Filled && q.white:
		piece = [...]string{Man: "(w)", King: "[W]"}[q.Piece.Kind]
	case q.Filled:
		piece = [...]string{Man: "(b)", King: "[B]"}[q.Piece.Kind]
	}
	if q.Changed {
		mark = "*"
	}
	return fmt.Sprintf(" %2s%s  ", q.name, mark), " " + piece + "  "
}
