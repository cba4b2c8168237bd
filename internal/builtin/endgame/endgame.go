package endgame

import (
	"fmt"
	"hash/crc32"
	"math"

	"github.com/kingmaker/kingmaker/rules"
)

// The pieces of the smallest tables, and of the largest of any game.
const fewest, most = 2, 5

// A value is what is known of a position whose draw counter is 0: a draw, or a win
// or a loss at a distance. That is the plies of [rules.Tables], and 0 with no move.
type value int8

const (
	draw value = 0
	// wonAlready is a win at the distance 0, which only giveaway has.
	wonAlready value = math.MaxInt8
)

func win(plies int) value  { return value(plies) }
func loss(plies int) value { return value(-1 - plies) }

func (v value) plies() int {
	if v == wonAlready {
		return 0
	}
	return int(max(v, -1-v))
}

// Tables implement [rules.Tables].
type Tables struct {
	game     *Game
	pieces   int
	values   []byte // in the order of the index
	checksum uint32
}

func (g *Game) newTables(pieces int, values []byte) *Tables {
	return &Tables{g, pieces, values, crc32.Checksum(values, crc32.MakeTable(crc32.Castagnoli))}
}

// Name implements [rules.Tables].
func (t *Tables) Name() string { return fmt.Sprintf("%d pieces, checksum %08x", t.pieces, t.checksum) }

// Probe implements [rules.Tables].
func (t *Tables) Probe(s rules.State) (result, plies int, found bool) {
	p, found := t.game.states.position(s, t.pieces)
	if !found {
		return 0, 0, false
	}
	v := t.game.lookUp(t.values, p)
	switch counted, limit := t.game.states.drawCounter(s); {
	case v == draw, v.plies() > 0 && counted+v.plies() > limit:
		return 0, 0, true
	case v > draw:
		return 1, v.plies(), true
	default:
		return -1, v.plies(), true
	}
}

func (g *Game) lookUp(values []byte, p position) value {
	if p.men|p.kings == 0 {
		return g.noMove
	}
	return value(values[g.place(p)])
}

// Counts implements [rules.Tables].
func (t *Tables) Counts() (counts []rules.TablesCount) {
	g := t.game
	for pieces := fewest; pieces <= t.pieces; pieces++ {
		var tally [256]int
		for _, v := range t.values[g.sizes[pieces-1]:g.sizes[pieces]] {
			tally[v]++
		}
		c := rules.TablesCount{Pieces: pieces, Positions: g.positions(pieces) - g.positions(pieces-1)}
		for b, number := range tally {
			if v := value(b); v < draw {
				c.Losses += number
			} else if v > draw && number > 0 {
				c.Wins, c.Longest = c.Wins+number, max(c.Longest, v.plies())
			}
		}
		c.Draws = c.Positions - c.Wins - c.Losses
		counts = append(counts, c)
	}
	return counts
}
