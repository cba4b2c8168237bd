package datasets

import (
	"errors"
	"fmt"
	"io"
	"math"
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
		if withHashes || isForeign(file) {
			games, _, err = sortRows(file)
			return err
		}
		column, err := lookUp(file, "game", parquet.Int64)
		if err != nil {
			return err
		}
		s := new(Shard)
		err = s.readColumns(file, s.readers()[:1], []parquet.LeafColumn{column})
		games = s.Games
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

// A columnReader is a column's name, and what to do with its values from a row on.
type columnReader struct {
	name string
	take func(row int, values []parquet.Value)
}

func (s *Shard) read(file *parquet.File, positionSize int) (err error) {
	want, readers := schema(s.Seats, positionSize), s.readers()
	columns := make([]parquet.LeafColumn, len(readers))
	for i, reader := range readers {
		if columns[i], err = lookUp(file, reader.name, kindOf(want, reader.name)); err != nil {
			return err
		}
	}
	if file.NumRows() == 0 { // whose writer did not know the size of a position
		return nil
	}
	if isForeign(file) {
		return s.readForeign(file, readers, columns, positionSize)
	}
	if column, _ := file.Schema().Lookup("position"); column.Node.Type().Length() != positionSize {
		return fmt.Errorf("its positions are not of %d bytes", positionSize)
	}
	s.rows = make([]Row, file.NumRows())
	s.positions = make([]byte, 0, positionSize*len(s.rows))
	if err := s.readColumns(file, readers, columns); err != nil {
		return err
	}
	if len(s.positions) != positionSize*len(s.rows) {
		return errors.New("some of its rows have no position")
	}
	return nil
}

func (s *Shard) readColumns(file *parquet.File, readers []columnReader, columns []parquet.LeafColumn) error {
	if err := vetColumns(file, columns); err != nil {
		return err
	}
	for i, reader := range readers {
		if err := readColumn(file, columns[i].ColumnIndex, reader.take); err != nil {
			return fmt.Errorf("the column %q is damaged (%w)", reader.name, err)
		}
	}
	return nil
}

func kindOf(schema *parquet.Schema, name string) parquet.Kind {
	column, _ := schema.Lookup(name)
	return column.Node.Type().Kind()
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

// readers begins with the game column, which divides the rows for the others.
func (s *Shard) readers() []columnReader {
	byRow := func(name string, set func(*Row, parquet.Value)) columnReader {
		return columnReader{name, func(row int, values []parquet.Value) {
			for i, v := range values {
				set(&s.rows[row+i], v)
			}
		}}
	}
	byGame := func(name string, set func(*Game, parquet.Value)) columnReader {
		next := 0
		return columnReader{name, func(row int, values []parquet.Value) {
			for ; next < len(s.Games) && s.Games[next].Start < row+len(values); next++ {
				set(&s.Games[next], values[s.Games[next].Start-row])
			}
		}}
	}
	bots := map[string]uint32{}
	readers := []columnReader{
		{"game", func(row int, values []parquet.Value) {
			for i, v := range values {
				if len(s.Games) == 0 || s.Games[len(s.Games)-1].Number != v.Int64() {
					s.Games = append(s.Games, Game{Number: v.Int64(), Start: row + i})
				}
				s.Games[len(s.Games)-1].End = row + i + 1
			}
		}},
		{"position", func(_ int, values []parquet.Value) {
			for _, v := range values {
				s.positions = append(s.positions, v.ByteArray()...)
			}
		}},
		byGame("game_hash", func(g *Game, v parquet.Value) { g.Hash = v.Uint64() }),
		byRow("ply", func(r *Row, v parquet.Value) { r.Ply = v.Int32() }),
		byRow("seat", func(r *Row, v parquet.Value) { r.Seat = uint8(v.Int32()) }),
		byRow("move", func(r *Row, v parquet.Value) { r.Move = rules.Move(v.Uint32()) }),
		byRow("score", func(r *Row, v parquet.Value) {
			if r.Score = v.Float(); v.IsNull() {
				r.Score = float32(math.NaN())
			}
		}),
		byRow("bot", func(r *Row, v parquet.Value) {
			var known bool
			if r.bot, known = bots[string(v.ByteArray())]; !known {
				r.bot, s.bots = uint32(len(s.bots)), append(s.bots, string(v.ByteArray()))
				bots[s.bots[r.bot]] = r.bot
			}
		}),
	}
	for seat := range s.Seats {
		readers = append(readers, byGame(resultColumn(seat), func(g *Game, v parquet.Value) { g.Results[seat] = v.Float() }))
	}
	return readers
}

func readColumn(file *parquet.File, column int, take func(row int, values []parquet.Value)) error {
	row, values := 0, make([]parquet.Value, 1024)
	for _, group := range file.RowGroups() {
		reader := parquet.NewColumnChunkValueReader(group.ColumnChunks()[column])
		var err error
		for err == nil {
			var n int
			n, err = reader.ReadValues(values)
			take(row, values[:n])
			row += n
		}
		if closeErr := reader.Close(); errors.Is(err, io.EOF) {
			err = closeErr
		}
		if err != nil {
			return err
		}
	}
	if int64(row) != file.NumRows() {
		return fmt.Errorf("it has %d of %d rows", row, file.NumRows())
	}
	return nil
}
