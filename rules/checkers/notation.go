package checkers

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/kingmaker/kingmaker/rules"
	"github.com/kingmaker/kingmaker/rules/internal/pdn"
)

// FormatMove writes a move with its full path.
func (Game) FormatMove(_ rules.State, m rules.Move) string {
	separator := "-"
	if captures(m) > 0 {
		separator = "x"
	}
	var squares []string
	for _, square := range path(m) {
		squares = append(squares, strconv.Itoa(square))
	}
	return strings.Join(squares, separator)
}

// ParseMove reads a move's squares, as numbers or as in c3-d4, with any of the
// usual separators. Squares between the two ends may be left out.
func (g Game) ParseMove(s rules.State, text string) (rules.Move, error) {
	squares, err := pdn.ParseMove(text, parseSquare, "11-15 or 15x24")
	if err != nil {
		return 0, err
	}
	var fits []rules.Move
	for _, m := range s.AppendMoves(nil) {
		if origin(m)+1 != squares[0] {
			continue
		}
		full := path(m)
		if slices.Equal(full, squares) {
			return m, nil
		}
		if pdn.Abbreviates(squares, full) {
			fits = append(fits, m)
		}
	}
	switch len(fits) {
	case 0:
		if s.(*State).jumpers() != 0 {
			return 0, fmt.Errorf("move %.60q is illegal: %s must capture, and jump to the end", text, g.Seats()[s.Seat()])
		}
		return 0, fmt.Errorf("move %.60q is illegal for %s", text, g.Seats()[s.Seat()])
	case 1:
		return fits[0], nil
	}
	ambiguous := &rules.AmbiguousError{Text: text, Moves: fits}
	for _, m := range fits {
		ambiguous.Readings = append(ambiguous.Readings, g.FormatMove(s, m))
	}
	return 0, ambiguous
}

// path lists the square numbers that a move visits.
func path(m rules.Move) []int {
	squares := []int{origin(m) + 1}
	for hop := range Hops(m) {
		squares = append(squares, hop.To)
	}
	return squares
}

// parseSquare reads a lower-case square. In algebraic names White is at the
// bottom, so a1 is 29 and h8 is 4.
func parseSquare(word string) (int, error) {
	if column, row, ok := pdn.Algebraic(word); ok {
		if (column+row)%2 == 0 {
			return 0, fmt.Errorf("%s is a light square", word)
		}
		return 4*row + column/2 + 1, nil
	}
	square, err := strconv.ParseUint(word, 10, 16)
	switch {
	case err != nil:
		return 0, fmt.Errorf("%.20q is no square", word)
	case square > 32 && square <= 50:
		return 0, fmt.Errorf("square %d belongs to 10×10 draughts; checkers has squares 1–32", square)
	case square < 1 || square > 32:
		return 0, fmt.Errorf("square %d is off the board, which has squares 1–32", square)
	}
	return int(square), nil
}
