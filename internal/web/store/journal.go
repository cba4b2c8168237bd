package store

import (
	"bytes"
	"fmt"
	"hash/crc32"
	"io/fs"
	"os"
	"path/filepath"

	"github.com/kingmaker/kingmaker/internal/sys/atomicfile"
)

// A journal is a header and then a line for each write: the CRC-32 of the rest in
// eight hex digits, the key and the document, with a space after the first two.
// Documents are whole, so a damaged line harms no other.
const (
	journalName   = "journal-%09d.log"
	headerPrefix  = "kingmaker journal "
	journalHeader = headerPrefix + "1\n"
)

// A journal appends to numbered files. It never goes back to one that it has left,
// so nothing is ever written after a torn line.
type journal struct {
	dir    string
	number int
	file   *os.File // nil until the next append
	size   int64
	buf    []byte
}

func journalNumber(name string) (number int, is bool) {
	_, err := fmt.Sscanf(name, journalName, &number)
	return number, err == nil && name == fmt.Sprintf(journalName, number)
}

// replay reads the journals among a folder's entries, which are sorted.
func (j *journal) replay(entries []fs.DirEntry, apply func(*write), warn func(error)) error {
	for _, entry := range entries {
		number, is := journalNumber(entry.Name())
		if !is {
			continue
		}
		j.number = number
		path := filepath.Join(j.dir, entry.Name())
		content, err := os.ReadFile(path)
		if err != nil {
			return err
		}
		// A copy may have changed the line ends. A damaged header is one more damaged line.
		content = bytes.ReplaceAll(content, []byte("\r\n"), []byte("\n"))
		var version int
		if _, err := fmt.Fscanf(bytes.NewReader(content), headerPrefix+"%d", &version); err == nil && version > 1 {
			return fmt.Errorf("%s has format version %d, and this Kingmaker reads 1: use a newer version", path, version)
		}
		if damaged := readLines(bytes.TrimPrefix(content, []byte(journalHeader)), apply); damaged > 0 {
			warn(fmt.Errorf("%s: passed over %d damaged lines", path, damaged))
		}
	}
	return nil
}

// readLines counts the damaged lines, but not a torn last one, which nobody was told of.
func readLines(content []byte, apply func(*write)) (damaged int) {
	for line := range bytes.Lines(content) {
		line, whole := bytes.CutSuffix(line, []byte("\n"))
		sum, rest, _ := bytes.Cut(line, []byte(" "))
		key, document, _ := bytes.Cut(rest, []byte(" "))
		if string(sum) == fmt.Sprintf("%08x", crc32.ChecksumIEEE(rest)) && validKey.Match(key) {
			apply(&write{key: string(key), document: bytes.Clone(document)})
		} else if whole {
			damaged++
		}
	}
	return damaged
}

func appendLine(buf []byte, w *write) []byte {
	sum := crc32.Update(crc32.ChecksumIEEE([]byte(w.key+" ")), crc32.IEEETable, w.document)
	return append(append(fmt.Appendf(buf, "%08x %s ", sum, w.key), w.document...), '\n')
}

// append writes and syncs a batch.
func (j *journal) append(batch []*write) (err error) {
	if j.file == nil {
		if err := j.begin(); err != nil {
			return err
		}
	}
	j.buf = j.buf[:0]
	for _, w := range batch {
		j.buf = appendLine(j.buf, w)
	}
	if _, err = j.file.WriteAt(j.buf, j.size); err == nil {
		err = j.file.Sync()
	}
	if err != nil {
		_ = j.file.Truncate(j.size) // at worst, a refused write comes back after a crash
		j.seal()
		return err
	}
	j.size += int64(len(j.buf))
	return nil
}

func (j *journal) begin() (err error) {
	j.number++
	path := filepath.Join(j.dir, fmt.Sprintf(journalName, j.number))
	if err := atomicfile.WriteSecret(path, []byte(journalHeader)); err != nil {
		return err
	}
	if j.file, err = os.OpenFile(path, os.O_WRONLY, 0); err == nil {
		j.size = int64(len(journalHeader))
	}
	return err
}

// seal leaves the present file, and returns its number.
func (j *journal) seal() int {
	if j.file != nil {
		_ = j.file.Close() // all of it has been synced
	}
	j.file, j.size = nil, 0
	return j.number
}

// removeJournals deletes those up to a number. The oldest goes first, since without
// its successors it would bring old documents back.
func removeJournals(dir string, last int) error {
	entries, err := os.ReadDir(dir)
	for _, entry := range entries {
		if number, is := journalNumber(entry.Name()); is && number <= last && err == nil {
			err = os.Remove(filepath.Join(dir, entry.Name()))
		}
	}
	return err
}
