// Package spec reads the name[:key=value,…] text that names a game or a bot.
package spec

import (
	"fmt"
	"strings"
)

// Parse splits a spec into its name and options. Double quotes protect commas
// and spaces in a value, and two in a row within them stand for one. Backslashes
// are ordinary, for the sake of Windows paths.
func Parse(text string) (name string, options map[string]string, err error) {
	name, rest, _ := strings.Cut(text, ":")
	name = strings.ToLower(strings.TrimSpace(name))
	if name == "" {
		return "", nil, fmt.Errorf("spec %q has no name: write name[:key=value,…]", text)
	}
	options = map[string]string{}
	for strings.TrimSpace(rest) != "" {
		key, tail, found := strings.Cut(rest, "=")
		key = strings.TrimSpace(key)
		if !found || key == "" || strings.Contains(key, ",") {
			option, _, _ := strings.Cut(rest, ",")
			return "", nil, fmt.Errorf("spec %q: option %q is not key=value", text, option)
		}
		if _, twice := options[key]; twice {
			return "", nil, fmt.Errorf("spec %q gives %q twice", text, key)
		}
		var closed bool
		options[key], rest, closed = cutValue(tail)
		if !closed {
			return "", nil, fmt.Errorf("spec %q: the quote in %q is never closed", text, key)
		}
	}
	return name, options, nil
}

// cutValue reads up to the first comma outside quotes.
func cutValue(text string) (value, rest string, closed bool) {
	text = strings.TrimLeft(text, " ")
	var out []byte
	quoted, keep := false, 0 // keep leaves out unquoted spaces at the end
	for i := 0; i < len(text); i++ {
		switch c := text[i]; {
		case c == ',' && !quoted:
			return string(out[:keep]), text[i+1:], true
		case c == '"' && (!quoted || !strings.HasPrefix(text[i+1:], `"`)):
			quoted = !quoted
		default:
			if c == '"' {
				i++
			}
			out = append(out, c)
			if quoted || c != ' ' {
				keep = len(out)
			}
		}
	}
	return string(out[:keep]), "", !quoted
}

// Quote writes a value so that Parse reads it back unchanged.
func Quote(value string) string {
	if !strings.ContainsAny(value, `", `) {
		return value
	}
	return `"` + strings.ReplaceAll(value, `"`, `""`) + `"`
}

// An Error is a mistake in the text of a spec, as against a file that it names and that cannot be read.
type Error struct{ Err error }

func (e *Error) Error() string { return e.Err.Error() }
func (e *Error) Unwrap() error { return e.Err }

// UnknownOption is the error for a key that a game or a bot does not know.
func UnknownOption(name, key string, known []string) error {
	if len(known) == 0 {
		return fmt.Errorf("unknown option %q: %s takes none", key, name)
	}
	return fmt.Errorf("unknown option %q: %s takes %s", key, name, strings.Join(known, ", "))
}

// Name is a spec without its options.
func Name(text string) string {
	name, _, _ := strings.Cut(text, ":")
	return name
}
