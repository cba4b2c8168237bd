// Package impossible is the error of a position that no game could reach. It has a code, so that
// the page can give the reason in its user's language.
package impossible

import (
	"fmt"
	"regexp"
)

// An Error is one reason. The page has its text as "impossible." and the code.
type Error struct {
	Code string
	// Params are the values in the text, by their names.
	Params map[string]any

	text string
}

func (e *Error) Error() string { return e.text }

var placeholder = regexp.MustCompile(`\{\w+\}`)

// Because makes an [Error] of a text such as "{seat} has {count} kings", with a value for each
// name in turn.
func Because(code, text string, values ...any) error {
	e := &Error{Code: code, Params: map[string]any{}}
	e.text = placeholder.ReplaceAllStringFunc(text, func(name string) string {
		value := values[len(e.Params)]
		e.Params[name[1:len(name)-1]] = value
		return fmt.Sprint(value)
	})
	return e
}
