package kit

import (
	"cmp"
	"math"
	"slices"
	"strings"

	"github.com/kingmaker/kingmaker/board"
)

// MaxCells is the most cells that a board can have, which is 19×19.
const MaxCells = 361

// A Cell is a place on a board. They count from 0, in a rectangle row by row from a1.
type Cell int

// Off is the cell beyond every edge. It is safe to ask about: it is not empty, and nobody owns it.
const Off Cell = -1

// A Direction is one of eight, as the board is drawn. Hexagons have no Up and no Down.
type Direction int

// The directions.
const (
	Right Direction = iota
	UpRight
	Up
	UpLeft
	Left
	DownLeft
	Down
	DownRight

	directions = 8
)

// Opposite is the way back.
func (d Direction) Opposite() Direction { return (d + directions/2) % directions }

// A Board is the cells of a game, and how they adjoin. It never changes.
type Board struct {
	spots   []spot
	surface board.Surface
	all     Set
	words   int // of a Set that this board uses

	grid          [][]Cell // by row and column
	rows, columns []Set

	directions []Direction
	steps      [][directions]Cell
	rays       [][directions][]Cell
	neighbours [][]Cell
	around     []Set // the neighbours again
	// Cells whose step in a direction adds the same number are shifted together.
	shifts [directions][]shift
	// small says that a set is one word, and that each direction has at most one shift.
	small       bool
	smallShifts []smallShift // in the order of directions
	smallRays   [][directions]uint64
	// axes, unless nil, are the shifts upwards of a board of at most two words, whose every
	// direction has one.
	axes []axis
}

type spot struct {
	board.Cell
	column, row int
}

// Squares returns a rectangle, with a1 at the bottom left as in chess. Diagonal squares are neighbours too.
func Squares(columns, rows int) *Board {
	return newBoard(rectangle(columns, rows), board.Squares, math.Sqrt2)
}

// Hexagons returns a rhombus, with a1 at the top left and each row half a cell to the right of the last.
func Hexagons(columns, rows int) *Board {
	spots := rectangle(columns, rows)
	for i, s := range spots {
		spots[i].X, spots[i].Y, spots[i].Dark = float64(s.column)+float64(s.row)/2, float64(s.row)*math.Sqrt(3)/2, false
	}
	return newBoard(spots, board.Hexagons, 1)
}

// Cells returns a board of any shape, whose cells are numbered in the order given. Those that
// are 1 apart are neighbours. Its rows count from the top, and the cells of each from the left.
func Cells(cells ...board.Cell) *Board {
	spots := make([]spot, len(cells))
	for i, cell := range cells {
		spots[i].Cell = cell
	}
	for row, inRow := range drawnRows(spots) {
		for column, cell := range inRow {
			spots[cell].column, spots[cell].row = column, row
		}
	}
	return newBoard(spots, board.Holes, 1)
}

// FromTop returns the board upside down, so that squares have a1 at the top left, as in Othello.
func (b *Board) FromTop() *Board {
	spots := slices.Clone(b.spots)
	for i := range spots {
		spots[i].Y = -spots[i].Y
	}
	return linked(spots, b.surface, b.links(func(Direction) bool { return true }))
}

// NoDiagonals returns the board with only the neighbours that are straight across, up or down, as in Go.
func (b *Board) NoDiagonals() *Board {
	return linked(b.spots, b.surface, b.links(func(d Direction) bool { return d%2 == 0 }))
}

// Only returns the board without the cells that keep refuses. The others keep their names,
// columns and rows.
func (b *Board) Only(keep func(column, row int) bool) *Board {
	var spots []spot
	kept := map[Cell]Cell{}
	for cell, s := range b.spots {
		if keep(s.column, s.row) {
			kept[Cell(cell)], spots = Cell(len(spots)), append(spots, s)
		}
	}
	var links []link
	for _, l := range b.links(func(Direction) bool { return true }) {
		from, hasFrom := kept[l.from]
		if to, hasTo := kept[l.to]; hasFrom && hasTo {
			links = append(links, link{from, to})
		}
	}
	return linked(spots, b.surface, links)
}

