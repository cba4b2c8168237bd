package study

import (
	"fmt"
	"path"
	"regexp"
	"slices"
	"strings"

	"github.com/kingmaker/kingmaker/internal/formats/pgn"
	"github.com/kingmaker/kingmaker/internal/web/board"
)

// comments are the part of a game's lead that its tree holds too.
var comments = regexp.MustCompile(`(?m)^\s*(\{[^}]*\}?|[;%].*)`)

// save writes one game, or for 0 the file. A game that has not been changed keeps its text.
func (s *study) save(number int) (board.File, error) {
	name := strings.TrimSuffix(s.file.Name, ".gz")
	name, extension := strings.TrimSuffix(name, path.Ext(name)), pgn.Extension(s.def.Rules)
	spelling := s.resultSpelling()
	if number != 0 {
		if err := s.checkNumber(number); err != nil {
			return board.File{}, err
		}
		return board.File{Name: fmt.Sprintf("%s-%d%s", name, number, extension), Text: strings.TrimSpace(s.games[number-1].written(spelling)) + "\n"}, nil
	}
	var text strings.Builder
	for _, e := range s.games {
		if e.stored.Text == "" {
			text.WriteString(e.original)
			continue
		}
		if text.Len() > 0 && !strings.HasSuffix(text.String(), "\n\n") {
			text.WriteString("\n\n")
		}
		if prose := strings.TrimSpace(comments.ReplaceAllString(e.original[:e.lead], "")); prose != "" {
			text.WriteString(prose + "\n\n")
		}
		text.WriteString(e.written(spelling))
	}
	return board.File{Name: name + extension, Text: text.String() + s.tail}, nil
}

// spellings are the two ways to write a win, a loss and a draw.
var spellings = [][]string{{"1-0", "0-1", "1/2-1/2"}, {"2-0", "0-2", "1-1"}}

var resultTag = regexp.MustCompile(`\[Result +"([^"]*)"`)

// resultSpelling is that of the file's first result, or nil. Chess has only one.
func (s *study) resultSpelling() []string {
	if pgn.Extension(s.def.Rules) != ".pdn" {
		return nil
	}
	for _, e := range s.games {
		tag := resultTag.FindStringSubmatch(e.original)
		for _, spelling := range spellings {
			if tag != nil && slices.Contains(spelling, tag[1]) {
				return spelling
			}
		}
	}
	return nil
}

// written is the game's text, with a changed game's result spelt as those around it are.
func (e *entry) written(spelling []string) string {
	text := e.text()
	tag := resultTag.FindStringSubmatchIndex(e.stored.Text)
	if tag == nil || spelling == nil {
		return text
	}
	for _, own := range spellings {
		if i := slices.Index(own, text[tag[2]:tag[3]]); i >= 0 {
			return text[:tag[2]] + spelling[i] + text[tag[3]:]
		}
	}
	return text
}
