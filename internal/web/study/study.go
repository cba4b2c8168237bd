package study

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"path"
	"regexp"
	"strings"

	"github.com/kingmaker/kingmaker/games"
	"github.com/kingmaker/kingmaker/internal/formats/pgn"
	"github.com/kingmaker/kingmaker/internal/web/board"
	"github.com/kingmaker/kingmaker/internal/web/fault"
)

// A study is a file that is open.
type study struct {
	library *Library
	id      string
	def     *games.Definition
	board   board.Board
	file    storedFile

	games []entry
	tail  string // what the file has after its last game

	shown        *game // the last that was read, or nil
	shownNumber  int
	undos, redos history
}

// An entry is one game of the file.
type entry struct {
	// original is its part of the file. The first lead bytes are what stands before it.
	original string
	lead     int
	stored   storedGame

	heading Heading
	words   string // the heading, as it is searched
}

func (e *entry) text() string { return cmp.Or(e.stored.Text, e.original) }

// newStudy finds the games of a file, and plays none of them.
func newStudy(l *Library, id string, d *games.Definition, file storedFile) (*study, error) {
	s := &study{library: l, id: id, def: d, board: board.For(d), file: file}
	reader := pgn.NewReader(strings.NewReader(file.Text), file.Name, d.Rules)
	for from := 0; ; {
		scanned, err := reader.Scan()
		switch {
		case err != nil && len(s.games) > 0:
			s.tail = file.Text[from:]
			return s, nil
		case errors.Is(err, io.EOF):
			return nil, fault.BadFile.Because("the file holds no game")
		case err != nil:
			return nil, badFile(err)
		case len(s.games) == MaxGames:
			return nil, tooManyGames()
		}
		to := int(reader.Offset())
		s.games = append(s.games, entry{original: file.Text[from:to], lead: to - from - scanned.Size})
		s.index(len(s.games), scanned)
		from = to
	}
}

func tooManyGames() error {
	return fault.TooLarge.Because("a file has at most %d games", MaxGames).With("limit", MaxGames)
}

// scan reads the text of one game.
func (s *study) scan(text string) *pgn.Entry {
	scanned, err := pgn.NewReader(strings.NewReader(text), s.file.Name, s.def.Rules).Scan()
	if err != nil { // only a damaged store has such a text
		return &pgn.Entry{PastLimit: true}
	}
	return scanned
}

// set puts a stored game in its place, which may be after the last.
func (s *study) set(number int, stored storedGame) {
	if number > len(s.games) {
		s.games = append(s.games, entry{})
	}
	e := &s.games[number-1]
	e.stored, s.shown = stored, nil
	s.index(number, s.scan(e.text()))
}

// A File is a saved study.
type File struct {
	Name string `json:"name"`
	Text string `json:"text"`
}

// comments are the part of a game's lead that its tree holds too.
var comments = regexp.MustCompile(`(?m)^\s*(\{[^}]*\}?|[;%].*)`)

// save writes one game, or for 0 the file. A game that has not been changed keeps its text.
func (s *study) save(number int) (File, error) {
	name := strings.TrimSuffix(s.file.Name, ".gz")
	name, extension := strings.TrimSuffix(name, path.Ext(name)), pgn.Extension(s.def.Rules)
	if number != 0 {
		if err := s.checkNumber(number); err != nil {
			return File{}, err
		}
		return File{fmt.Sprintf("%s-%d%s", name, number, extension), strings.TrimSpace(s.games[number-1].text()) + "\n"}, nil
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
		text.WriteString(e.stored.Text)
	}
	return File{name + extension, text.String() + s.tail}, nil
}

func (s *study) checkNumber(number int) error {
	if number < 1 || number > len(s.games) {
		return fault.BadRequest.Because("number is %d, and must be from 1 to %d", number, len(s.games))
	}
	return nil
}
