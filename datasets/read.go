package datasets

import (
	"errors"
	"fmt"
	"io"
	"os"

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
	err := withFile(path, func(file *parquet.File) (err error) {
		info.Header, err = parseHeader(file)
		info.Rows, info.Bytes = file.NumRows(), file.Size()
		return err
	})
	return info, err
}

// GameLengths gives the number of rows of each game that [Load] would list, at a small part of its cost.
func (f File) GameLengths() ([]int, error) {
	games, err := f.games(false)
	lengths := make([]int, len(games))
	for i, game := range games {
		lengths[i] = game.End - game.Start
	}
	return lengths, err
}

// games reads only the numbers and rows of the file's games, and if asked their hashes.
func (f File) games(withHashes bool) (games []Game, err error) {
	err = withFile(f.Path, func(file *parquet.File) (err error) {
		if file.NumRows() == 0 {
			return nil
		}
		if !withHashes && !isForeign(file) {
			s := new(Shard)
			err = decodeColumns(file, []columnDecoder{s.gameDecoder()})
			games = s.Games
			if !errors.Is(err, errOtherEncoding) {
				return err
			}
		}
		games, _, err = sortRows(file)
		return err
	})
	return games, err
}

// Load reads a shard of a game. It verifies the pages' checksums, and that every position is one
// of that game and every move legal in it. A shard that another program has written again may
// lack its metadata and some of its rows, and have the rest in any order.
func Load(path string, game rules.Game) (s *Shard, err error) {
	err = withFile(path, func(file *parquet.File) (err error) {
		s, err = loadFile(file, game)
		return err
	})
	if err != nil {
		return nil, err
	}
	return s, nil
}

func loadFile(file *parquet.File, game rules.Game) (*Shard, error) {
	header, err := parseHeader(file)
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
	if err := s.read(file, len(game.Start().AppendPacked(nil))); err != nil {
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
	if isForeign(file) {
		return s, nil
	}
	return s, s.verifyNumbers()
}

func withFile(path string, use func(*parquet.File) error) (err error) {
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
	return use(file)
}

func (s *Shard) read(file *parquet.File, positionSize int) error {
	// A table without positions is no dataset at all, so that is said first.
	if _, err := lookUp(file, "position", parquet.FixedLenByteArray); err != nil {
		return err
	}
	for _, field := range schema(s.Seats, positionSize).Fields() {
		if _, err := lookUp(file, field.Name(), field.Type().Kind()); err != nil {
			return err
		}
	}
	if file.NumRows() == 0 { // whose writer did not know the size of a position
		return nil
	}
	if isForeign(file) {
		return s.readForeign(file, positionSize)
	}
	if column, _ := file.Schema().Lookup("position"); column.Node.Type().Length() != positionSize {
		return fmt.Errorf("its positions are not of %d bytes", positionSize)
	}
	s.rows = make([]Row, file.NumRows())
	s.positions = make([]byte, 0, positionSize*len(s.rows))
	if err := decodeColumns(file, s.decoders(positionSize)); !errors.Is(err, errOtherEncoding) {
		return err
	}
	*s = Shard{Header: s.Header}
	return s.readForeign(file, positionSize)
}

// widerKind is what other programs may make of a column of each kind.
var widerKind = map[parquet.Kind]parquet.Kind{parquet.Int32: parquet.Int64, parquet.Float: parquet.Double, parquet.FixedLenByteArray: parquet.ByteArray}

func lookUp(file *parquet.File, name string, kind parquet.Kind) (parquet.LeafColumn, error) {
	column, found := file.Schema().Lookup(name)
	if !found || column.MaxRepetitionLevel > 0 {
		return column, fmt.Errorf("the column %q is missing", name)
	}
	has := column.Node.Type()
	if wider, widens := widerKind[kind]; has.Kind() != kind && (!widens || has.Kind() != wider || !isForeign(file)) {
		return column, fmt.Errorf("the column %q holds %v, not %v", name, has, kind)
	}
	return column, nil
}
