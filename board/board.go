// Package board lets a game describe its board once, as a [Layout]: what its cells
// are, what stands on each, and which cells a move passes through. The drawing in the
// terminal, the board in the browser and a default encoder all follow from that.
package board

import (
	"strconv"

	"github.com/kingmaker/kingmaker/rules"
)

// A Layout describes a game's board. Cells, At and Path are needed; the rest may be
// left out. Write one with its fields named, since it may gain more, and do not change
// one that is in use. Its functions must be safe for concurrent use.
type Layout struct {
	// Cells are the places where a piece can stand. Everything else refers to a cell
	// by its index here. A game of dice and counters alone has none.
	Cells []Cell
	// At tells what stands on a cell, if anything does.
	At func(s rules.State, cell int) (piece Piece, filled bool)
	// Path appends the cells that the legal move m passes through:
	//
	//   - for a piece that moves, where it stands and each cell that it lands on;
	//   - for a new piece, the empty cell where it is put, and any that it then slides through;
	//   - for a pile that is shared out, only its cell;
	//   - for any other move, none. It gets a button that bears its notation, such as "Pass" or "Swap".
	//
	// What else the move does, such as to capture, promote or turn pieces over, is found
	// by comparing the positions before and after it.
	Path func(buf []int, s rules.State, m rules.Move) []int

	// Steps and NextSteps are for a game whose move takes several steps, as in backgammon. Steps lists
	// those of the legal move m, and Path then gives the first. NextSteps lists the steps that may follow
	// those taken, or if there are none the move that they make. Their order must not change what steps do.
	Steps     func(s rules.State, m rules.Move) []Step
	NextSteps func(s rules.State, taken []Step) (next []Step, whole rules.Move)

	// Bitboards, if given, overwrites sets with the seats and kinds that At would tell, which makes
	// the default encoder several times faster. There is a set for each seat and kind, of
	// w = (len(Cells)+63)/64 words: a piece is bit cell%64 of sets[(seat*kinds+kind)*w+cell/64].
	Bitboards func(sets []uint64, s rules.State)

	// Kinds lists the kinds of piece. Without it there is one, called "piece".
	Kinds []Kind
	// MaxPile, if above 1, is the most pieces that a cell can hold. At then gives their Count.
	MaxPile int
	// Counters are the numbers that each seat has beside the board.
	Counters []Counter
	// Dice gives the faces, 1 to 6, that the move m shows if it is a roll.
	Dice func(s rules.State, m rules.Move) []int
	// HowToPlay tells the rules in a few sentences, with a line for each paragraph.
	HowToPlay string

	// Turns gives for each seat the degrees, clockwise, that bring its side of the board
	// to the bottom. Without it every seat sees the board the same way up, and nobody can flip it.
	Turns []int
	// Surface and Figures choose the browser's art for the board and for the pieces.
	Surface Surface
	Figures Figures
	// Borders are the edges of the board that bear a seat's colour, as in Hex.
	Borders []Border
	// Links are the pairs of cells that a line joins on a surface of [Lines] or [Holes], as in
	// Nine Men's Morris. Without them, Lines join the cells that are 1 apart.
	Links [][2]int
	// Status tells what the pieces alone do not show of a position.
	Status func(s rules.State) Status
	// Routes lists further ways that a player may try: other paths of legal moves, and
	// paths that the rules forbid for a reason that is hard to see.
	Routes func(s rules.State) []Route
	// Attackers counts the pieces of a seat that attack or defend a cell, in a game
	// for two. A player can ask to see these numbers.
	Attackers func(s rules.State, seat, cell int) int
	// Setup makes the position that has these pieces, by their cells, and this seat to
	// move, or says why there is none. It is given only cells, kinds and seats that
	// exist. With it a player can edit a position, and choose who starts.
	Setup func(pieces map[int]Piece, mover int) (rules.State, error)
}

// A Cell is a square or a hole.
type Cell struct {
	// Name is what the notation calls it, such as "e4". No two cells share one.
	Name string
	// X runs right and Y down, from any origin, as seat 0 sees the board. They give the
	// cell's centre, and neighbours are 1 apart.
	X, Y float64
	// Dark marks the dark squares of a chequered surface.
	Dark bool
	// Home, Goal and Lane, unless nil, give the seat that starts here, that races to
	// get here, and that alone may stand here. A goal and a lane take their seat's colour.
	Home, Goal, Lane *int
	// Corner, unless nil, is the point of a [Star] that holds the cell: 0–5, clockwise
	// from the bottom.
	Corner *int
}

// A Border is a straight run of cells along an edge of the board, which belongs to a seat.
type Border struct {
	Seat  int
	Cells []int
}

