package yali

import (
	"bytes"
	"fmt"
	"math"
	"strings"

	"github.com/kingmaker/kingmaker/board"
	"github.com/kingmaker/kingmaker/internal/formats/display"
	"github.com/kingmaker/kingmaker/rules"
	"github.com/kingmaker/kingmaker/rules/yali"
)

// Draw draws the board between its lanes, and beside it the see-saw.
func Draw(s rules.State, view board.View) string {
	l := Layout(yali.Game{})
	rows := l.Rows(s, view)
	across := func(row []board.Spot, border string, hole func(board.Spot) string) string {
		return hole(row[0]) + border + hole(row[1]) + hole(row[2]) + hole(row[3]) + hole(row[4]) + border + hole(row[5])
	}
	letters := "   " + across(rows[0], "   ", func(spot board.Spot) string { return " " + l.Cells[spot.Cell].Name[:1] + " " })
	border := " | "
	if view.Colour {
		border = "   "
	}
	lines, panel := []string{letters}, drawPanel(s.(*yali.State), view)
	for i, row := range rows {
		holes := across(row, border, func(spot board.Spot) string { return drawHole(spot, l.Cells[spot.Cell], view.Colour) })
		lines = append(lines, fmt.Sprintf("%2d %s      %s", holeOf(row[0].Cell).Rank, holes, panel[i]))
	}
	var out strings.Builder
	for _, line := range append(lines, letters) {
		out.WriteString(strings.TrimRight(line, " ") + "\n")
	}
	return out.String()
}

// drawHole is three characters wide. Without colours, brackets mark the marble that has
// just moved and a star the hole that it left.
func drawHole(spot board.Spot, cell board.Cell, colour bool) string {
	const lane, middle, endRows, changed, hollow, silver, gold = 236, 24, 17, 29, 110, 231, 214
	seat := spot.Piece.Seat
	if !colour {
		switch letter := "SG"[seat : seat+1]; {
		case spot.Filled && spot.Changed:
			return "[" + letter + "]"
		case spot.Filled:
			return " " + letter + " "
		case spot.Changed:
			return " * "
		}
		return " . "
	}
	background := middle
	switch {
	case spot.Changed:
		background = changed
	case cell.Lane != nil:
		background = lane
	case cell.Goal != nil:
		background = endRows
	}
	if !spot.Filled {
		return display.Paint(true, " · ", hollow, background)
	}
	return display.Paint(true, " ● ", [2]int{silver, gold}[seat], background)
}

// drawPanel shows the see-saw from the side, with the viewer's end on the left, and
// says what else the holes do not show.
func drawPanel(s *yali.State, view board.View) (lines [yali.Rows]string) {
	names, tilt := yali.Game{}.Seats(), s.Tilt()
	leftUp := tilt
	if view.Seat == yali.Gold {
		leftUp = -tilt
	}
	text := drawSeesaw(leftUp)
	text = append(text, fmt.Sprintf("%-14s%14s", names[view.Seat], names[view.Seat^1]), "")
	switch {
	case tilt > 0:
		text = append(text, fmt.Sprintf("Gold's end is down by %d.", tilt))
	case tilt < 0:
		text = append(text, fmt.Sprintf("Silver's end is down by %d.", -tilt))
	default:
		text = append(text, "The board is level.")
	}
	if s.Bonus() {
		text = append(text, fmt.Sprintf("Bonus: %s moves an edge marble.", names[s.Seat()]))
	}
	if s.Sideways() > 0 {
		text = append(text, fmt.Sprintf("Sideways moves in a row: %d of 3.", s.Sideways()))
	}
	if s.Passes() > 0 && !s.Over() {
		text = append(text, "Another pass now would draw.")
	}
	copy(lines[1:], text)
	return lines
}

// drawSeesaw draws a beam on its pivot. A line of text holds two heights, _ and -.
func drawSeesaw(leftUp int) []string {
	const width, height, steepest = 28, 4, 3
	var lines [height][]byte
	for i := range lines {
		lines[i] = bytes.Repeat([]byte{' '}, width)
	}
	copy(lines[2][width/2-1:], `/\`)
	copy(lines[3][width/2-2:], `/__\`)
	rise := float64(max(-steepest, min(leftUp, steepest)))
	for x := range width {
		level := int(math.Round(rise * (1 - 2*float64(x)/(width-1))))
		lines[1-level>>1][x] = "_-"[level&1]
	}
	var text []string
	for _, line := range lines {
		text = append(text, string(line))
	}
	return text
}
