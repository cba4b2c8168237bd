// Package table holds one game on the web server with the people at it, and the rules
// of who may do what. It is told the time, and has no disk or network. A method
// that fails has changed nothing.
package table

import (
	"github.com/kingmaker/kingmaker/games"
	"github.com/kingmaker/kingmaker/internal/web/board"
	"github.com/kingmaker/kingmaker/rules"
)

// The limits on a table.
const (
	MaxPlies   = 5000
	MaxMembers = 64
	MaxName    = 40   // characters
	MaxDelay   = 5000 // milliseconds
)

// A Table serves one goroutine at a time.
type Table struct {
	Stored
	// Temporary says that the table is not stored, and so keeps no earlier games.
	Temporary bool `json:"-"`

	def     *games.Definition
	board   board.Board
	record  *rules.Record  // up to Ply
	last    *board.Move    // which led there
	line    []rules.Move   // all of Moves
	played  []board.Played // the same, for the move list
	effects Effects
}

// Effects are what a change leaves for the table's owner to do.
type Effects struct {
	// Kept is a game that the change has replaced. It is to be stored before the table is.
	Kept *Copy
	// Notices are to be sent to all members, after the new state.
	Notices []any
}

// A Copy is the stored form of another table.
type Copy struct {
	ID      string
	Content []byte
}

// TakeEffects returns those of the changes since it was last called.
func (t *Table) TakeEffects() (effects Effects) {
	effects, t.effects = t.effects, effects
	return effects
}

// Definition is the game that is played.
func (t *Table) Definition() *games.Definition { return t.def }