// A Counter is a number that each seat has, such as its score or its pieces in hand.
type Counter struct {
	// Name is in lower case, such as "score".
	Name string
	// Max is the highest count that the networks need to tell from those below it.
	Max int
	// Of gives a seat's count, which is not negative.
	Of func(s rules.State, seat int) int
}

// Grid returns the cells of a rectangle of at most 26 columns, named and chequered as
// in chess. Cell 0 is a1, at the bottom left, and a cell's index is row·columns + column.
func Grid(columns, rows int) []Cell {
	cells := make([]Cell, 0, columns*rows)
	for row := range rows {
		for column := range columns {
			cells = append(cells, Cell{
				Name: string('a'+rune(column)) + strconv.Itoa(row+1),
				X:    float64(column), Y: float64(rows - 1 - row), Dark: (row+column)%2 == 0,
			})
		}
	}
	return cells
}

// A Piece is what stands on a cell.
type Piece struct {
	// Seat is its owner, or for a pile that is nobody's the owner of its cell.
	Seat int
	// Kind is an index into the layout's Kinds.
	Kind int
	// Count is the size of the pile, from 1 to the layout's MaxPile. It is 0 in a game without piles.
	Count int
}

// A Kind is a kind of piece, whoever owns it.
type Kind struct {
	// Name is in lower case, such as "pawn". Screen readers say it.
	Name string
	// Letter stands for the kind where there is no art for it. It is the initial of
	// the name unless given.
	Letter rune
}

// A Surface is the art of an empty board.
type Surface int

// The surfaces. The first three are for cells in straight rows and columns.
const (
	// Squares are all of one colour, with lines between them.
	Squares Surface = iota
	// Chequered squares are light, or else [Cell.Dark].
	Chequered
	// DarkSquares is a chequered board whose light squares are no cells.
	DarkSquares
	// Holes are drilled in a wooden board, in any pattern.
	Holes
	// Star is the six-pointed board of Chinese Checkers, with its 121 holes.
	Star
	// Seesaw is the plank of YALi, 6 holes by 12. It lies across the screen, and seat 1's
	// end is down by the fact "tilt" of the [Status].
	Seesaw
	// Hexagons touch their six neighbours.
	Hexagons
	// Lines cross at the cells, as in Go.
	Lines
	// Felt is the green cloth of Othello, ruled into squares.
	Felt
	// Rack stands upright, and has a round window for each cell, as in Connect Four.
	Rack
	// Pits are hollows that hold piles of seeds, as in Kalah.
	Pits
	// Points is the backgammon board. Its 24 points come first, as seat 0 counts them, then
	// each seat's place on the bar, and then each seat's tray.
	Points
)

// Figures are the art of a set of pieces. A kind that a set lacks is a disc with its letter.
type Figures int

// The sets of pieces.
const (
	// Discs have art for the first kind, and for one named "king".
	Discs Figures = iota
	// Marbles have art for the first kind.
	Marbles
	// Chessmen have art for "pawn", "knight", "bishop", "rook", "queen" and "king".
	Chessmen
	// Stones are plain and round, and have art for the first kind.
	Stones
)

// A Status is what the pieces alone do not show of a position. Every field may be left out.
type Status struct {
	// Note is a short sentence for the players, such as the score.
	Note string
	// Check names the cell of a piece that is in check.
	Check string
	// MustCapture says that the mover has to capture.
	MustCapture bool
	// Places and Remaining give for each seat of a race the place in which it has
	// finished, or 0, and the steps that it has still to go.
	Places, Remaining []int
	// Winning has the cells that have won the game, such as five in a row.
	Winning []int
	// Dice are the faces that the mover has rolled, and has still to play.
	Dice []int
	// Facts are numbers that belong to no seat, by their names in lower case. Players see
	// those that are not 0. The fact "bonus" says that the mover has earned an extra move, and
	// the browser points out the moves that lead to it.
	Facts map[string]int
}

// A Route is a path that a player may try to move a piece along.
type Route struct {
	// Path has the cell where the piece stands, and each that it lands on.
	Path []int
	// Move is the legal move that the route makes, unless there is a Refusal.
	Move rules.Move
	// Refusal says why the route is not allowed, as a short phrase in lower case.
	Refusal string
}

// A Step takes one piece from the top of a pile to another cell.
type Step struct {
	From, To int
	// Die is the face that it uses up, or 0.
	Die int
	// Hit, unless nil, is the cell to which it sends the piece that stood on To.
	Hit *int
}

// Pieces returns what stands on the board, by cell.
func (l *Layout) Pieces(s rules.State) map[int]Piece {
	pieces := map[int]Piece{}
	for cell := range l.Cells {
		if piece, filled := l.At(s, cell); filled {
			pieces[cell] = piece
		}
	}
	return pieces
}
