// Package draughts is international draughts and six of its relatives. American checkers
// has a package of its own.
//
// In all of them a man steps one square diagonally forward, and is crowned on the far
// row. A capture runs to its end. Its victims stay on the board until then, so they block,
// and none is jumped twice; the square that it began on is free. A flying king moves any
// distance, and lands on any free square beyond its victim, but on one from which the
// capture goes on if there is one. Routes with the same start, end and victims are one
// move. A side with no move loses, and the third occurrence of a position is a draw.
// Each [Game] says what sets it apart.
//
// Squares are numbered in reading order with Black at the top. Moves are written 32-28
// and 46x19x30, or c3-d4 and d4:f6, and positions as PDN FEN.
//
// # Bitboards
//
// Every board lies on one grid of ten columns, in which a step down and to the left
// adds 5 to a square's bit, and one down and to the right 6. Bit 0 is the second
// column of the top row, and every eleventh bit is off the board. An 8×8 board takes the
// top left of the grid, and the Italian one lies a column farther right.
package draughts

import "github.com/kingmaker/kingmaker/rules"

// A Game is one of the rule sets below. It implements [rules.Game].
type Game uint8

// In the draw rules a move is one by each side. The count for an ending begins when
// its material arises, and again after a capture.
const (
	// International is played on 10×10 squares, and White begins. Men capture backward too,
	// kings fly, and the capture of the most pieces must be made. A man is crowned only
	// if its move ends on the far row. It is drawn after 25 moves of kings alone with no
	// capture. Against a lone king, three pieces with a king among them have 16 moves, and
	// fewer have 5.
	International Game = iota
	// Brazilian is International on 8×8 squares, with the draws of Russian.
	Brazilian
	// Russian is played on 8×8 squares, and White begins. Men capture backward too, kings
	// fly, and any capture may be chosen. A man that reaches the far row in a capture goes
	// on as a king. It is drawn after 15 moves of kings alone, and after 5 in which a lone
	// king has had the long diagonal to itself against three pieces with a king among them.
	// With kings on both sides, it is also drawn after so many moves with no capture or
	// crowning: 5 with up to three pieces on the board, 15 with three kings or more against a
	// lone one, 30 with up to five pieces, and 60 with up to seven.
	Russian
	// Pool is Russian but that Black begins, and a man is crowned as in International. It is
	// drawn after 30 moves of kings alone, and three kings have 13 moves against one.
	Pool
	// Italian is played on a mirrored 8×8 board, and White begins. Kings step one square.
	// Men capture only forward, and never a king. A capture must take the most pieces; then
	// be made by a king; then take the most kings; then take a king earliest. It is drawn
	// after 40 moves of kings alone.
	Italian
	// OptionalCaptures is American checkers in which nobody has to begin a capture.
	OptionalCaptures
	// Giveaway is American checkers in which the side with no move wins.
	Giveaway
)

// Games lists the rule sets.
func Games() []Game {
	return []Game{International, Brazilian, Russian, Pool, Italian, OptionalCaptures, Giveaway}
}

// Rules is the value of the option in the game's name, such as "russian".
func (g Game) Rules() string { return g.variant().name }

// Name is "draughts:rules=international" or its like.
func (g Game) Name() string { return "draughts:rules=" + g.Rules() }

// Seats are White and Black, with the one that begins first.
func (g Game) Seats() []string {
	if g.variant().first == black {
		return []string{"Black", "White"}
	}
	return []string{"White", "Black"}
}

// Start returns the starting position.
func (g Game) Start() rules.State {
	v := g.variant()
	return &State{own: v.home[v.first], enemy: v.home[v.first^1], game: g, colour: v.first}
}

// KingsFly reports whether a king moves and captures at any distance.
func (g Game) KingsFly() bool { return g.variant().kingsFly }

// MenCaptureBackward reports whether a man captures in all four directions.
func (g Game) MenCaptureBackward() bool { return g.variant().menCaptureBackward }
