package pgn

import (
	"bufio"
	"fmt"
	"io"
	"strings"

	"github.com/kingmaker/kingmaker/internal/formats/gnubg"
	"github.com/kingmaker/kingmaker/internal/formats/textfile"
)

// A Reader gives the games of a file one at a time, in level memory.
type Reader struct {
	scanner scanner
	file    *textfile.File
	sample  []*Entry // scanned, but not yet handed out
	err     error    // what ended the scanning
}

// NewReader reads games from UTF-8 text. Errors call it name.
func NewReader(text io.Reader, name string) *Reader {
	return &Reader{scanner: scanner{source: newSource(text), file: name}}
}

// Open reads the games of a file, which may also be one of package gnubg.
func Open(path string, decoder textfile.Decoder) (*Reader, error) {
	file, err := decoder.Open(path)
	if err != nil {
		return nil, err
	}
	text, err := Translated(file, path)
	if err != nil {
		_ = file.Close() // nothing was written
		return nil, err
	}
	r := NewReader(text, path)
	r.file = file
	return r, nil
}

// Translated is a file's text, respelled if it comes from a backgammon program.
func Translated(file io.Reader, name string) (io.Reader, error) {
	text := bufio.NewReaderSize(file, gnubg.HeadBytes)
	head, _ := text.Peek(gnubg.HeadBytes) // a fault comes again once the games before it have been read
	if !gnubg.Recognises(head) {
		return text, nil
	}
	whole, err := io.ReadAll(io.LimitReader(text, MaxBytes+1))
	if err != nil {
		return nil, err
	}
	respelled, err := gnubg.ToPGN(string(whole))
	if err == nil && len(whole) > MaxBytes {
		err = fmt.Errorf("the match is longer than the limit of %d MiB", MaxBytes>>20)
	}
	if err != nil {
		return nil, fmt.Errorf("%s: %w", name, err)
	}
	return strings.NewReader(respelled), nil
}

// Scan returns the next game with no move played, or io.EOF after the last. Any error
// ends the file.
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
