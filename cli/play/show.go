package play

import (
	"fmt"
	"strings"

	"github.com/kingmaker/kingmaker/games"
	"github.com/kingmaker/kingmaker/internal/formats/pgn"
	"github.com/kingmaker/kingmaker/rules"
)

func (s *sitting) greet() {
	words := []string{fmt.Sprintf("%s, seed %d.", s.def.Rules.Name(), s.seed)}
	for seat, name := range s.names {
		words = append(words, s.seatName(seat)+": "+name+".")
	}
	s.screen.paragraph(words)
	if s.humans() > 0 && len(s.record.Legal()) > 0 {
		sample := ""
		if s.bots[s.record.State().Seat()] == nil {
			sample = " such as " + legalMoves(s.record)[0] + ","
		}
		s.screen.say("Type a move,%s or hint, undo, save, help or quit.", sample)
	}
}

// show draws the board, and the result if there is one, unless they are on the screen.
func (s *sitting) show() {
	if s.screen.current {
		return
	}
	s.screen.begun, s.screen.current = true, true
	s.screen.printf("\n%s\n", s.screen.beside(s.board(), s.panel))
	if end := s.ending(); end != nil {
		s.screen.say("Game over: %s", end.describe(s.def.Rules))
	}
}

func (s *sitting) board() string { return drawBoard(s.def, s.record, s.screen.view) }

// drawBoard marks the last move.
func drawBoard(d *games.Definition, record *rules.Record, view games.View) string {
	if plies := len(record.Moves()); plies > 0 {
		before := record.Clone()
		before.Rewind(plies - 1)
		view.Before = before.State()
	}
	return d.Draw(record.State(), view)
}

// panel lists the players, and as many of the latest turns as fit.
func (s *sitting) panel(height int) []string {
	widest := 0
	for _, name := range s.def.Rules.Seats() {
		widest = max(widest, columns(name))
	}
	var rows []string
	for seat, name := range s.names {
		mark := " "
		if seat == s.record.State().Seat() && s.ending() == nil {
			mark = ">"
		}
		rows = append(rows, fmt.Sprintf("%s %-*s  %s", mark, widest, s.seatName(seat), name))
	}
	rows = append(rows, "")
	turns := s.turns()
	for _, turn := range turns[len(turns)-max(0, min(len(turns), height-len(rows))):] {
		rows = append(rows, "  "+turn)
	}
	return rows
}

// turns lists the moves played, two at most to a number, as in "1. 11-15 23-19".
func (s *sitting) turns() []string {
	var turns []string
	now, open := s.def.Rules.Start(), ""
	now.CopyFrom(s.record.Start())
	for ply, label := range pgn.Labels(s.record) {
		m := s.record.Moves()[ply]
		text, number := s.def.Rules.FormatMove(now, m), strings.TrimRight(label, ".")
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
