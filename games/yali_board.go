package games

import (
	"bytes"
	"fmt"
	"math"
	"strings"

	"github.com/kingmaker/kingmaker/rules"
	"github.com/kingmaker/kingmaker/rules/yali"
)

// yaliBoard draws the board between its lanes, and beside it the see-saw.
func yaliBoard(state rules.State, view View) string {
	s := state.(*yali.State)
	hole := func(line, column int) yali.Hole {
		if view.Seat == yali.Gold {
			return yali.Hole{File: yali.GoldLane - column, Rank: line + 1}
		}
		return yali.Hole{File: column, Rank: yali.Rows - line}
	}
	across := func(border string, cell func(column int) string) string {
		return cell(0) + border + cell(1) + cell(2) + cell(3) + cell(4) + border + cell(5)
	}
	files := "   " + across("   ", func(column int) string { return " " + hole(0, column).String()[:1] + " " })
	border := " | "
	if view.Colour {
		border = "   "
	}
	lines, panel := []string{files}, yaliPanel(s, view)
	for line := range yali.Rows {
		holes := across(border, func(column int) string { return yaliHole(s, hole(line, column), view) })
		lines = append(lines, fmt.Sprintf("%2d %s      %s", hole(line, 0).Rank, holes, panel[line]))
	}
	var out strings.Builder
	for _, line := range append(lines, files) {
		out.WriteString(strings.TrimRight(line, " ") + "\n")
	}
	return out.String()
}

// yaliHole draws a hole three characters wide. Without colours, brackets mark the
// marble that has just moved and a star the hole that it left.
func yaliHole(s *yali.State, h yali.Hole, view View) string {
	const lane, middle, endRows, changed, hollow, silver, gold = 236, 24, 17, 29, 110, 231, 214
	seat, filled := s.At(h)
	moved := false
	if view.Before != nil {
		seatBefore, filledBefore := view.Before.(*yali.State).At(h)
		moved = seatBefore != seat || filledBefore != filled
	}
	if !view.Colour {
		switch letter := "SG"[seat : seat+1]; {
		case filled && moved:
			return "[" + letter + "]"
		case filled:
			return " " + letter + " "
		case moved:
			return " * "
		}
		return " . "
	}
	background := middle
	switch {
	case moved:
		background = changed
	case h.File == yali.SilverLane || h.File == yali.GoldLane:
		background = lane
	case h.Rank <= 2 || h.Rank > yali.Rows-2:
		background = endRows
	}
	if !filled {
		return view.paint(" · ", hollow, background)
	}
	return view.paint(" ● ", [2]int{silver, gold}[seat], background)
}

// yaliPanel shows the see-saw from the side, with the viewer's end on the left, and
// says what else the holes do not show.
func yaliPanel(s *yali.State, view View) (lines [yali.Rows]string) {
	names, tilt := yali.Game{}.Seats(), s.Tilt()
	leftUp := tilt
	if view.Seat == yali.Gold {
		leftUp = -tilt
	}
	text := yaliSeesaw(leftUp)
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

// yaliSeesaw draws a beam on its pivot. A line of text holds two heights, _ and -.
func yaliSeesaw(leftUp int) []string {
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
