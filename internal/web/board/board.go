// Package board describes positions and moves for a page that knows no rules. It turns a
// game's [board.Layout] into the JSON that package wire describes.
package board

import (
	"fmt"
	"slices"
	"strings"

	"github.com/kingmaker/kingmaker/board"
	"github.com/kingmaker/kingmaker/games"
	"github.com/kingmaker/kingmaker/rules"
)

// A Piece stands on a cell.
type Piece struct {
	Cell string `json:"cell"`
	Seat int    `json:"seat"`
	Kind string `json:"kind"`
	// Count is the size of a pile.
	Count int `json:"count,omitempty"`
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
	Note      string            `json:"note,omitempty"`
	Text      string            `json:"text,omitempty"`
	Winning   []string          `json:"winning,omitempty"`
	Counters  []Counter         `json:"counters,omitempty"`
	Facts     map[string]int    `json:"facts,omitempty"`
	// Rolling says that the legal moves are rolls. Dice have been rolled, and are still to be played.
	Rolling bool  `json:"rolling,omitempty"`
	Dice    []int `json:"dice,omitempty"`
	// Turn has every way to enter a legal move step by step.
	Turn []Stage `json:"turn,omitempty"`
	// Routes are legal moves again, by their other paths.
	Routes  []Move    `json:"routes,omitempty"`
	Refused []Refusal `json:"refused,omitempty"`
}

// A Counter has a count for each seat.
type Counter struct {
	Name   string `json:"name"`
	Counts []int  `json:"counts"`
}

// A Refusal is a path that the rules forbid, and a code for the reason.
type Refusal struct {
	Path   []string `json:"path"`
	Reason string   `json:"reason"`
}

// A Board describes one game. It is safe for concurrent use.
type Board struct {
	def    *games.Definition
	game   rules.Game
	layout *board.Layout // nil for a game that is shown as text
	kinds  []string
}

// For returns a game's board. One that has no layout is shown as text.
func For(d *games.Definition) Board {
	b := Board{def: d, game: d.Rules, layout: d.Layout}
	if b.layout != nil {
		for _, kind := range b.layout.AllKinds() {
			b.kinds = append(b.kinds, Code(kind.Name))
		}
	}
	return b
}

// Code turns a name or an outcome's reason into a key for translation.
func Code(words string) string { return strings.ReplaceAll(strings.ToLower(words), " ", "-") }

// Frame describes a record's present position, to which last led.
func (b Board) Frame(record *rules.Record, last *Move) Frame {
	s := record.State()
	frame := Frame{
		Ply: len(record.Moves()), Position: b.game.FormatPosition(s), Mover: s.Seat(),
		Pieces: b.pieces(s), Last: last, Legal: make([]Move, 0, len(record.Legal())),
	}
	if !record.Ended() {
		moves := b.movesOf(s)
		for _, m := range record.Legal() {
			frame.Legal = append(frame.Legal, moves.describe(m))
		}
		frame.Routes, frame.Refused = moves.routes(record.Legal(), frame.Legal)
		frame.Rolling, frame.Turn = rules.Rolling(s), b.turn(s, record.Legal(), frame.Legal)
	}
	if b.layout == nil {
		frame.Text = b.def.Draw(s, board.View{})
		return frame
	}
	if b.layout.Status != nil {
		b.addStatus(&frame, b.layout.Status(s))
		frame.Forced = frame.Forced && !record.Ended()
	}
	for _, counter := range b.layout.Counters {
		counts := make([]int, len(b.game.Seats()))
		for seat := range counts {
			counts[seat] = counter.Of(s, seat)
		}
		frame.Counters = append(frame.Counters, Counter{Code(counter.Name), counts})
	}
	if b.layout.Attackers != nil {
		frame.Attacks = make(map[string][2]int, len(b.layout.Cells))
		for i, cell := range b.layout.Cells {
			if counts := [2]int{b.layout.Attackers(s, 0, i), b.layout.Attackers(s, 1, i)}; counts != [2]int{} {
				frame.Attacks[cell.Name] = counts
			}
		}
	}
	return frame
}

func (b Board) addStatus(frame *Frame, status board.Status) {
	frame.Note, frame.Check, frame.Forced = status.Note, status.Check, status.MustCapture
	frame.Places, frame.Remaining = status.Places, status.Remaining
	frame.Winning, frame.Dice, frame.Facts = b.names(status.Winning), status.Dice, map[string]int{}
	for name, value := range status.Facts {
		switch { // The page has art or words of its own for three facts.
		case value == 0:
		case name == "bonus":
			frame.Bonus = true
		case name == "tilt" && b.layout.Surface == board.Seesaw:
			frame.Tilt = value
		case name == "sideways" && b.layout.Surface == board.Seesaw:
			frame.Sideways = value
		default:
			frame.Facts[Code(name)] = value
		}
	}
}

func (b Board) pieces(s rules.State) []Piece {
	pieces := make([]Piece, 0, 32)
	if b.layout == nil {
		return pieces
	}
	for cell := range b.layout.Cells {
		if piece, filled := b.layout.At(s, cell); filled {
			pieces = append(pieces, b.named(cell, piece))
		}
	}
	return pieces
}

func (b Board) named(cell int, piece board.Piece) Piece {
	return Piece{b.layout.Cells[cell].Name, piece.Seat, b.kinds[piece.Kind], piece.Count}
}

// Editable reports whether [Board.Setup] can make positions of this game.
func (b Board) Editable() bool { return b.layout != nil && b.layout.Setup != nil }

// Setup makes the position that has these pieces and this seat to move, or says why
// there is none. They may come from anyone.
func (b Board) Setup(pieces []Piece, mover int) (rules.State, error) {
	seats := len(b.game.Seats())
	if !b.Editable() {
		return nil, fmt.Errorf("%s has no way to set up a position", b.game.Name())
	}
	if mover < 0 || mover >= seats {
		return nil, fmt.Errorf("there is no seat %d", mover)
	}
	placed := map[int]board.Piece{}
	for _, piece := range pieces {
		cell := slices.IndexFunc(b.layout.Cells, func(c board.Cell) bool { return c.Name == piece.Cell })
		kind := slices.Index(b.kinds, piece.Kind)
		switch _, taken := placed[cell]; {
		case cell < 0:
			return nil, fmt.Errorf("there is no cell %.20q", piece.Cell)
		case kind < 0:
			return nil, fmt.Errorf("there is no piece %.20q", piece.Kind)
		case piece.Seat < 0 || piece.Seat >= seats:
			return nil, fmt.Errorf("there is no seat %d", piece.Seat)
		case piece.Count < 0 || piece.Count > max(1, b.layout.MaxPile):
			return nil, fmt.Errorf("%s cannot hold %d pieces", piece.Cell, piece.Count)
		case taken:
			return nil, fmt.Errorf("two pieces stand on %s", piece.Cell)
		}
		count := 0
		if b.layout.MaxPile > 1 {
			count = max(1, piece.Count)
		}
		placed[cell] = board.Piece{Seat: piece.Seat, Kind: kind, Count: count}
	}
	return b.layout.Setup(placed, mover)
}

// Opening is the usual start with a seat to move, if the game lets any seat begin.
func (b Board) Opening(seat int) (position string, allowed bool) {
	if rules.Rolling(b.game.Start()) { // the dice decide
		return "", false
	}
	pieces := b.pieces(b.game.Start())
	for mover := range b.game.Seats() {
		s, err := b.Setup(pieces, mover)
		if err != nil || s.Seat() != mover {
			return "", false
		}
		if mover == seat {
			position = b.game.FormatPosition(s)
		}
	}
	return position, position != ""
}
