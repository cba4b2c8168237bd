// Package textfile reads the text files that people give to a command, gzipped or
// not, as a stream of UTF-8 whose lines end in LF. Nothing is guessed: a file is in the encoding
// that its byte-order mark names, or else the one that the user names, or else UTF-8.
package textfile

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"sync/atomic"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/runes"
	"golang.org/x/text/transform"

	"github.com/kingmaker/kingmaker/internal/formats/lines"
)

// A Decoder opens text files. The zero value reads UTF-8, and reports nothing.
type Decoder struct {
	// Undecodable, unless nil, is called once for each file that has bytes which are
	// not text in its encoding. Those bytes are read as U+FFFD.
	Undecodable func(path string)

	newDecoder func() *encoding.Decoder // nil for UTF-8
}

// SetEncoding chooses an encoding by any name that browsers know it by.
func (d *Decoder) SetEncoding(name string) error {
	named := decoderNamed(name)
	if named == nil {
		return errors.New("it must name an encoding, such as utf-8, windows-1252, windows-1251, koi8-r or utf-16le")
	}
	d.newDecoder = named
	return nil
}

// Open is [Decoder.Open] for UTF-8.
func Open(path string) (*File, error) { return Decoder{}.Open(path) }

// Open opens the text file at path, which may also be a pipe.
func (d Decoder) Open(path string) (*File, error) {
	if info, err := os.Stat(path); err == nil && info.IsDir() {
		return nil, describe(path, errors.New("it is a folder, not a file"))
	}
	file, err := os.Open(path)
	if err != nil {
		return nil, describe(path, err)
	}
	f := &File{path: path, stored: counter{file: file}}
	if f.text, err = d.NewReader(&f.stored, path); err != nil {
		_ = file.Close()
		return nil, describe(path, err)
	}
	return f, nil
}

// NewReader is Open for a stream that stands for the file at path.
func (d Decoder) NewReader(stored io.Reader, path string) (io.Reader, error) {
	stored, err := decompress(stored, path)
	if err != nil {
		return nil, err
	}
	// Zeros and the byte-order marks of joined files are no part of any text.
	report := d.Undecodable
	invisible := runes.Predicate(func(r rune) bool {
		if (r == '\ufffd' || r == 0) && report != nil {
			report(path)
			report = nil
		}
		return r == 0 || r == '\ufeff'
	})
	if d.newDecoder == nil {
		d.newDecoder = unicode.UTF8.NewDecoder
	}
	decoder := unicode.BOMOverride(d.newDecoder())
	return lines.WithLF(transform.NewReader(stored, transform.Chain(decoder, runes.Remove(invisible)))), nil
}

// A File is an open text file. Its errors name it.
type File struct {
	path   string
	stored counter
	text   io.Reader
}

func (f *File) Read(p []byte) (int, error) {
	n, err := f.text.Read(p)
	if err != nil && !errors.Is(err, io.EOF) {
		err = describe(f.path, err)
	}
	return n, err
}

// Close closes the file.
func (f *File) Close() error { return f.stored.file.Close() }

// Offset is how many of the file's stored bytes have been read. It may be called
// during a Read.
func (f *File) Offset() int64 { return f.stored.count.Load() }

type counter struct {
	file  *os.File
	count atomic.Int64
}

func (c *counter) Read(p []byte) (int, error) {
	n, err := c.file.Read(p)
	c.count.Add(int64(n))
	return n, err
}

func describe(path string, err error) error {
	if cause, ok := errors.AsType[*fs.PathError](err); ok {
		err = cause.Err
	}
	if errors.Is(err, io.ErrUnexpectedEOF) {
		return fmt.Errorf("cannot read %s: its compressed data is cut off", path)
	}
	return fmt.Errorf("cannot read %s: %w", path, err)
}
