// Package checkers is American checkers (English draughts), by the rules of the
// World Checkers and Draughts Federation.
//
// Black, on squares 1–12, moves first. Men move and capture diagonally forward;
// kings go both ways, one square at a time. Captures are forced and run to their
// end, but need not be the longest, and crowning ends the move. A side with no
// move on its turn loses. The third occurrence of a position is a draw, and so
// are 80 plies with no capture and no move of a man.
//
// Moves are written 11-15 and 15x24x31, and positions as PDN FEN or as Bot
// Libre's board string.
package checkers

import "github.com/kingmaker/kingmaker/rules"

// The seats.
const (
	Black = 0
	White = 1
)

// Game implements [rules.Game].
type Game struct{}

// Name is "checkers".
func (Game) Name() string { return "checkers" }

// Seats are Black and White.
func (Game) Seats() []string { return []string{"Black", "White"} }

// Start returns the starting position.
func (Game) Start() rules.State {
	return &State{pieces: [2]uint32{Black: 0x00000fff, White: 0xfff00000}}
}
