package client

import (
	"errors"
	"os"
	"os/exec"
	"strings"
	"unicode"
)

// SplitCommand cuts a command line into words, with no shell. Single or double
// quotes protect spaces, and backslashes are ordinary. The name of a file that
// exists, on Windows also without its .exe, is one word as it stands.
func SplitCommand(line string) ([]string, error) {
	if info, err := os.Stat(line); err == nil && !info.IsDir() {
		return []string{line}, nil
	}
	if _, err := exec.LookPath(line); err == nil {
		return []string{line}, nil
	}
	var words []string
	var word strings.Builder
	var quote rune
	begun := false
	for _, r := range line + " " {
		switch {
		case quote != 0 && r == quote:
			quote = 0
		case quote == 0 && (r == '"' || r == '\''):
			quote, begun = r, true
		case quote != 0 || !unicode.IsSpace(r):
			word.WriteRune(r)
			begun = true
		case begun:
			words, begun = append(words, word.String()), false
			word.Reset()
		}
	}
	if quote != 0 {
		return nil, errors.New("a quote in cmd is never closed")
	}
	if len(words) == 0 {
		return nil, errors.New("cmd must name the engine, as in cmd=stockfish")
	}
	return words, nil
}
