package play

import (
	"fmt"
	"strings"

	"github.com/kingmaker/kingmaker/board"
	"github.com/kingmaker/kingmaker/games"
	"github.com/kingmaker/kingmaker/internal/console"
	"github.com/kingmaker/kingmaker/internal/formats/pgn"
	"github.com/kingmaker/kingmaker/rules"
)

func (g *terminalGame) greet() {
	words := []string{fmt.Sprintf("%s, seed %d.", g.def.Rules.Name(), g.seed)}
	for seat, player := range g.players {
		words = append(words, g.seatName(seat)+": "+player.Name+".")
	}
	g.screen.paragraph(words)
	if g.humans() > 0 && len(g.record.Legal()) > 0 {
		sample := ""
		if g.bots[g.referee.Mover()] == nil && !g.referee.Rolling() {
			sample = " such as " + legalMoves(g.record)[0] + ","
		}
		g.screen.say("Type a move,%s or hint, undo, save, help or quit.", sample)
	}
}

// show draws the board, and the result if there is one, unless they are on the screen.
func (g *terminalGame) show() {
	if g.screen.current {
		return
	}
	g.screen.begun, g.screen.current = true, true
	g.screen.printf("\n%s\n", g.screen.beside(g.board(), g.panel))
	if end := g.ending(); end != nil {
		g.screen.say("Game over: %s", describeOutcome(g.def.Rules, end))
	}
}

func (g *terminalGame) board() string { return drawBoard(g.def, g.record, g.screen.view) }

// drawBoard marks the last move. A roll changes no cell, so on a board that is the move before it.
func drawBoard(d *games.Definition, record *rules.Record, view board.View) string {
	for before := record.Clone(); len(before.Moves()) > 0; {
		before.Rewind(len(before.Moves()) - 1)
		if view.Before = before.State(); !rules.Rolling(view.Before) || d.Layout == nil || len(d.Layout.Cells) == 0 {
			break
		}
	}
	return d.Draw(record.State(), view)
}

// panel lists the players, and as many of the latest turns as fit.
func (g *terminalGame) panel(height int) []string {
	widest := 0
	for _, name := range g.def.Rules.Seats() {
		widest = max(widest, console.Width(name))
	}
	var rows []string
	for seat, player := range g.players {
		mark, name := " ", player.Name
		if seat == g.record.State().Seat() && g.ending() == nil {
			mark = ">"
		}
		if c := g.referee.Clock(seat); c.Limited() {
			name = fmt.Sprintf("%7s  %s", c, name)
		}
		rows = append(rows, fmt.Sprintf("%s %-*s  %s", mark, widest, g.seatName(seat), name))
	}
	rows = append(rows, "")
	turns := g.turns()
	for _, turn := range turns[len(turns)-max(0, min(len(turns), height-len(rows))):] {
		rows = append(rows, "  "+turn)
	}
	return rows
}

// turns lists the moves played, two at most to a number, as in "1. 11-15 23-19".
func (g *terminalGame) turns() []string {
	var turns []string
	now, open := g.def.Rules.Start(), ""
	now.CopyFrom(g.record.Start())
	for ply, label := range pgn.Labels(g.record) {
		m := g.record.Moves()[ply]
		text, number := g.def.Rules.FormatMove(now, m), strings.TrimRight(label, ".")
		if number == open {
			turns[len(turns)-1] += " " + text
			open = ""
		} else {
			turns, open = append(turns, label+" "+text), number
		}
		now.Play(now, m)
	}
	return turns
}
