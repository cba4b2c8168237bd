// Package pdn reads and writes the moves and positions of Portable Draughts Notation,
// for checkers and the other games of its family.
package pdn

import (
	"fmt"
	"strings"
)

// A SquareReader gives the number of a square that is written in lower case.
type SquareReader func(word string) (int, error)

// ParseMove reads a move's squares, with any of the usual separators. Its error shows
// the examples if the text is no move at all.
func ParseMove(text string, read SquareReader, examples string) ([]int, error) {
	var squares []int
	words := strings.FieldsFunc(strings.ToLower(text), func(r rune) bool { return strings.ContainsRune("-x:×‐‑‒–—− \t", r) })
	for _, rest := range words {
		for rest != "" {
			word := rest
			if len(word) > 2 && isFile(word[0]) && isFile(word[2]) {
				word = word[:2] // algebraic squares need no separator
			}
			square, err := read(word)
			if err != nil {
				return nil, fmt.Errorf("move %.60q: %w", text, err)
			}
			squares, rest = append(squares, square), rest[len(word):]
		}
	}
	if len(squares) < 2 {
		return nil, fmt.Errorf("%.60q is no move: write one like %s", text, examples)
	}
	return squares, nil
}

func isFile(c byte) bool { return 'a' <= c && c <= 'h' }

// Algebraic reads a square of the 8×8 board such as c3, counting its column from the
// left and its row from the top, with White at the bottom.
func Algebraic(word string) (column, row int, ok bool) {
	if len(word) != 2 || !isFile(word[0]) || word[1] < '1' || word[1] > '8' {
		return 0, 0, false
	}
	return int(word[0] - 'a'), int('8' - word[1]), true
}

// Abbreviates reports whether short is full with some inner squares left out.
func Abbreviates(short, full []int) bool {
	if short[0] != full[0] || short[len(short)-1] != full[len(full)-1] {
		return false
	}
	inner := short[1 : len(short)-1]
	for _, square := range full[1 : len(full)-1] {
		if len(inner) > 0 && inner[0] == square {
			inner = inner[1:]
		}
	}
	return len(inner) == 0
}
