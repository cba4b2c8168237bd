// Package pgn reads and writes games as text: PGN for chess, PDN for checkers,
// and the same form with a Variant tag for every other game. What differs among
// them is in [rules.Notation].
package pgn

import (
	"fmt"
	"strings"
	"unicode"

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

// A Game is one game of a file.
type Game struct {
	// Tags are in the file's order. The writer makes those of the result, the
	// set-up position and the variant from the other fields.
	Tags   Tags
	Record *rules.Record
	// Outcome is nil for an unfinished game, "*". Its reason is the Termination tag.
	Outcome *rules.Outcome
	// Notes are keyed by ply: 1 for the first move, and 0 for what stands before it.
	Notes map[int]Note
	// Number counts the games of the file from 1, and Line is where this one
	// begins. The writer ignores both.
	Number, Line int
}

// A Note is what an annotator says of a move.
type Note struct {
	Mark    string // such as "!" or "??"
	Comment string
	// Variation is a line to play instead of the move. The reader passes over
	// variations, and leaves it empty.
	Variation []rules.Move
}

// NewGame wraps a record, with its outcome if it has ended, and its players'
// names in seat order.
func NewGame(record *rules.Record, players ...string) *Game {
	g := &Game{Record: record}
	for seat, name := range players {
		g.Tags.Set(seatTag(record.Game(), seat), name)
	}
	if outcome, ended := record.Outcome(); ended {
		g.Outcome = &outcome
	}
	return g
}

// Player is the name of who sat in a seat, or "".
func (g *Game) Player(seat int) string { return g.Tags.Player(g.Record.Game(), seat) }

// A Tag is one pair such as [Event "Manchester 1841"].
type Tag struct{ Name, Value string }

// Tags are looked up without regard to case.
type Tags []Tag

// Get returns a tag's value, or "".
func (t Tags) Get(name string) string {
	if i := t.index(name); i >= 0 {
		return t[i].Value
	}
	return ""
}

// Set changes a tag, or adds it.
func (t *Tags) Set(name, value string) {
	if i := t.index(name); i >= 0 {
		(*t)[i].Value = value
		return
	}
	*t = append(*t, Tag{name, value})
}

// Player is the name of who sat in a seat of game, or "".
func (t Tags) Player(game rules.Game, seat int) string {
	if name := t.Get(seatTag(game, seat)); name != "?" {
		return name
	}
	return ""
}

// CheckFormat refuses a game that a later Kingmaker saved in another format.
func (t Tags) CheckFormat() error {
	if version := t.Get(FormatTag); version != "" && version != FormatVersion {
		return fmt.Errorf("it has format version %.20q, and this Kingmaker reads only %s: install a newer one", version, FormatVersion)
	}
	return nil
}

func (t Tags) index(name string) int {
	for i, tag := range t {
		if strings.EqualFold(tag.Name, name) {
			return i
		}
	}
	return -1
}

// seatTag makes a tag's name of a seat's: "player 1" becomes Player1.
func seatTag(game rules.Game, seat int) string {
	var name []byte
	for _, c := range []byte(game.Seats()[seat]) {
		if isLetter(c) || isDigit(c) && len(name) > 0 {
			name = append(name, c)
		}
	}
	if len(name) == 0 {
		return fmt.Sprint("Seat", seat+1)
	}
	name[0] = byte(unicode.ToUpper(rune(name[0])))
	return string(name)
}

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
