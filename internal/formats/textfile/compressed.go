package textfile

import (
	"bufio"
	"bytes"
	"compress/gzip"
	"errors"
	"fmt"
	"io"
	"path/filepath"
	"strings"
	"unicode/utf8"
)

// archives are the formats, other than gzip, that games are handed out in, by their first bytes.
var archives = map[string]string{
	"PK\x03\x04": "zip", "\x28\xb5\x2f\xfd": "zstd", "BZh91AY": "bzip2", "\xfd7zXZ": "xz", "7z\xbc\xaf": "7z",
}

// decompress undoes gzip. It refuses other archives, and binary books, by name.
func decompress(stored io.Reader, path string) (io.Reader, error) {
	buffered := bufio.NewReaderSize(stored, 1<<16)
	head, err := buffered.Peek(polyglotEntry)
	if err != nil && !errors.Is(err, io.EOF) {
		return nil, err
	}
	if bytes.HasPrefix(head, []byte("\x1f\x8b")) {
		return gzip.NewReader(buffered)
	}
	for magic, format := range archives {
		if bytes.HasPrefix(head, []byte(magic)) {
			return nil, fmt.Errorf("it is a %s file: unpack it first", format)
		}
	}
	if isPolyglot(head, path) {
		return nil, errors.New("it is a Polyglot opening book, which is not text: give the games or lines that it was made from, as PGN")
	}
	return buffered, nil
}

// A Polyglot book has no signature. Each entry is a key of 8 bytes, a move and a weight of
// 2 each, and 4 bytes that are nearly always zero.
const polyglotEntry = 16

func isPolyglot(head []byte, path string) bool {
	zeros := bytes.Count(head, []byte{0})
	return len(head) == polyglotEntry && (zeros < 8 && bytes.HasSuffix(head, make([]byte, 4)) && !utf8.Valid(head) ||
		zeros > 0 && strings.EqualFold(filepath.Ext(path), ".bin"))
}
