package textfile

import (
	"bufio"
	"bytes"
	"compress/gzip"
	"errors"
	"fmt"
	"io"
)

// archives are the formats, other than gzip, that games are handed out in, by their first bytes.
var archives = map[string]string{
	"PK\x03\x04": "zip", "\x28\xb5\x2f\xfd": "zstd", "BZh91AY": "bzip2", "\xfd7zXZ": "xz", "7z\xbc\xaf": "7z",
}

// decompress undoes gzip, and refuses other archives by name.
func decompress(stored io.Reader) (io.Reader, error) {
	buffered := bufio.NewReaderSize(stored, 1<<16)
	head, err := buffered.Peek(8)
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
	return buffered, nil
}
