// Package endgame solves the checkers positions of up to five pieces by retrograde
// analysis, from the moves that package checkers gives, and keeps the results in a
// cache on disk.
package endgame

import (
	"fmt"
	"hash/crc32"
	"math/bits"

	"github.com/kingmaker/kingmaker/rules"
	"github.com/kingmaker/kingmaker/rules/checkers"
)

const (
	// The pieces of the smallest tables, of those that are built on demand, and of
	// the largest.
	fewest, usual, most = 2, 4, 5
	// quietLimit is the plies without an irreversible move that draw the game.
	quietLimit = 80
)

// A value is what is known of a position whose draw counter is 0: a draw, or a win
// or a loss at a distance. That is the plies of [rules.Tables], and 0 with no move.
type value int8

const draw value = 0

func win(plies int) value  { return value(plies) }
func loss(plies int) value { return value(-1 - plies) }

func (v value) plies() int { return int(max(v, -1-v)) }

// Tables implement [rules.Tables] for checkers.
type Tables struct {
	pieces   int
	values   []byte // by index
	checksum uint32
}

func newTables(pieces int, values []byte) *Tables {
	return &Tables{pieces, values, crc32.Checksum(values, crc32.MakeTable(crc32.Castagnoli))}
}

// Name implements [rules.Tables].
func (t *Tables) Name() string { return fmt.Sprintf("%d pieces, checksum %08x", t.pieces, t.checksum) }

// Probe implements [rules.Tables].
func (t *Tables) Probe(state rules.State) (result, plies int, found bool) {
	s := state.(*checkers.State)
	blackMen, blackKings := s.Pieces(checkers.Black)
	whiteMen, whiteKings := s.Pieces(checkers.White)
	if bits.OnesCount32(blackMen|blackKings|whiteMen|whiteKings) > t.pieces {
		return 0, 0, false
	}
	switch v := lookUp(t.values, positionOf(s)); {
	case v == draw, v != loss(0) && s.Reversible()+v.plies() > quietLimit:
		return 0, 0, true
	case v > draw:
		return 1, v.plies(), true
	default:
		return -1, v.plies(), true
	}
}

func lookUp(values []byte, p position) value {
	if p.men|p.kings == 0 {
		return loss(0)
	}
	return value(values[p.index()])
}

// A Count sums up the positions of one number of pieces, with one side to move and
// the draw counter at 0.
type Count struct {
	Pieces    int `json:"pieces"`
	Positions int `json:"positions"`
	Wins      int `json:"wins"`
	Losses    int `json:"losses"`
	Draws     int `json:"draws"`
	// Longest is the greatest distance of a win.
	Longest int `json:"longest"`
}

// Counts gives a count for each number of pieces.
func (t *Tables) Counts() (counts []Count) {
	for pieces := fewest; pieces <= t.pieces; pieces++ {
		var tally [256]int
		for _, v := range t.values[sizes[pieces-1]:sizes[pieces]] {
			tally[v]++
		}
		c := Count{Pieces: pieces, Positions: positions(pieces) - positions(pieces-1)}
		for b, number := range tally {
			if v := value(b); v < draw {
				c.Losses += number
			} else if v > draw && number > 0 {
				c.Wins, c.Longest = c.Wins+number, v.plies()
			}
		}
		c.Draws = c.Positions - c.Wins - c.Losses
		counts = append(counts, c)
	}
	return counts
}

// positions counts those of up to so many pieces.
func positions(pieces int) (count int) {
	if pieces < fewest {
		return 0
	}
	const backRow = 32 - manSquares
	for men := range pieces + 1 {
		for _, m := range materials(pieces, men) {
			for home := range m.men + 1 { // on the back row, where they displace no enemy man
				away := m.men - home
				count += choose(backRow, home) * choose(manSquares-backRow, away) * choose(manSquares-away, m.enemyMen) * sections[m.key()].block
			}
		}
	}
	return count + positions(pieces-1)
}
