// Package chinesecheckers is Chinese Checkers for two to six players.
//
// The board is a star of 121 holes, whose corners are numbered 0–5 clockwise from
// the bottom. Each player races ten men from one corner to the opposite one, and
// turns go clockwise. A move is a step to an adjacent hole, or a chain of hops,
// each over one adjacent man of any colour; it may stop after any hop, anywhere.
// A player with no move passes.
//
// A player finishes when the goal corner is full, holds at least one of their men,
// and all their other men are past the middle row, whoever's move brought that
// about. If one move finishes two players, the mover comes first. Their men then
// stay where they are, and the others play on for places until one is left.
// Nothing draws. In a game that is cut short, the open places go by remaining distance.
//
// Rows are lettered a–q from the bottom, and holes numbered from the left of their
// row. Moves are written d1-e5, b1-d1-f5 and pass, and the two-player start is
// R:R=a1-d4:B=n1-q1.
package chinesecheckers

import (
	"fmt"
	"strconv"

	"github.com/kingmaker/kingmaker/rules"
)

const (
	// Men is the size of each player's army.
	Men = 10
	// Corners is the number of the star's points.
	Corners = 6
)

var (
	// seating gives each seat's corner, by the number of players.
	seating = [rules.MaxSeats + 1][rules.MaxSeats]uint8{
		2: {0, 3}, 3: {0, 2, 4}, 4: {0, 1, 3, 4}, 5: {0, 1, 2, 3, 4}, 6: {0, 1, 2, 3, 4, 5},
	}
	// colours name the players by corner, and by their initials in a position.
	colours = [Corners]string{"Red", "Yellow", "Green", "Blue", "Purple", "Orange"}
)

// Game implements [rules.Game]. Its zero value is the game for two.
type Game struct {
	extra uint8 // players beyond two
}

// New returns the game for a number of players.
func New(players int) (Game, error) {
	if players < 2 || players > rules.MaxSeats {
		return Game{}, fmt.Errorf("a game of Chinese Checkers has 2 to %d players, not %d", rules.MaxSeats, players)
	}
	return Game{uint8(players - 2)}, nil
}

func (g Game) players() int { return 2 + int(g.extra) }

// Name is "chinese-checkers:players=N".
func (g Game) Name() string { return "chinese-checkers:players=" + strconv.Itoa(g.players()) }

// Seats are named by the colours of their corners.
func (g Game) Seats() []string {
	names := make([]string, g.players())
	for seat := range names {
		names[seat] = colours[g.Corner(seat)]
	}
	return names
}

// Corner is where a seat's men start.
func (g Game) Corner(seat int) int { return int(seating[g.players()][seat]) }

// Start returns the starting position.
func (g Game) Start() rules.State {
	s := &State{game: g}
	for seat := range g.players() {
		for h := range Hole(Men) {
			s.put(seat, h.Turn(g.Corner(seat)))
		}
	}
	return s
}

// UnderOldRules returns a copy of s from which play follows the rule of Kingmaker's
// first release: a player's other men need not be past the middle row. It serves to
// replay games that were stored then. The text of such a position ends in ":rules=old".
func (Game) UnderOldRules(s rules.State) rules.State {
	old := *s.(*State)
	old.oldRules = true
	return &old
}
