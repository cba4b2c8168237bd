package chess

import (
	"fmt"
	"strings"

	"github.com/kingmaker/kingmaker/board"
	"github.com/kingmaker/kingmaker/internal/formats/display"
	"github.com/kingmaker/kingmaker/rules"
	"github.com/kingmaker/kingmaker/rules/chess"
)

// Colours of the board. Squares are mid-toned, so that both inks show on them.
const (
	whiteInk, blackInk = 231, 16
	checkGround        = 167
)

// Draw draws a line for each rank, and if asked the attack counts beside it.
func Draw(s rules.State, view board.View) string {
	l := Layout()
	rows, check := l.Rows(s, view), l.Status(s).Check
	var out strings.Builder
	line := func(label string, row []board.Spot, square, counts func(board.Spot, board.Cell) string) {
		text := label + " "
		for _, spot := range row {
			text += square(spot, l.Cells[spot.Cell])
		}
		if view.Attacks {
			text += "   " + label + " "
			for _, spot := range row {
				text += counts(spot, l.Cells[spot.Cell])
			}
		}
		out.WriteString(strings.TrimRight(text, " ") + "\n")
	}
	if view.Attacks {
		fmt.Fprintf(&out, "%32sattackers, White:Black\n", "")
	}
	for _, row := range rows {
		line(l.Cells[row[0].Cell].Name[1:], row,
			func(spot board.Spot, cell board.Cell) string {
				return drawSquare(spot, cell, cell.Name == check, view.Colour)
			},
			func(spot board.Spot, cell board.Cell) string {
				return drawAttacks(l.Attackers(s, chess.White, spot.Cell), l.Attackers(s, chess.Black, spot.Cell), cell, view.Colour)
			})
	}
	line(" ", rows[0],
		func(_ board.Spot, cell board.Cell) string { return " " + cell.Name[:1] + " " },
		func(_ board.Spot, cell board.Cell) string { return "  " + cell.Name[:1] + "  " })
	return out.String()
}

func shade(cell board.Cell, light, dark int) int {
	if cell.Dark {
		return dark
	}
	return light
}

// drawSquare is three columns wide. It marks the squares that the last move changed
// and a king in check: by colour, or else with brackets.
func drawSquare(spot board.Spot, cell board.Cell, check, colour bool) string {
	frame, background := "  ", shade(cell, 137, 95)
	switch {
	case check:
		frame, background = "!!", checkGround
	case spot.Changed:
		frame, background = "[]", shade(cell, 107, 65)
	}
	figure, letter := " ", "."
	if spot.Filled {
		// Both sides use the solid figures. U+FE0E keeps the pawn from being drawn as an emoji.
		figure, letter = [...]string{"♟\ufe0e", "♞", "♝", "♜", "♛", "♚"}[spot.Piece.Kind], letterOf(spot.Piece)
	}
	if colour {
		return display.Paint(true, " "+figure+" ", [...]int{whiteInk, blackInk}[spot.Piece.Seat], background)
	}
	return frame[:1] + letter + frame[1:]
}

// drawAttacks is five columns wide: White's attackers of a square, then Black's.
func drawAttacks(white, black int, cell board.Cell, colour bool) string {
	background := shade(cell, 137, 95)
	if white+black == 0 {
		return display.Paint(colour, "  .  ", blackInk, background)
	}
	return display.Paint(colour, fmt.Sprintf("%2d", white), whiteInk, background) +
		display.Paint(colour, fmt.Sprintf(":%-2d", black), blackInk, background)
}
