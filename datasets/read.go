package datasets

import (
	"errors"
	"fmt"
	"io"
	"os"

	"github.com/klauspost/compress/zstd"
	"github.com/parquet-go/parquet-go"

	"github.com/kingmaker/kingmaker/rules"
)

// A File is a shard on disk, as its footer describes it.
type File struct {
	Header
	Path        string
	Rows, Bytes int64
}

// Stat reads the footer of a shard.
func Stat(path string) (File, error) {
	info := File{Path: path}
	err := withFile(path, func(r *reader) (err error) {
		info.Header, err = parseHeader(r.file)
		info.Rows, info.Bytes = r.file.NumRows(), r.file.Size()
		return err
	})
	return info, err
}

// GameLengths gives the number of rows of each game that [Load] would list, at a small part of its cost.
func (f File) GameLengths() ([]int, error) {
	games, err := f.games()
	lengths := make([]int, len(games))
	for i, game := range games {
		lengths[i] = game.End - game.Start
	}
	return lengths, err
}

// games reads only the numbers, hashes and rows of the file's games.
func (f File) games() (games []Game, err error) {
	err = withFile(f.Path, func(r *reader) (err error) {
		if r.file.NumRows() > 0 {
			games, _, _, err = readGames(r)
		}
		return err
	})
	return games, err
}

// Load reads a shard of a game. It verifies the pages' checksums, and that every position is one
// of that game and every move legal in it. A shard that another program has written again may
// lack its metadata and some of its rows, and have the rest in any order.
func Load(path string, game rules.Game) (s *Shard, err error) {
	err = withFile(path, func(r *reader) (err error) {
		s, err = loadFile(r, game)
		return err
	})
	if err != nil {
		return nil, err
	}
	return s, nil
}

func loadFile(r *reader, game rules.Game) (*Shard, error) {
	header, err := parseHeader(r.file)
	bare := errors.Is(err, errNoMetadata)
	if bare {
		header = NewShard(game, All, foreignSource, 0).Header
	} else if err != nil {
		return nil, err
	}
	if header.Game != game.Name() || header.Seats != len(game.Seats()) {
		return nil, fmt.Errorf("it holds games of %s, not of %s", header.Game, game.Name())
	}
	s := &Shard{Header: header}
	if err := s.read(r, len(game.Start().AppendPacked(nil))); err != nil {
		if bare {
			err = fmt.Errorf("another program wrote it, and %w", err)
		}
		return nil, err
	}
	if err := s.verify(game); err != nil {
		return nil, err
	}
	if bare {
		s.Played, s.Keep = int64(len(s.Games)), s.inferKeep()
	}
	if isForeign(r.file) {
		return s, nil
	}
	return s, s.verifyNumbers()
}

func withFile(path string, use func(*reader) error) (err error) {
	handle, err := os.Open(path)
	if err != nil {
		return fmt.Errorf("cannot read the dataset: %w", err)
	}
	defer handle.Close()
	defer func() {
		if recover() != nil { // the library trusts parts of the footer, which has no checksum
			err = errors.New("the shard is damaged")
		}
		if err != nil {
			err = fmt.Errorf("%s: %w", path, err)
		}
	}()
	info, err := handle.Stat()
	if err != nil {
		return err
	}
	magic := make([]byte, 4)
	if _, err := io.ReadFull(handle, magic); err != nil || string(magic) != "PAR1" {
		return errors.New("not a dataset: it is no Parquet file")
	}
	var file *parquet.File
	if err = vetFooter(handle, info.Size()); err == nil {
		file, err = parquet.OpenFile(handle, info.Size(), parquet.SkipPageIndex(true), parquet.SkipBloomFilters(true))
	}
	switch {
	case errors.Is(err, errTable):
		return err
	case err != nil:
		return fmt.Errorf("the shard is cut off or damaged (%w)", err)
	case file.NumRows() < 0 || file.NumRows() > maxRows:
		return fmt.Errorf("the shard has %d rows, and the limit is %d: write it as several files", file.NumRows(), maxRows)
	}
	decoder, err := zstd.NewReader(nil, zstd.WithDecoderConcurrency(1), zstd.WithDecodeAllCapLimit(true), zstd.WithDecoderMaxMemory(maxPageBytes))
	if err != nil {
		return err
	}
	defer decoder.Close()
	return use(&reader{file: file, zstd: decoder})
}

func (s *Shard) read(r *reader, positionSize int) error {
	// A table without positions is no dataset at all, so that is said first.
	if _, err := lookUp(r.file, "position", parquet.FixedLenByteArray); err != nil {
		return err
	}
	for _, field := range schema(s.Seats, positionSize).Fields() {
		if _, err := lookUp(r.file, field.Name(), field.Type().Kind()); err != nil {
			return err
		}
	}
	if r.file.NumRows() == 0 { // whose writer did not know the size of a position
		return nil
	}
	return s.readRows(r, positionSize)
}
