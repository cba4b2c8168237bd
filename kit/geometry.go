package kit

import (
	"math"
	"regexp"
	"slices"
	"strings"

	"github.com/kingmaker/kingmaker/board"
)

// A link makes two cells neighbours.
type link struct{ from, to Cell }

// A shift moves a set of cells whose neighbours in one direction all have their number plus by.
type shift struct {
	cells Set
	by    int
}

type smallShift struct {
	cells uint64
	by    int
}

type axis struct {
	low, high uint64
	by        uint
}

// newBoard makes neighbours of the cells that are from 1 to reach apart.
func newBoard(spots []spot, surface board.Surface, reach float64) *Board {
	if len(spots) > MaxCells {
		fail("a board of %d cells: it can have %d", len(spots), MaxCells)
	}
	var links []link
	for i, a := range spots {
		for j, b := range spots[:i] {
			if x, y := a.X-b.X, a.Y-b.Y; x*x+y*y > 1-2*tolerance && x*x+y*y < reach*reach+2*tolerance {
				links = append(links, link{Cell(i), Cell(j)})
			}
		}
	}
	return linked(spots, surface, links)
}

// links lists the neighbours that lie in the wanted directions.
func (b *Board) links(wanted func(Direction) bool) (links []link) {
	for cell := range b.all.All() {
		for d := range Left {
			if next := b.Next(cell, d); next != Off && wanted(d) {
				links = append(links, link{cell, next})
			}
		}
	}
	return links
}

// A saved game would take a word that begins with a digit for a move number or a result.
var word = regexp.MustCompile(`^[A-Za-z][A-Za-z0-9]*$`)

// linked works out all the tables of a board.
func linked(spots []spot, surface board.Surface, links []link) *Board {
	b := &Board{spots: spots, surface: surface, words: (len(spots) + 63) / 64}
	named := map[string]bool{}
	for i, s := range spots {
		if !word.MatchString(s.Name) || named[strings.ToLower(s.Name)] {
			fail("a cell is called %q: each needs a name of its own, of letters and digits, that begins with a letter", s.Name)
		}
		named[strings.ToLower(s.Name)] = true
		b.place(Cell(i), s.column, s.row)
	}
	next := slices.Repeat([][directions]Cell{{Off, Off, Off, Off, Off, Off, Off, Off}}, len(spots))
	for _, l := range links {
		from, to := spots[l.from], spots[l.to]
		d := Direction(math.Round(math.Atan2(from.Y-to.Y, to.X-from.X)/(math.Pi/4))+directions) % directions
		forth, back := &next[l.from][d], &next[l.to][d.Opposite()]
		if *forth != Off && *forth != l.to || *back != Off && *back != l.from || from.X == to.X && from.Y == to.Y {
			fail("%s and %s cannot be neighbours: a cell has at most one in each of eight directions", from.Name, to.Name)
		}
		*forth, *back = l.to, l.from
	}
	b.rays, b.neighbours, b.around = make([][directions][]Cell, len(spots)), make([][]Cell, len(spots)), make([]Set, len(spots))
	b.steps = next
	for d := range Direction(directions) {
		if b.trace(d); len(b.shifts[d]) > 0 {
			b.directions = append(b.directions, d)
		}
	}
	b.addShortCuts()
	return b
}

// addShortCuts makes the tables for boards whose sets fit into one or two words.
func (b *Board) addShortCuts() {
	irregular := func(shifts []shift) bool { return len(shifts) > 1 || len(shifts) == 1 && shifts[0].by >= 64 }
	if b.words > 2 || slices.ContainsFunc(b.shifts[:], irregular) {
		return
	}
	for _, d := range b.directions {
		if s := b.shifts[d][0]; s.by > 0 {
			b.axes = append(b.axes, axis{s.cells.words[0], s.cells.words[1], uint(s.by)})
		}
	}
	if b.small = b.words == 1; !b.small {
		return
	}
	b.smallRays = make([][directions]uint64, len(b.spots))
	for _, d := range b.directions {
		b.smallShifts = append(b.smallShifts, smallShift{b.shifts[d][0].cells.words[0], b.shifts[d][0].by})
	}
	// The rays to higher cells come first, each in the place of its axis.
	for cell := range b.smallRays {
		for d := range Left {
			up, down := SetOf(b.rays[cell][d]...).words[0], SetOf(b.rays[cell][d+Left]...).words[0]
			if len(b.shifts[d]) > 0 && b.shifts[d][0].by < 0 {
				up, down = down, up
			}
			b.smallRays[cell][d], b.smallRays[cell][d+Left] = up, down
		}
	}
}

// place enters a cell in its column and its row.
func (b *Board) place(cell Cell, column, row int) {
	for len(b.grid) <= row {
		b.grid, b.rows = append(b.grid, nil), append(b.rows, Set{})
	}
	for len(b.grid[row]) <= column {
		b.grid[row] = append(b.grid[row], Off)
	}
	for len(b.columns) <= column {
		b.columns = append(b.columns, Set{})
	}
	b.grid[row][column] = cell
	b.all.add(cell)
	b.rows[row].add(cell)
	b.columns[column].add(cell)
}

// trace follows every line that runs in one direction.
func (b *Board) trace(d Direction) {
	next := b.steps
	for first := range next {
		if next[first][d.Opposite()] != Off {
			continue
		}
		var line []Cell
		for cell := Cell(first); cell != Off; cell = next[cell][d] {
			line = append(line, cell)
		}
		for i, to := range line[1:] {
			from := line[i]
			b.rays[from][d] = slices.Clip(line[i+1:])
			b.neighbours[from] = append(b.neighbours[from], to)
			b.around[from].add(to)
			same := slices.IndexFunc(b.shifts[d], func(s shift) bool { return s.by == int(to-from) })
			if same < 0 {
				same, b.shifts[d] = len(b.shifts[d]), append(b.shifts[d], shift{by: int(to - from)})
			}
			b.shifts[d][same].cells.add(from)
		}
	}
}
