package games

import (
	"fmt"
	"strings"

	"github.com/kingmaker/kingmaker/rules"
	cc "github.com/kingmaker/kingmaker/rules/chinesecheckers"
)

// chineseInks are each corner's colour, and one that can be read on it.
var chineseInks = [cc.Corners]struct{ colour, text int }{
	{160, 231}, {220, 16}, {34, 16}, {27, 231}, {129, 231}, {208, 16},
}

// chineseBoard names every hole, since the rows run askew for most seats. Below
// the star it says how each player stands.
func chineseBoard(game cc.Game, state rules.State, view View) string {
	const halfHole = 3 // characters
	s := state.(*cc.State)
	var out strings.Builder
	lastRow := -1
	// Hole numbers run up and to the right, so a row is complete before the one above.
	var rows []string
	for seen := range cc.Hole(cc.Holes) {
		row, column := seen.Grid()
		if row != lastRow {
			rows, lastRow = append(rows, strings.Repeat(" ", halfHole*column)), row
		}
		rows[row] += chineseHole(game, s, seen.Turn(game.Corner(view.Seat)), view)
	}
	for row := range rows {
		fmt.Fprintln(&out, strings.TrimRight(rows[len(rows)-1-row], " "))
	}
	fmt.Fprintln(&out, chineseStandings(game, s, view))
	return out.String()
}

// chineseHole draws a hole in six characters. A star marks the ends of the last move.
func chineseHole(game cc.Game, s *cc.State, h cc.Hole, view View) string {
	seat, occupied := s.At(h)
	mark := " "
	if view.Before != nil {
		if was, wasOccupied := view.Before.(*cc.State).At(h); was != seat || wasOccupied != occupied {
			mark = "*"
		}
	}
	name := h.String()
	switch {
	case !occupied:
		return fmt.Sprintf(" %-5s", name+mark)
	case view.Colour:
		ink := chineseInks[game.Corner(seat)]
		return view.paint(fmt.Sprintf(" %-4s", name+mark), ink.text, ink.colour) + " "
	}
	return fmt.Sprintf("%-6s", game.Seats()[seat][:1]+":"+name+mark)
}

func chineseStandings(game cc.Game, s *cc.State, view View) string {
	var standings []string
	for seat, name := range game.Seats() {
		standing := fmt.Sprint(s.Remaining(seat))
		if place := s.Place(seat); place != 0 {
			standing = [...]string{"1st", "2nd", "3rd", "4th", "5th"}[place-1]
		}
		ink := chineseInks[game.Corner(seat)]
		standings = append(standings, view.paint(name, ink.text, ink.colour)+" "+standing)
	}
	return "To go: " + strings.Join(standings, ", ")
}
