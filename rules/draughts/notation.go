package draughts

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/kingmaker/kingmaker/rules"
	"github.com/kingmaker/kingmaker/rules/internal/pdn"
)

// Notation implements [rules.Notated]: PDN, with a Variant tag for the two rule sets that
// the standard gives no game type.
func (g Game) Notation() rules.Notation {
	v := g.variant()
	notation := rules.Notation{Extension: ".pdn", Tag: "GameType", Value: v.gameType, Aliases: slices.Clone(v.aliases), TwoPoints: v.size == 10}
	if v.gameType == "" {
		notation.Tag, notation.Value = "Variant", g.Name()
	}
	return notation
}

// FormatMove writes a move with every square that it lands on.
func (g Game) FormatMove(s rules.State, m rules.Move) string {
	separator := "-"
	if isCapture(m) {
		separator = g.variant().captureSign
	}
	var names []string
	for _, square := range s.(*State).Route(m).Path {
		names = append(names, g.SquareName(square))
	}
	return strings.Join(names, separator)
}

// ParseMove reads any route of a move, with any of the usual separators. Squares between
// the two ends may be left out. On an 8×8 board they may be numbers or names.
func (g Game) ParseMove(state rules.State, text string) (rules.Move, error) {
	s := state.(*State)
	squares, err := pdn.ParseMove(text, g.parseSquare, g.examples())
	if err != nil {
		return 0, err
	}
	var fits []rules.Move
	var refusal string
	for _, r := range s.Routes() {
		switch {
		case !pdn.Abbreviates(squares, r.Path):
		case r.Refusal != "":
			refusal = r.Refusal
		case len(squares) == len(r.Path):
			return r.Move, nil
		case !slices.Contains(fits, r.Move):
			fits = append(fits, r.Move)
		}
	}
	switch len(fits) {
	case 0:
		return 0, s.illegal(text, refusal)
	case 1:
		return fits[0], nil
	}
	ambiguous := &rules.AmbiguousError{Text: text, Moves: fits}
	for _, m := range fits {
		ambiguous.Readings = append(ambiguous.Readings, g.FormatMove(s, m))
	}
	return 0, ambiguous
}

func (s *State) illegal(text, refusal string) error {
	v, mover := s.game.variant(), s.game.Seats()[s.Seat()]
	switch {
	case refusal != "":
		return fmt.Errorf("move %.60q is illegal: %s", text, refusal)
	case !v.optionalCaptures && s.jumpers(v, s.empty(v)) != 0:
		return fmt.Errorf("move %.60q is illegal: %s must capture, and jump to the end", text, mover)
	}
	return fmt.Errorf("move %.60q is illegal for %s", text, mover)
}

func (g Game) examples() string {
	switch v := g.variant(); {
	case v.algebraic:
		return "c3-d4 or d4" + v.captureSign + "f6"
	case v.size == 10:
		return "32-28 or 28x19"
	}
	return "11-15 or 15x22"
}

// parseSquare reads a square in lower case.
func (g Game) parseSquare(word string) (int, error) {
	v := g.variant()
	if column, row, ok := pdn.Algebraic(word); ok && v.size == 8 {
		if (column+v.indent+row)%2 == 0 {
			return 0, fmt.Errorf("%s is a light square", word)
		}
		return 4*row + column/2 + 1, nil
	}
	square, err := strconv.ParseUint(word, 10, 16)
	switch {
	case err != nil:
		return 0, fmt.Errorf("%.20q is no square", word)
	case square < 1 || int(square) > v.squares():
		return 0, fmt.Errorf("square %d is off the board, which has squares 1–%d", square, v.squares())
	}
	return int(square), nil
}
