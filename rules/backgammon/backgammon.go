// Package backgammon is backgammon, played as a match to one point: there is no cube, and a
// gammon is an ordinary win.
//
// White and Black have fifteen men each. Each counts the points from 24 down to 1 in the
// direction of their own travel, so that one's point p is the other's 25 − p. To begin, each
// rolls one die, again if they are equal, and the higher plays those two numbers. After that
// they take turns to roll two dice.
//
// Each die moves one man by its number, to a point that has at most one opposing man. Such a
// man is hit, and goes to the bar. A side with a man on the bar must enter it, as if from point
// 25, before it moves another. A double is played up to four times. Both dice must be played if
// that is possible, and otherwise the larger if it can be. A side that can play neither passes.
//
// Once all its men are on points 1–6, a side may bear them off: from the point that a die shows,
// or from its highest point with a larger die. The first to bear off all fifteen wins.
//
// A roll is written 3-1. In the opening roll White's die comes first, so after 1-3 Black starts.
// A move is a whole turn, and plays that reach the same position are one move. It is written
// 8/5,6/5 or bar/22* or 6/off or 13/11(2) or pass, and is read with spaces for the commas too.
//
// A position is GNU Backgammon's Position ID, the mover and, once it has been made, the roll:
// "4HPwATDgc/ABMA white 3-1". The start, before the opening roll, has no mover.
package backgammon

import "github.com/kingmaker/kingmaker/rules"

// The seats.
const (
	White = 0
	Black = 1
)

// Men is the number of men on each side.
const Men = 15

// The places beside the points 1–24, in each side's own numbers.
const (
	Off = 0
	Bar = 25
)

var seatNames = [2]string{"White", "Black"}

// Game implements [rules.Game].
type Game struct{}

// Name is "backgammon".
func (Game) Name() string { return "backgammon" }

// Seats are White and Black.
func (Game) Seats() []string { return []string{seatNames[White], seatNames[Black]} }

// Start returns the position before the opening roll.
func (Game) Start() rules.State {
	s := start()
	return &s
}

func start() State {
	// Two men on the 24-point, five on the 13, three on the 8 and five on the 6.
	men := side{ones: 1<<13 | 1<<8 | 1<<6, twos: 1<<24 | 1<<8, fours: 1<<13 | 1<<6}
	const pips = 2*24 + 5*13 + 3*8 + 5*6
	return State{sides: [2]side{men, men}, pips: [2]uint16{pips, pips}, opening: true}
}