// Lines returns the board with other neighbours: the cells that follow each other in one of
// these lines, such as "a1 d1 g1". No two lines may leave a cell in the same direction.
// The browser draws them.
func (b *Board) Lines(lines ...string) *Board {
	var links []link
	for _, line := range lines {
		names := strings.Fields(line)
		for i := 1; i < len(names); i++ {
			links = append(links, link{b.Cell(names[i-1]), b.Cell(names[i])})
		}
	}
	return linked(b.spots, board.Lines, links)
}

// All is every cell.
func (b *Board) All() Set { return b.all }

// Cell returns the cell of that name, such as "e4". It is slow, and meant for setting a game up.
func (b *Board) Cell(name string) Cell {
	cell := slices.IndexFunc(b.spots, func(s spot) bool { return s.Name == name })
	if cell < 0 {
		fail("the board has no cell %q", name)
	}
	return Cell(cell)
}

// At returns the cell in a column and a row, which count from 0, or Off.
func (b *Board) At(column, row int) Cell {
	if column < 0 || row < 0 || row >= len(b.grid) || column >= len(b.grid[row]) {
		return Off
	}
	return b.grid[row][column]
}

// Coordinates is the reverse of At. Both are -1 for Off.
func (b *Board) Coordinates(cell Cell) (column, row int) {
	if !b.has(cell) {
		return -1, -1
	}
	return b.spots[cell].column, b.spots[cell].row
}

// Row is the cells of a row, which counts from 0.
func (b *Board) Row(row int) (cells Set) {
	if row >= 0 && row < len(b.rows) {
		cells = b.rows[row]
	}
	return cells
}

// Column is the cells of a column, which counts from 0.
func (b *Board) Column(column int) (cells Set) {
	if column >= 0 && column < len(b.columns) {
		cells = b.columns[column]
	}
	return cells
}

// Directions lists those in which some cell has a neighbour. Like the slices of Neighbours and
// Ray, it must not be changed.
func (b *Board) Directions() []Direction { return b.directions }

// Neighbours lists the cells next to a cell.
func (b *Board) Neighbours(cell Cell) []Cell {
	if !b.has(cell) {
		return nil
	}
	return b.neighbours[cell]
}

// Ray lists the cells in a straight line from a cell to the edge, without that cell.
func (b *Board) Ray(cell Cell, d Direction) []Cell {
	if uint(cell) >= uint(len(b.rays)) {
		return nil
	}
	return b.rays[cell][d]
}

// Next is the neighbour in a direction, or Off.
func (b *Board) Next(cell Cell, d Direction) Cell {
	if uint(cell) >= uint(len(b.steps)) {
		return Off
	}
	return b.steps[cell][d]
}

func (b *Board) has(cell Cell) bool { return uint(cell) < uint(len(b.spots)) }

func rectangle(columns, rows int) []spot {
	const letters = 26
	if columns < 1 || rows < 1 || columns > letters || rows > MaxCells/columns {
		fail("a board of %d×%d: it can have 1 to %d columns, and %d cells", columns, rows, letters, MaxCells)
	}
	var spots []spot
	for i, cell := range board.Grid(columns, rows) {
		spots = append(spots, spot{cell, i % columns, i / columns})
	}
	return spots
}

// tolerance is how far apart two lengths may be, and still be the same.
const tolerance = 0.05

// drawnRows gives the cells as they are drawn, from the top down and from the left.
func drawnRows(spots []spot) (rows [][]Cell) {
	order := make([]Cell, len(spots))
	for i := range order {
		order[i] = Cell(i)
	}
	slices.SortStableFunc(order, func(a, b Cell) int { return cmp.Compare(spots[a].Y, spots[b].Y) })
	for i, cell := range order {
		if i == 0 || spots[cell].Y-spots[order[i-1]].Y > tolerance {
			rows = append(rows, nil)
		}
		rows[len(rows)-1] = append(rows[len(rows)-1], cell)
	}
	for _, row := range rows {
		slices.SortStableFunc(row, func(a, b Cell) int { return cmp.Compare(spots[a].X, spots[b].X) })
	}
	return rows
}
