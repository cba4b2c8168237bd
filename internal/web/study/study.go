package study

import (
	"cmp"
	"errors"
	"io"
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
	cells   map[string]bool // its names
	file    storedFile

	games []entry
	tail  string // what the file has after its last game

	// usual has the game's usual first position, with each seat that may begin in it.
	usual []string

	shown       *game // the last that was read, or nil
	shownNumber int
}

// An entry is one game of the file.
type entry struct {
	// serial is its number, but for the gaps that the removal of added games has left.
	serial int
	// original is its part of the file, and empty for an added game. The first lead bytes are what stands before it.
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
	s.cells = cellNames(s.board)
	s.usual = []string{d.Rules.FormatPosition(d.Rules.Start())}
	for seat := range d.Rules.Seats() {
		if position, allowed := s.board.Opening(seat); allowed {
			s.usual = append(s.usual, position)
		}
	}
	reader := pgn.NewReader(strings.NewReader(file.Text), file.Name)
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
		s.games = append(s.games, entry{serial: len(s.games) + 1, original: file.Text[from:to], lead: to - from - scanned.Size})
		s.index(len(s.games), scanned)
		from = to
	}
}

func tooManyGames() error {
	return fault.TooLarge.Because("a file has at most %d games", MaxGames).With("limit", MaxGames)
}

// scan reads the text of one game.
func (s *study) scan(text string) *pgn.Entry {
	scanned, err := pgn.NewReader(strings.NewReader(text), s.file.Name).Scan()
	if err != nil { // an added game has no original, and a damaged store may have any text
		return &pgn.Entry{PastLimit: true}
	}
	return scanned
}

// set puts a stored game in its place.
func (s *study) set(number int, stored storedGame) {
	e := &s.games[number-1]
	e.stored, s.shown = stored, nil
	s.index(number, s.scan(e.text()))
}

func (s *study) checkNumber(number int) error {
	if number < 1 || number > len(s.games) {
		return fault.BadRequest.Because("number is %d, and must be from 1 to %d", number, len(s.games))
	}
	return nil
}
