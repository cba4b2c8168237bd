// Package textfile reads text as people save it, and gives it back as a stream
// of UTF-8 with "\n" between lines. It takes gzip, byte-order marks, UTF-16 with
// or without one, Windows-1252, and any line ends.
package textfile

import (
	"bufio"
	"bytes"
	"compress/gzip"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"sync/atomic"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/encoding/unicode/utf32"
	"golang.org/x/text/transform"
)

const (
	sniffSize = 1024 // the bytes that decide what a file is
	maxNulls  = 2    // the stray zeros among them that text may have
)

// A File is an open text file. Its errors name it.
type File struct {
	path   string
	stored counter
	text   io.Reader
}

// Open opens the text file at path, which may also be a pipe.
func Open(path string) (*File, error) {
	if info, err := os.Stat(path); err == nil && info.IsDir() {
		return nil, describe(path, errors.New("it is a folder, not a file"))
	}
	file, err := os.Open(path)
	if err != nil {
		return nil, describe(path, err)
	}
	f := &File{path: path, stored: counter{file: file}}
	if f.text, err = NewReader(&f.stored); err != nil {
		_ = file.Close()
		return nil, describe(path, err)
	}
	return f, nil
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

// NewReader is Open for a stream. It refuses one that is not text.
func NewReader(r io.Reader) (io.Reader, error) {
	head, r, err := sniff(r)
	if err == nil && bytes.HasPrefix(head, []byte{0x1f, 0x8b}) {
		if r, err = gzip.NewReader(r); err == nil {
			head, r, err = sniff(r)
		}
	}
	if err != nil {
		return nil, err
	}
	if format := archive(head); format != "" {
		return nil, fmt.Errorf("it is a %s file: unpack it first", format)
	}
	if wide := wideEncoding(head); wide != nil {
		r = wide.NewDecoder().Reader(r)
	} else if bytes.Count(head, []byte{0}) > maxNulls {
		return nil, errors.New("it is not a text file")
	}
	return transform.NewReader(r, new(cleaner)), nil
}

// sniff returns the first bytes of r, and a reader that still gives them.
func sniff(r io.Reader) ([]byte, io.Reader, error) {
	buffered := bufio.NewReaderSize(r, 1<<16)
	head, err := buffered.Peek(sniffSize)
	if err == io.EOF {
		err = nil
	}
	return head, buffered, err
}

// archive names the packed formats, other than gzip, that games are handed out in.
func archive(head []byte) string {
	for magic, name := range map[string]string{
		"PK\x03\x04": "zip", "\x28\xb5\x2f\xfd": "zstd", "BZh91AY": "bzip2", "\xfd7zXZ": "xz", "7z\xbc\xaf": "7z",
	} {
		if bytes.HasPrefix(head, []byte(magic)) {
			return name
		}
	}
	return ""
}

// wideEncoding tells UTF-16 and UTF-32, and is nil for other text. Without a
// mark, UTF-16 shows in the zero bytes of its ASCII characters.
func wideEncoding(head []byte) encoding.Encoding {
	begins := func(mark string) bool { return bytes.HasPrefix(head, []byte(mark)) }
	var ascii [2]int // by the place of the zero
	nulls := 0
	for i := 0; i+1 < len(head); i += 2 {
		switch a, b := head[i], head[i+1]; {
		case a == 0 && b == 0:
			nulls++
		case a == 0 && b >= '\t' && b < 0x7f:
			ascii[0]++
		case b == 0 && a >= '\t' && a < 0x7f:
			ascii[1]++
		}
	}
	switch {
	case begins("\xff\xfe\x00\x00"), begins("\x00\x00\xfe\xff"):
		return utf32.UTF32(utf32.BigEndian, utf32.UseBOM)
	case begins("\xff\xfe"), nulls == 0 && ascii[1] > len(head)/8:
		return unicode.UTF16(unicode.LittleEndian, unicode.UseBOM)
	case begins("\xfe\xff"), nulls == 0 && ascii[0] > len(head)/8:
		return unicode.UTF16(unicode.BigEndian, unicode.UseBOM)
	}
	return nil
}
