package pgn

import (
	"fmt"

	"github.com/kingmaker/kingmaker/rules"
)

// The limits on one game. A file may hold any number of games.
const (
	MaxBytes   = 4 << 20 // of text, with its tags, comments and variations
	MaxPlies   = 20000   // in the main line
	MaxNesting = 100     // variations within variations
)

// FormatTag holds FormatVersion in the games that Kingmaker saves to read again. The
// version rises when an older reader would misunderstand a file.
const (
	FormatTag     = "KingmakerFormat"
	FormatVersion = "1"
)

// A Game is the main line of a game.
type Game struct {
	// Tags are in the file's order. The writer makes those of the result, the
	// set-up position and the variant from the other fields.
	Tags   Tags
	Record *rules.Record
	// Outcome is nil for an unfinished game, "*". Its reason is written as one of the
	// standard's values for Termination, and in full as TerminationDetails.
	Outcome *rules.Outcome
	// DoubleForfeit says that the game has no outcome because both players lost, 0-0.
	DoubleForfeit bool
	// Notes are keyed by ply: 1 for the first move, and 0 for what stands before it.
	Notes map[int]Note
	// Number counts the games of the file from 1, and Line is where this one
	// begins. The writer ignores both.
	Number, Line int
}

// A Note is what an annotator says of a move.
type Note struct {
	Comment string
}

// NewGame wraps a record, with its outcome if it has ended, and its players'
// names in seat order.
func NewGame(record *rules.Record, players ...string) *Game {
	g := &Game{Record: record}
	for seat, name := range players {
		g.Tags.Set(SeatTag(record.Game(), seat), name)
	}
	if outcome, ended := record.Outcome(); ended {
		g.Outcome = &outcome
	}
	return g
}

// Tree returns the game as a tree of one line.
func (g *Game) Tree() *Tree {
	t := NewTree(g.Record.Game(), g.Record.Start())
	for _, tag := range g.Tags {
		if t.setup.index(tag.Name) < 0 {
			t.Tags.Set(tag.Name, tag.Value)
		}
	}
	t.Tags.Set("Result", Result(g.Outcome, len(t.game.Seats())))
	if g.DoubleForfeit {
		t.Tags.Set("Result", doubleForfeit)
	}
	g.setTermination(&t.Tags)
	n := t.Root
	n.Comment = g.Notes[0].Comment
	for ply, m := range g.Record.Moves() {
		n = n.adopt(&Node{Move: m, Comment: g.Notes[ply+1].Comment})
	}
	return t
}

// Player is the name of who sat in a seat, or "".
func (g *Game) Player(seat int) string { return g.Tags.Player(g.Record.Game(), seat) }

// An Error is a fault in one game. Reading can go on after it.
type Error struct {
	File       string
	Game, Line int
	Err        error
}

func (e *Error) Error() string {
	return fmt.Sprintf("%s: game %d, line %d: %v", e.File, e.Game, e.Line, e.Err)
}

func (e *Error) Unwrap() error { return e.Err }

// Extension is that of a game's files, such as ".pdn".
func Extension(game rules.Game) string { return rules.NotationOf(game).Extension }

func isLetter(c byte) bool { return 'a' <= c|0x20 && c|0x20 <= 'z' }
func isDigit(c byte) bool  { return '0' <= c && c <= '9' }
