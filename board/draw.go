package board

import (
	"fmt"
	"maps"
	"math"
	"regexp"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/kingmaker/kingmaker/rules"
)

// Draw draws a position for a terminal, in lines that end with a newline. Where the
// cells are named as in a [Grid], the files and ranks stand at the edges; otherwise each
// cell bears its name. Brackets mark what the last move changed, and stars the winning
// cells. The counters, the dice and the status follow the board.
func (l *Layout) Draw(game rules.Game, s rules.State, view View) string {
	var status Status
	if l.Status != nil {
		status = l.Status(s)
	}
	p, rows := l.newPen(game.Seats(), status, view.Colour), l.Rows(s, view)
	var lines []string
	if lean, isGrid := l.lean(rows); isGrid {
		lines = p.grid(rows, lean)
	} else {
		lines = p.namedCells(rows)
	}
	if len(status.Dice) == 0 {
		p.status.Dice = l.rolled(game, view.Before, s)
	}
	var out strings.Builder
	for _, line := range append(lines, p.captions(s)...) {
		out.WriteString(strings.TrimRight(line, " ") + "\n")
	}
	return out.String()
}

// across lays out a row from an origin, with so many characters to a cell.
func across(row []Spot, origin float64, width int, text func(Spot) string) string {
	drawn, column := "", 0
	for _, spot := range row {
		gap := max(0, int(math.Round((spot.X-origin)*float64(width)))-column)
		drawn, column = drawn+strings.Repeat(" ", gap)+text(spot), column+gap+width
	}
	return drawn
}

func (p pen) namedCells(rows [][]Spot) (lines []string) {
	nameWidth := 0
	for _, cell := range p.Cells {
		nameWidth = max(nameWidth, utf8.RuneCountInString(cell.Name)+1)
	}
	for _, row := range rows {
		lines = append(lines, across(row, 0, nameWidth+p.width+2, func(spot Spot) string {
			return fmt.Sprintf("%*s", nameWidth, p.Cells[spot.Cell].Name) + p.cell(spot, 0)
		}))
	}
	return lines
}

var gridName = regexp.MustCompile(`^[A-Za-z]\d+$`)

// lean reports whether every cell's name is its column's letter and its row's number, and how
// far the columns then run to the right with each row down, as they do among hexagons.
func (l *Layout) lean(rows [][]Spot) (lean float64, isGrid bool) {
	fits := func(lean float64) bool {
		files := map[int]byte{}
		for i, row := range rows {
			for _, spot := range row {
				name, x := l.Cells[spot.Cell].Name, spot.X-lean*float64(i)-rows[0][0].X
				file, known := files[int(math.Round(x))]
				if !gridName.MatchString(name) || name[1:] != l.Cells[row[0].Cell].Name[1:] || math.Abs(x-math.Round(x)) > tolerance || known && file != name[0] {
					return false
				}
				files[int(math.Round(x))] = name[0]
			}
		}
		return len(rows) > 0
	}
	for _, lean := range []float64{0, 0.5, -0.5} {
		if fits(lean) {
			return lean, true
		}
	}
	return 0, false
}

// grid draws rows between their borders, with each rank before its row and the files below.
func (p pen) grid(rows [][]Spot, lean float64) (lines []string) {
	width, padding, rankWidth := p.width+2, 0, 0
	if lean != 0 {
		width, padding = width+width%2, width%2 // so that half a cell is whole characters
	}
	files, left, last := map[byte]Spot{}, math.Inf(1), float64(len(rows)-1)
	for i, row := range rows {
		rankWidth, left = max(rankWidth, len(p.Cells[row[0].Cell].Name)-1), min(left, row[0].X-lean*float64(i))
		for _, spot := range row {
			spot.X += lean * (last - float64(i))
			files[p.Cells[spot.Cell].Name[0]] = spot
		}
	}
	firsts, lasts := make([]Spot, len(rows)), make([]Spot, len(rows))
	for i, row := range rows {
		firsts[i], lasts[i] = row[0], row[len(row)-1]
	}
	side, margin := map[float64]string{0: "|", 0.5: `\`, -0.5: "/"}[lean], rankWidth+1
	leftSeat, hasLeft := p.borderOf(firsts)
	if hasLeft {
		margin++
	}
	origin := func(i int) float64 { return left + lean*float64(i) }
	indent := func(x float64, more int) string { return strings.Repeat(" ", int(math.Round(x*float64(width)))+more) }
	rule := func(row []Spot) {
		if seat, owned := p.borderOf(row); owned {
			dashes := strings.Repeat("-", max(0, len(row)*width-padding-len(p.seats[seat])-2)/2)
			lines = append(lines, indent(row[0].X, margin)+p.paint(seat, dashes+" "+p.seats[seat]+" "+dashes))
		}
	}

	rule(rows[0])
	for i, row := range rows {
		line := indent(max(0, origin(i)), 0) + fmt.Sprintf("%*s ", rankWidth, p.Cells[row[0].Cell].Name[1:])
		if hasLeft {
			line += p.paint(leftSeat, side)
		}
		line += across(row, max(0, origin(i)), width, func(spot Spot) string { return p.cell(spot, padding) })
		if seat, owned := p.borderOf(lasts); owned {
			if line += p.paint(seat, side); i == len(rows)/2 {
				line += " " + p.seats[seat]
			}
		}
		lines = append(lines, line)
	}
	rule(rows[len(rows)-1])
	letters := slices.SortedFunc(maps.Values(files), func(a, b Spot) int { return int(math.Round(a.X - b.X)) })
	return append(lines, indent(0, margin)+across(letters, 0, width, func(spot Spot) string {
		return fmt.Sprintf(" %-*s", width-1, p.Cells[spot.Cell].Name[:1])
	}))
}

// borderOf finds the seat whose border runs through all of some spots.
func (p pen) borderOf(spots []Spot) (seat int, owned bool) {
	for _, border := range p.Borders {
		if !slices.ContainsFunc(spots, func(spot Spot) bool { return !slices.Contains(border.Cells, spot.Cell) }) {
			return border.Seat, true
		}
	}
	return 0, false
}

// rolled gives the faces of the roll that led from one position to the next, if just one does.
func (l *Layout) rolled(game rules.Game, before, s rules.State) (faces []int) {
	if l.Dice == nil || before == nil || !rules.Rolling(before) {
		return nil
	}
	next := game.Start()
	for _, m := range before.AppendMoves(nil) {
		if next.Play(before, m); next.Hash() != s.Hash() {
			continue
		}
		if faces != nil {
			return nil
		}
		faces = l.Dice(before, m)
	}
	return faces
}

// captions tell what the cells do not.
func (p pen) captions(s rules.State) (lines []string) {
	for _, counter := range p.Counters {
		var counts []string
		for seat, name := range p.seats {
			counts = append(counts, fmt.Sprintf("%s %d", p.paint(seat, name), counter.Of(s, seat)))
		}
		lines = append(lines, counter.Name+": "+strings.Join(counts, ", "))
	}
	for _, name := range slices.Sorted(maps.Keys(p.status.Facts)) {
		if value := p.status.Facts[name]; value != 0 {
			lines = append(lines, fmt.Sprintf("%s: %d", name, value))
		}
	}
	if len(p.status.Dice) > 0 {
		lines = append(lines, "rolled: "+strings.ReplaceAll(fmt.Sprint(p.status.Dice), " ", "] ["))
	}
	if p.status.Note != "" {
		lines = append(lines, p.status.Note)
	}
	return lines
}
