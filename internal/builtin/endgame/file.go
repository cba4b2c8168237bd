package endgame

import (
	"bytes"
	"encoding/binary"
	"errors"
	"io"
	"os"

	"github.com/kingmaker/kingmaker/internal/sys/atomicfile"
)

const (
	magic      = "kingmaker-tables"
	version    = 1
	headerSize = len(magic) + 16
)

var errDamaged = errors.New("the file is damaged")

func (t *Tables) header() []byte {
	header := []byte(magic)
	for _, field := range []uint32{version, uint32(t.pieces), uint32(len(t.values)), t.checksum} {
		header = binary.LittleEndian.AppendUint32(header, field)
	}
	return header
}

// Bytes returns the content of the tables' file, which [Cache.Adopt] reads.
func (t *Tables) Bytes() []byte { return append(t.header(), t.values...) }

func (t *Tables) save(path string) error {
	return atomicfile.Write(path, func(w io.Writer) error {
		_, err := io.Copy(w, io.MultiReader(bytes.NewReader(t.header()), bytes.NewReader(t.values)))
		return err
	})
}

func (g *Game) load(path string, pieces int) (*Tables, error) {
	info, err := os.Stat(path)
	if err != nil {
		return nil, err
	}
	if info.Size() != int64(headerSize+g.sizes[pieces]) {
		return nil, errDamaged
	}
	content, err := os.ReadFile(path)
	if err != nil {
		return nil, err
	}
	return g.parse(content, pieces)
}

func (g *Game) parse(content []byte, pieces int) (*Tables, error) {
	if len(content) != headerSize+g.sizes[pieces] {
		return nil, errDamaged
	}
	t := g.newTables(pieces, content[headerSize:])
	if !bytes.HasPrefix(content, t.header()) {
		return nil, errDamaged
	}
	return t, nil
}
