package pgn

import (
	"strconv"
	"strings"

	"github.com/kingmaker/kingmaker/rules"
)

// A numbering follows a game move by move. A number covers one round of the
// seats, however many moves each of them makes in its turn.
type numbering struct {
	game   rules.Game
	state  rules.State
	number int  // of the next move
	opens  bool // the next move is the first of its round
	run    int  // the moves so far of the seat that moved last
	turned bool // the last move passed the turn
}

func newNumbering(game rules.Game, start rules.State) *numbering {
	n := &numbering{game: game, state: game.Start(), number: 1, opens: start.Seat() == 0}
	n.state.CopyFrom(start)
	if first := rules.NotationOf(game).MoveNumber; first != nil {
		n.number = first(start)
	}
	return n
}

func numberAfter(record *rules.Record) *numbering {
	n := newNumbering(record.Game(), record.Start())
	for _, m := range record.Moves() {
		n.play(m)
	}
	return n
}

func (n *numbering) clone() *numbering {
	c := *n
	c.state = n.game.Start()
	c.state.CopyFrom(n.state)
	return &c
}

func (n *numbering) play(m rules.Move) {
	if n.turned {
		n.run = 0
	}
	seat := n.state.Seat()
	n.state.Play(n.state, m)
	n.run, n.turned = n.run+1, n.state.Seat() != seat
	if n.opens = n.state.Seat() < seat; n.opens {
		n.number++
	}
}

// label is the next move's number: "12." if it opens the round, else "12...".
func (n *numbering) label() string {
	if n.opens {
		return strconv.Itoa(n.number) + "."
	}
	return strconv.Itoa(n.number) + "..."
}

// next plays a move and writes it, with its number where a reader needs one: at a
// new round, after a turn of several moves, or if asked.
func (n *numbering) next(m rules.Move, numbered bool) string {
	text := n.game.FormatMove(n.state, m)
	if numbered || n.opens || n.turned && n.run > 1 {
		text = n.label() + " " + text
	}
	n.play(m)
	return text
}

// Labels returns the number of each move of a record, as "12." or "12...".
func Labels(record *rules.Record) []string {
	n := newNumbering(record.Game(), record.Start())
	labels := make([]string, len(record.Moves()))
	for ply, m := range record.Moves() {
		labels[ply] = n.label()
		n.play(m)
	}
	return labels
}

// FormatLine writes legal moves that go on from a record, with their numbers.
func FormatLine(record *rules.Record, line []rules.Move) string {
	n := numberAfter(record)
	words := make([]string, len(line))
	for i, m := range line {
		words[i] = n.next(m, i == 0)
	}
	return strings.Join(words, " ")
}
