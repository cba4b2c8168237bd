package backgammon

import (
	"fmt"
	"strings"

	"github.com/kingmaker/kingmaker/board"
	"github.com/kingmaker/kingmaker/internal/formats/display"
	"github.com/kingmaker/kingmaker/rules"
	"github.com/kingmaker/kingmaker/rules/backgammon"
)

// tallest is the most men that a stack shows. The last of a taller one gives its number.
const tallest = 5

// The colours.
const felt, darkPoint, lightPoint, wood, chalk = 22, 130, 137, 94, 230

var menColours = [2]int{backgammon.White: 231, backgammon.Black: 16}

// A drawing is a position from the side of view.Seat, whose home is at the bottom right.
type drawing struct {
	s    *backgammon.State
	view board.View
}

// Draw draws the board with the viewer's own numbers, and beside it each side's race. Brackets mark the men that have just arrived.
func Draw(s rules.State, view board.View) string {
	d := drawing{s.(*backgammon.State), view}
	var upper, lower [12]int
	for i := range upper {
		upper[i], lower[i] = 13+i, 12-i
	}
	edge := d.paint("+"+strings.Repeat("-", 18)+"+---+"+strings.Repeat("-", 18)+"+", wood)
	lines := []string{numbers(upper), edge + d.race(1-view.Seat)}
	for height := range tallest {
		lines = append(lines, d.row(upper, view.Seat, height))
	}
	lines = append(lines, d.middle())
	for height := tallest - 1; height >= 0; height-- {
		lines = append(lines, d.row(lower, 1-view.Seat, height))
	}
	return strings.Join(append(lines, edge+d.race(view.Seat), numbers(lower)), "\n") + "\n"
}

func (d drawing) paint(text string, ground int) string {
	return display.Paint(d.view.Colour, text, chalk, ground)
}

func numbers(row [12]int) string {
	text := " "
	for i, point := range row {
		if i == 6 {
			text += "     "
		}
		text += fmt.Sprintf("%2d ", point)
	}
	return strings.TrimRight(text, " ")
}

// row draws one height of twelve points, with the men of the seat that enters there on the bar.
func (d drawing) row(row [12]int, entering, height int) string {
	border := d.paint("|", wood)
	text := border
	for i, point := range row {
		if i == 6 {
			text += border + d.man(cellOf(entering, backgammon.Bar), tallest-1-height, "   ", wood) + border
		}
		text += d.man(cellOf(d.view.Seat, point), height, " . ", [2]int{darkPoint, lightPoint}[point%2])
	}
	return text + border
}

// man draws one height of a cell's stack.
func (d drawing) man(cell, height int, empty string, ground int) string {
	pile, _ := pileAt(d.s, cell)
	if height >= pile.Count {
		if d.view.Colour || height > 0 {
			empty = "   "
		}
		return d.paint(empty, ground)
	}
	sign := "WB"[pile.Seat : pile.Seat+1]
	if d.view.Colour {
		sign = "●"
	}
	overflows, text := height == tallest-1 && pile.Count > tallest, " "+sign+" "
	if overflows {
		sign, text = fmt.Sprint(pile.Count), fmt.Sprintf("%2d ", pile.Count)
	}
	if d.view.Before != nil && (!overflows || pile.Count < 10) {
		before, _ := pileAt(d.view.Before, cell)
		if before.Seat != pile.Seat || height >= before.Count || overflows && pile.Count > before.Count {
			text = "[" + sign + "]"
		}
	}
	return display.Paint(d.view.Colour, text, menColours[pile.Seat], ground)
}

// middle has the dice, on the mover's right.
func (d drawing) middle() string {
	halves := [2]string{}
	if high, low := d.s.Roll(); high > 0 {
		halves[1^d.s.Seat()^d.view.Seat] = fmt.Sprintf("     [%d]  [%d]", high, low)
	}
	half := func(i int) string { return d.paint(fmt.Sprintf("%-18s", halves[i]), felt) }
	return d.paint("|", wood) + half(0) + d.paint("|BAR|", wood) + half(1) + d.paint("|", wood)
}

func (d drawing) race(seat int) string {
	return fmt.Sprintf("  %s: %d pips, %d off", backgammon.Game{}.Seats()[seat], d.s.Pips(seat), d.s.Men(seat, backgammon.Off))
}
