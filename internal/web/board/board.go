// Package board describes positions and moves for a page that knows no rules.
package board

import (
	"strings"

	"github.com/kingmaker/kingmaker/games"
	"github.com/kingmaker/kingmaker/rules"
	"github.com/kingmaker/kingmaker/rules/checkers"
	"github.com/kingmaker/kingmaker/rules/chess"
	"github.com/kingmaker/kingmaker/rules/chinesecheckers"
	"github.com/kingmaker/kingmaker/rules/yali"
)

// A Layout is the empty board, as seat 0 sees it.
type Layout struct {
	Kind   string  `json:"kind"`
	Width  float64 `json:"width"`
	Height float64 `json:"height"`
	// Turns are the degrees, clockwise, that bring each seat to the bottom.
	Turns []int  `json:"turns"`
	Cells []Cell `json:"cells"`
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

// A Piece stands on a cell.
type Piece struct {
	Cell string `json:"cell"`
	Seat int    `json:"seat"`
	Kind string `json:"kind"`
}

// A Move is all that it takes to offer a move and to animate it.
type Move struct {
	Text      string   `json:"text"`
	Seat      int      `json:"seat"`
	Path      []string `json:"path"`
	Captures  []string `json:"captures,omitempty"`
	Promotion string   `json:"promotion,omitempty"`
	// Also is the path of a second piece.
	Also  []string `json:"also,omitempty"`
	Bonus bool     `json:"bonus,omitempty"`
}

// A Frame is one position of a game.
type Frame struct {
	Ply      int     `json:"ply"`
	Position string  `json:"position"`
	Mover    int     `json:"mover"`
	Pieces   []Piece `json:"pieces"`
	Last     *Move   `json:"last"`
	Legal    []Move  `json:"legal"`

	Forced    bool              `json:"forced,omitempty"`
	Check     string            `json:"check,omitempty"`
	Attacks   map[string][2]int `json:"attacks,omitempty"`
	Places    []int             `json:"places,omitempty"`
	Remaining []int             `json:"remaining,omitempty"`
	Tilt      int               `json:"tilt,omitempty"`
	Bonus     bool              `json:"bonus,omitempty"`
	Sideways  int               `json:"sideways,omitempty"`
	Text      string            `json:"text,omitempty"`
}

// A painter is the part of a description that differs from game to game.
type painter interface {
	layout() Layout
	// position adds the pieces and the marks of s to a frame.
	position(s rules.State, frame *Frame)
	// move adds the path and the effects of the legal move m.
	move(s rules.State, m rules.Move, move *Move)
}

// An opener is a painter whose game any seat can begin.
type opener interface {
	// opening rewrites the text of the usual start so that a seat is to move.
	opening(start string, seat int) string
}

// A Board describes one game. It is safe for concurrent use.
type Board struct {
	game    rules.Game
	painter painter
}

// For returns a game's board. One that has no drawing is shown as text.
func For(d *games.Definition) Board {
	b := Board{d.Rules, textPainter{d}}
	switch game := d.Rules.(type) {
	case checkers.Game:
		b.painter = checkersPainter{}
	case chess.Game:
		b.painter = chessPainter{}
	case chinesecheckers.Game:
		b.painter = starPainter{game}
	case yali.Game:
		b.painter = seesawPainter{}
	}
	return b
}

// Layout lists the cells.
func (b Board) Layout() Layout { return b.painter.layout() }

// Opening is the usual start with a seat to move, if the game allows that.
func (b Board) Opening(seat int) (position string, allowed bool) {
	o, allowed := b.painter.(opener)
	if !allowed {
		return "", false
	}
	return o.opening(b.game.FormatPosition(b.game.Start()), seat), true
}

// Move describes the legal move m of s.
func (b Board) Move(s rules.State, m rules.Move) Move {
	move := Move{Text: b.game.FormatMove(s, m), Seat: s.Seat(), Path: []string{}}
	b.painter.move(s, m, &move)
	return move
}

// Frame describes a record's present position, to which last led.
func (b Board) Frame(record *rules.Record, last *Move) Frame {
	s := record.State()
	frame := Frame{
		Ply: len(record.Moves()), Position: b.game.FormatPosition(s), Mover: s.Seat(),
		Pieces: make([]Piece, 0, 32), Last: last, Legal: make([]Move, 0, len(record.Legal())),
	}
	if !record.Ended() {
		for _, m := range record.Legal() {
			frame.Legal = append(frame.Legal, b.Move(s, m))
		}
	}
	b.painter.position(s, &frame)
	return frame
}

// Code turns a seat's name or an outcome's reason into a key for translation.
func Code(words string) string { return strings.ReplaceAll(strings.ToLower(words), " ", "-") }

// A textPainter shows the terminal's board, and leaves moves as their text.
type textPainter struct{ def *games.Definition }

func (p textPainter) layout() Layout {
	return Layout{Kind: "text", Turns: make([]int, len(p.def.Rules.Seats())), Cells: []Cell{}}
}

func (p textPainter) position(s rules.State, frame *Frame) {
	frame.Text = frame.Position + "\n"
	if p.def.Board != nil {
		frame.Text = p.def.Board(s, games.View{})
	}
}

func (textPainter) move(rules.State, rules.Move, *Move) {}
