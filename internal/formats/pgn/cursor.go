package pgn

import (
	"strconv"
	"strings"

	"github.com/kingmaker/kingmaker/rules"
)

// A Cursor follows a game move by move, and numbers the moves. A number covers one
// round of the seats, however many moves each of them makes in its turn.
type Cursor struct {
	game  rules.Game
	state rules.State
	counter
}

// A counter is the part of a cursor that numbers.
type counter struct {
	number int  // of the next move
	opener int  // the seat that begins a round
	opens  bool // the next move is the first of its round
	run    int  // the moves so far of the seat that moved last
	turned bool // the last move passed the turn
}

func newCursor(game rules.Game, start rules.State) *Cursor {
	c := &Cursor{game: game, state: game.Start(), counter: counter{number: 1, opens: start.Seat() == 0}}
	c.state.CopyFrom(start)
	if first := rules.NotationOf(game).MoveNumber; first != nil {
		c.number = first(start)
	}
	return c
}

// State is the position that has been reached. It must not be changed, and lasts until
// the next Play.
func (c *Cursor) State() rules.State { return c.state }

// Clone returns an independent copy.
func (c *Cursor) Clone() *Cursor {
	clone := &Cursor{game: c.game, state: c.game.Start()}
	clone.copyFrom(c)
	return clone
}

func (c *Cursor) copyFrom(other *Cursor) {
	c.state.CopyFrom(other.state)
	c.counter = other.counter
}

// Play goes on by a legal move.
func (c *Cursor) Play(m rules.Move) {
	if c.turned {
		c.run = 0
	}
	place := func() int { return (c.state.Seat() - c.opener + rules.MaxSeats) % rules.MaxSeats }
	before := place()
	c.state.Play(c.state, m)
	c.run++
	c.turned, c.opens = place() != before, place() < before
	if c.opens {
		c.number++
	}
}

// Label is the next move's number: "12." if it opens the round, else "12...".
func (c *Cursor) Label() string {
	if c.opens {
		return strconv.Itoa(c.number) + "."
	}
	return strconv.Itoa(c.number) + "..."
}

// numbered puts the next move's number before its text where a reader needs one: at a
// new round, after a turn of several moves, or after an interruption.
func (c *Cursor) numbered(move string, interrupted bool) string {
	if interrupted || c.opens || c.turned && c.run > 1 {
		return c.Label() + " " + move
	}
	return move
}

// FormatLine writes legal moves that go on from here, with their numbers.
func (c *Cursor) FormatLine(line []rules.Move) string {
	ahead := c.Clone()
	words := make([]string, len(line))
	for i, m := range line {
		words[i] = ahead.numbered(c.game.FormatMove(ahead.state, m), i == 0)
		ahead.Play(m)
	}
	return strings.Join(words, " ")
}

// Labels returns the number of each move of a record, as "12." or "12...".
func Labels(record *rules.Record) []string {
	c := newCursor(record.Game(), record.Start())
	labels := make([]string, len(record.Moves()))
	for ply, m := range record.Moves() {
		labels[ply] = c.Label()
		c.Play(m)
	}
	return labels
}

// FormatLine writes legal moves that go on from a record, with their numbers.
func FormatLine(record *rules.Record, line []rules.Move) string {
	c := newCursor(record.Game(), record.Start())
	for _, m := range record.Moves() {
		c.Play(m)
	}
	return c.FormatLine(line)
}
