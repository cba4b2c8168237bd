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
	err := withFile(path, func(file *parquet.File, header Header) error {
		info.Header, info.Rows, info.Bytes = header, file.NumRows(), file.Size()
		return nil
	})
	return info, err
}

// Load reads a shard of a game. It verifies the pages' checksums, and that every
// position is one of that game and every move legal in it.
func Load(path string, game rules.Game) (*Shard, error) {
	s := new(Shard)
	err := withFile(path, func(file *parquet.File, header Header) error {
		if header.Game != game.Name() || header.Seats != len(game.Seats()) {
			return fmt.Errorf("it holds games of %s, not of %s", header.Game, game.Name())
		}
		s.Header = header
		if err := s.read(file, len(game.Start().AppendPacked(nil))); err != nil {
			return err
		}
		return s.verify(game)
	})
	if err != nil {
		return nil, err
	}
	return s, nil
}

func withFile(path string, use func(*parquet.File, Header) error) (err error) {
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
	if err != nil {
		return fmt.Errorf("the shard is cut off or damaged (%w)", err)
	}
	header, err := parseHeader(file)
	if err != nil {
		return err
	}
	if file.NumRows() < 0 || file.NumRows() > maxRows {
		return fmt.Errorf("the shard has %d rows, and the limit is %d", file.NumRows(), maxRows)
	}
	return use(file, header)
}

// A columnReader is a column's name, and what to do with its values from a row on.
type columnReader struct {
	name string
	take func(row int, values []parquet.Value)
}

func (s *Shard) read(file *parquet.File, positionSize int) error {
	want, readers := schema(s.Seats, positionSize), s.readers()
	columns := make([]parquet.LeafColumn, len(readers))
	for i, reader := range readers {
		var found bool
		if columns[i], found = file.Schema().Lookup(reader.name); !found || columns[i].MaxRepetitionLevel > 0 {
			return fmt.Errorf("the column %q is missing", reader.name)
		}
		wanted, _ := want.Lookup(reader.name)
		if has, needs := columns[i].Node.Type(), wanted.Node.Type(); has.Kind() != needs.Kind() {
			return fmt.Errorf("the column %q holds %v, not %v", reader.name, has, needs)
		}
	}
	if file.NumRows() == 0 { // whose writer did not know the size of a position
		return nil
	}
	if column, _ := file.Schema().Lookup("position"); column.Node.Type().Length() != positionSize {
		return fmt.Errorf("its positions are not of %d bytes", positionSize)
	}
	if err := vetColumns(file, columns); err != nil {
		return err
	}
	s.rows = make([]Row, file.NumRows())
	s.positions = make([]byte, 0, positionSize*len(s.rows))
	for i, reader := range readers {
		if err := readColumn(file, columns[i].ColumnIndex, reader.take); err != nil {
			return fmt.Errorf("the column %q is damaged (%w)", reader.name, err)
		}
	}
	if len(s.positions) != positionSize*len(s.rows) {
		return errors.New("some of its rows have no position")
	}
	return nil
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
