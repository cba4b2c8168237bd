package chinesecheckers

import (
	"fmt"
	"math"
	"strings"

	"github.com/kingmaker/kingmaker/board"
	"github.com/kingmaker/kingmaker/internal/formats/display"
	"github.com/kingmaker/kingmaker/rules"
	cc "github.com/kingmaker/kingmaker/rules/chinesecheckers"
)

// inks are each corner's colour, and one that can be read on it.
var inks = [cc.Corners]struct{ colour, text int }{
	{160, 231}, {220, 16}, {34, 16}, {27, 231}, {129, 231}, {208, 16},
}

// holeWidth is in characters.
const holeWidth = 6

// Drawing names every hole, since the rows run askew for most seats. Below the star it
// says how each player stands.
func Drawing(game cc.Game) func(rules.State, board.View) string {
	return func(s rules.State, view board.View) string {
		l := Layout(game)
		var out strings.Builder
		for _, row := range l.Rows(s, view) {
			line := strings.Repeat(" ", int(math.Round(holeWidth*row[0].X)))
			for _, spot := range row {
				line += drawHole(game, spot, view.Colour)
			}
			fmt.Fprintln(&out, strings.TrimRight(line, " "))
		}
		fmt.Fprintln(&out, standings(game, l.Status(s), view.Colour))
		return out.String()
	}
}

// drawHole marks the ends of the last move with a star.
func drawHole(game cc.Game, spot board.Spot, colour bool) string {
	name := cc.Hole(spot.Cell).String()
	if spot.Changed {
		name += "*"
	}
	switch {
	case !spot.Filled:
		return fmt.Sprintf(" %-5s", name)
	case colour:
		ink := inks[game.Corner(spot.Piece.Seat)]
		return display.Paint(true, fmt.Sprintf(" %-4s", name), ink.text, ink.colour) + " "
	}
	return fmt.Sprintf("%-6s", game.Seats()[spot.Piece.Seat][:1]+":"+name)
}

func standings(game cc.Game, status board.Status, colour bool) string {
	var all []string
	for seat, name := range game.Seats() {
		standing := fmt.Sprint(status.Remaining[seat])
		if place := status.Places[seat]; place != 0 {
			standing = [...]string{"1st", "2nd", "3rd", "4th", "5th"}[place-1]
		}
		ink := inks[game.Corner(seat)]
		all = append(all, display.Paint(colour, name, ink.text, ink.colour)+" "+standing)
	}
	return "To go: " + strings.Join(all, ", ")
}
