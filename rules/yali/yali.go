// Package yali is YALi, Claus Harttung's marble race on a see-saw.
//
// Silver and Gold have eight marbles each on a board of 4 columns and 12 rows, and
// four edge marbles each in a private lane beside it. Each counts the rows 0–11
// from their own end, and starts with marbles on rows 0–1 and edge marbles on rows
// 8–11. Silver moves first.
//
// A move is a step, straight or diagonally forward, or a chain of jumps in those
// directions over single marbles of either colour. From the first two and last two
// rows, steps and jumps may also go sideways. Nothing is captured.
//
// A bonus is a move of its own, made at once: an edge marble steps or jumps toward
// its owner's end. The basic rules give it for reaching row 11, the advanced rules
// for a forward move that jumps an opposing marble on any path between its ends.
// With no edge move it lapses.
//
// A side weighs the sum of its twelve row numbers. After a forward move and its
// bonus, the turn passes only if the mover's sum exceeds the opponent's. A purely
// sideways move keeps the turn, and after three in a row only forward moves are
// legal. A player with no move passes, and two passes with no forward move between
// them draw. The first with all eight marbles on rows 10–11 wins.
//
// No marble goes back, and only a few moves fit between two forward ones, so every
// game ends.
//
// The notation counts ranks 1–12 from Silver's end, on the files a–d; the lanes
// are the files s and g. Moves are written b2-c3, s10-s8 and pass.
package yali

import "github.com/kingmaker/kingmaker/rules"

// The seats.
const (
	Silver = 0
	Gold   = 1
)

var seatNames = [2]string{"Silver", "Gold"}

// Game implements [rules.Game]. Its zero value has the basic rules.
type Game struct {
	// Advanced gives the bonus for jumping an opponent, not for reaching row 11.
	Advanced bool
}

// Name is "yali:rules=basic" or "yali:rules=advanced".
func (g Game) Name() string {
	if g.Advanced {
		return "yali:rules=advanced"
	}
	return "yali:rules=basic"
}

// Seats are Silver and Gold.
func (Game) Seats() []string { return []string{seatNames[Silver], seatNames[Gold]} }

// Start returns the starting position.
func (g Game) Start() rules.State {
	const side = homeRows | 0xf00<<firstLanePlace
	return &State{sides: [2]uint64{side, side}, advanced: g.Advanced}
}
