package board

import (
	"math"

	"github.com/kingmaker/kingmaker/board"
	"github.com/kingmaker/kingmaker/rules"
)

// A Layout is the empty board, as seat 0 sees it, and the pieces that go with it.
type Layout struct {
	// Kind names the surface.
	Kind   string  `json:"kind"`
	Width  float64 `json:"width"`
	Height float64 `json:"height"`
	// Turns are the degrees, clockwise, that bring each seat to the bottom.
	Turns   []int  `json:"turns"`
	Cells   []Cell `json:"cells"`
	Figures string `json:"figures,omitempty"`
	Kinds   []Kind `json:"kinds,omitempty"`
	// Start has the pieces of the usual start.
	Start []Piece `json:"start,omitempty"`
	// Cover has pieces for a picture of the game, if the start has next to none.
	Cover    []Piece  `json:"cover,omitempty"`
	Borders  []Border `json:"borders,omitempty"`
	MaxPile  int      `json:"max_pile,omitempty"`
	Counters []string `json:"counters,omitempty"`
	Dice     bool     `json:"dice,omitempty"`
	// Links are pairs of cells that a line joins.
	Links [][]string `json:"links,omitempty"`
	// RollsFirst says that the game begins with a roll, which may decide who starts.
	RollsFirst bool `json:"rolls_first,omitempty"`
	// Stepwise says that a move is entered by the frame's turn.
	Stepwise  bool   `json:"stepwise,omitempty"`
	HowToPlay string `json:"how_to_play,omitempty"`
}

// A Border is a run of cells along an edge that belongs to a seat.
type Border struct {
	Seat  int      `json:"seat"`
	Cells []string `json:"cells"`
}

// A Cell is a square or a hole. Home, Goal and Lane are seats.
type Cell struct {
	Name   string  `json:"name"`
	X      float64 `json:"x"`
	Y      float64 `json:"y"`
	Dark   bool    `json:"dark,omitempty"`
	Corner *int    `json:"corner,omitempty"`
	Home   *int    `json:"home,omitempty"`
	Goal   *int    `json:"goal,omitempty"`
	Lane   *int    `json:"lane,omitempty"`
}

// A Kind is a kind of piece.
type Kind struct {
	Name   string `json:"name"`
	Letter string `json:"letter"`
}

// The API calls two surfaces after the games that are best known for them.
var (
	surfaces = map[board.Surface]string{
		board.Squares: "squares", board.Chequered: "chess", board.DarkSquares: "checkers",
		board.Holes: "holes", board.Star: "star", board.Seesaw: "seesaw",
		board.Hexagons: "hexagons", board.Lines: "lines", board.Felt: "felt", board.Rack: "rack", board.Pits: "pits", board.Points: "points",
	}
	figures = map[board.Figures]string{board.Discs: "discs", board.Marbles: "marbles", board.Chessmen: "chessmen", board.Stones: "stones"}
)

// Layout lists the cells, with half a cell of margin around them.
func (b Board) Layout() Layout {
	layout := Layout{Kind: "text", Turns: make([]int, len(b.game.Seats())), Cells: []Cell{}}
	if b.layout == nil {
		return layout
	}
	layout.Kind, layout.Figures, layout.Start = surfaces[b.layout.Surface], figures[b.layout.Figures], b.pieces(b.game.Start())
	copy(layout.Turns, b.layout.Turns)
	for i, kind := range b.layout.AllKinds() {
		layout.Kinds = append(layout.Kinds, Kind{b.kinds[i], string(kind.Letter)})
	}
	layout.Cover, layout.HowToPlay = b.cover(), b.layout.HowToPlay
	layout.MaxPile, layout.Dice, layout.Stepwise = b.layout.MaxPile, b.layout.Dice != nil, b.layout.NextSteps != nil
	layout.RollsFirst = rules.Rolling(b.game.Start())
	for _, border := range b.layout.Borders {
		layout.Borders = append(layout.Borders, Border{border.Seat, b.names(border.Cells)})
	}
	for _, link := range b.layout.Links {
		layout.Links = append(layout.Links, b.names(link[:]))
	}
	for _, counter := range b.layout.Counters {
		layout.Counters = append(layout.Counters, Code(counter.Name))
	}
	if len(b.layout.Cells) == 0 {
		layout.Kind = "tray"
	}
	left, top := math.Inf(1), math.Inf(1)
	for _, cell := range b.layout.Cells {
		left, top = min(left, cell.X), min(top, cell.Y)
	}
	round := func(length float64) float64 { return math.Round(1e3*length) / 1e3 }
	for _, cell := range b.layout.Cells {
		x, y := cell.X-left+0.5, cell.Y-top+0.5
		layout.Cells = append(layout.Cells, Cell{cell.Name, round(x), round(y), cell.Dark, cell.Corner, cell.Home, cell.Goal, cell.Lane})
		layout.Width, layout.Height = max(layout.Width, round(x+0.5)), max(layout.Height, round(y+0.5))
	}
	return layout
}
