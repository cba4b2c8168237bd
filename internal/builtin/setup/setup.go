// Package setup serves the built-in games that set up a position by writing its text.
package setup

import (
	"errors"
	"strings"

	"github.com/kingmaker/kingmaker/rules"
)

// Parse reads a position. Its error gives the reason without the text, which the user
// has never seen.
func Parse(game rules.Game, text string) (rules.State, error) {
	s, err := game.ParsePosition(text)
	if err == nil {
		return s, nil
	}
	if _, reason, quoted := strings.Cut(err.Error(), `": `); quoted {
		err = errors.New(reason)
	}
	return nil, err
}
