package connectfour

import (
	"fmt"
	"slices"
	"strings"

	"github.com/kingmaker/kingmaker/rules"
)

// game implements rules.Game.
type game struct{}

func (game) Name() string       { return "connect-four" }
func (game) Seats() []string    { return []string{"X", "O"} }
func (game) Start() rules.State { return new(state) }

func (game) FormatMove(_ rules.State, m rules.Move) string { return string('a' + rune(m)) }

func (g game) ParseMove(s rules.State, text string) (rules.Move, error) {
	moves := s.AppendMoves(nil)
	if i := slices.IndexFunc(moves, func(m rules.Move) bool { return strings.EqualFold(g.FormatMove(s, m), text) }); i >= 0 {
		return moves[i], nil
	}
	return 0, fmt.Errorf("move %.20q is illegal: name a column from a to g that has room", text)
}

// FormatPosition writes the rows from the top down, with slashes between them.
func (game) FormatPosition(s rules.State) string {
	var text []byte
	discs := s.(*state).discs
	for row := rows - 1; row >= 0; row-- {
		for cell := row; cell < 7*columns; cell += 7 {
			text = append(text, ".xo"[discs[0]>>cell&1+discs[1]>>cell&1*2])
		}
		text = append(text, '/')
	}
	return string(text[:len(text)-1])
}

func (game) ParsePosition(text string) (rules.State, error) {
	s, lines := new(state), strings.Split(text, "/")
	for i, line := range lines {
		if len(lines) != rows || len(line) != columns || strings.Trim(line, ".xo") != "" {
			return nil, fmt.Errorf("position %.60q: expected six rows like ..xo..., with slashes between them", text)
		}
		for column, letter := range line {
			if seat := strings.IndexRune("xo", letter); seat >= 0 {
				s.discs[seat] |= 1 << (7*column + rows - 1 - i)
			}
		}
	}
	if err := s.check(); err != nil {
		return nil, fmt.Errorf("position %q: %w", text, err)
	}
	return s, nil
}
