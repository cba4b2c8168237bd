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

var (
	errDamaged   = errors.New("the file is damaged")
	errOtherGame = errors.New("the file holds the tables of other rules")
)

// firstChecksums are those of each game's tables of two and of three pieces, with which all its larger ones
// begin. They tell whose a file is: its header names no game, and several games have files of one size.
var firstChecksums = map[string][2]uint32{
	"checkers":                   {0xf60020ea, 0xdb2a4472},
	"draughts-international":     {0x459dc1c6, 0xf0185e26},
	"draughts-brazilian":         {0xc17f4bcb, 0x1f5f23e5},
	"draughts-russian":           {0xc17f4bcb, 0x6bfde0a9},
	"draughts-pool":              {0xc17f4bcb, 0x6d8a792e},
	"draughts-italian":           {0x77b9e784, 0xfe00cd2b},
	"draughts-optional-captures": {0x67e5dc9b, 0x7cabbbd6},
	"draughts-giveaway":          {0xd5842f7d, 0xe1213d54},
}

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
	if first := min(pieces, fewest+1); g.newTables(first, t.values[:g.sizes[first]]).checksum != firstChecksums[g.folder][first-fewest] {
		return nil, errOtherGame
	}
	return t, nil
}
