package pgn

import (
	"io"

	"github.com/kingmaker/kingmaker/internal/formats/textfile"
	"github.com/kingmaker/kingmaker/rules"
)

// A Reader gives the games of a file one at a time, in level memory.
type Reader struct {
	game    rules.Game
	scanner scanner
	file    *textfile.File
	sample  []*Entry // scanned, but not yet handed out
	err     error    // what ended the scanning
}

// NewReader reads games from UTF-8 text. Errors call it name.
func NewReader(text io.Reader, name string, game rules.Game) *Reader {
	return &Reader{game: game, scanner: scanner{source: newSource(text), file: name}}
}

// Open reads the games of a file.
func Open(path string, decoder textfile.Decoder, game rules.Game) (*Reader, error) {
	file, err := decoder.Open(path)
	if err != nil {
		return nil, err
	}
	r := NewReader(file, path, game)
	r.file = file
	return r, nil
}

// Next returns the next game, or io.EOF after the last. An [*Error] is a fault in
// that game alone, which comes with it as [Entry.Replay] describes. Any other
// error ends the file.
func (r *Reader) Next() (*Game, error) {
	e, err := r.Scan()
	if err != nil {
		return nil, err
	}
	return e.Replay(r.game)
}

// Scan is Next without playing the moves, for those who pick games by their tags
// or replay them on other threads. Any error ends the file.
func (r *Reader) Scan() (e *Entry, err error) {
	if len(r.sample) > 0 {
		e, r.sample = r.sample[0], r.sample[1:]
		return e, nil
	}
	if r.err == nil {
		e, r.err = r.scanner.next()
	}
	return e, r.err
}

// Offset is how many of the file's stored bytes have been read.
func (r *Reader) Offset() int64 {
	if r.file == nil {
		return r.scanner.offset
	}
	return r.file.Offset()
}

// Close closes the file that Open opened.
func (r *Reader) Close() error {
	if r.file == nil {
		return nil
	}
	return r.file.Close()
}
