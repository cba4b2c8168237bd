package datasets

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"math"
	"slices"
	"strings"

	"github.com/parquet-go/parquet-go"

	"github.com/kingmaker/kingmaker/rules"
)

// A foreign shard is one that another program, such as pandas or DuckDB, has written again. It
// may have lost its metadata, and its rows may be any of the original's, in any order.

// foreignSource is the Source of a shard without metadata.
const foreignSource = "a dataset that another program wrote"

var (
	errNoMetadata = errors.New("not a Kingmaker dataset: another program wrote this Parquet file; if it has a dataset's columns, name its game with --game")
	errTable      = errors.New("not a dataset, but a table that train export wrote for other programs: give the dataset that it was made from")
)

func isForeign(file *parquet.File) bool {
	_, versioned := file.Lookup(keyPrefix + "version")
	return !versioned || !strings.Contains(file.Metadata().CreatedBy, "parquet-go")
}

// statForeign describes a shard without metadata by its rows.
func statForeign(path string, game rules.Game) (File, error) {
	info := File{Path: path}
	err := withFile(path, func(file *parquet.File) error {
		s, err := loadFile(file, game)
		if err == nil {
			info.Header, info.Rows, info.Bytes = s.Header, file.NumRows(), file.Size()
		}
		return err
	})
	return info, err
}

// inferKeep is Winners if no row is another's, since a value network must not be fitted to those alone.
func (s *Shard) inferKeep() Keep {
	for _, game := range s.Games {
		for _, row := range s.rows[game.Start:game.End] {
			if !Winners.Keeps(game.Results[:s.Seats], int(row.Seat)) {
				return All
			}
		}
	}
	return Winners
}

// sortRows finds a foreign file's games, and the order of its rows by game and ply.
func sortRows(file *parquet.File) (games []Game, order []int, err error) {
	var keys [3][]int64
	kinds := [...]parquet.Kind{parquet.Int64, parquet.Int64, parquet.Int32}
	for k, name := range []string{"game", "game_hash", "ply"} {
		values, err := readValues(file, name, kinds[k])
		if err != nil {
			return nil, nil, err
		}
		keys[k] = make([]int64, len(values))
		for i, v := range values {
			keys[k][i] = v.Int64()
		}
	}
	numbers, hashes, plies := keys[0], keys[1], keys[2]
	order = make([]int, len(numbers))
	for i := range order {
		order[i] = i
	}
	slices.SortFunc(order, func(a, b int) int {
		return cmp.Or(cmp.Compare(numbers[a], numbers[b]), cmp.Compare(hashes[a], hashes[b]), cmp.Compare(plies[a], plies[b]), a-b)
	})
	for i, row := range order {
		if i == 0 || numbers[row] != numbers[order[i-1]] || hashes[row] != hashes[order[i-1]] {
			games = append(games, Game{Number: numbers[row], Hash: uint64(hashes[row]), Start: i})
		}
		games[len(games)-1].End = i + 1
	}
	return games, order, nil
}

// readColumn has the library decode a whole column, once it is vetted.
func readColumn(file *parquet.File, column parquet.LeafColumn) ([]parquet.Value, error) {
	v, err := newVetter(file)
	if err != nil {
		return nil, err
	}
	defer v.close()
	if err := v.column(column, func(int, page) error { return nil }); err != nil {
		return nil, err
	}
	all, values := make([]parquet.Value, 0, file.NumRows()), make([]parquet.Value, 1024)
	for _, group := range file.RowGroups() {
		reader := parquet.NewColumnChunkValueReader(group.ColumnChunks()[column.ColumnIndex])
		for err == nil {
			var n int
			n, err = reader.ReadValues(values)
			for _, value := range values[:n] {
				all = append(all, value.Clone())
			}
		}
		if closeErr := reader.Close(); errors.Is(err, io.EOF) {
			err = closeErr
		}
		if err != nil {
			return nil, fmt.Errorf("the column %q is damaged (%w)", column.Path[0], err)
		}
	}
	if int64(len(all)) != file.NumRows() {
		return nil, fmt.Errorf("the column %q has %d of %d rows", column.Path[0], len(all), file.NumRows())
	}
	return all, nil
}

// readValues returns a whole column, as the kind that Kingmaker would have written.
func readValues(file *parquet.File, name string, kind parquet.Kind) ([]parquet.Value, error) {
	column, err := lookUp(file, name, kind)
	if err != nil {
		return nil, err
	}
	all, err := readColumn(file, column)
	if err != nil {
		return nil, err
	}
	for i, v := range all {
		switch {
		case v.IsNull() && name != "score":
			return nil, fmt.Errorf("the column %q is empty in row %d", name, i)
		case v.Kind() == parquet.Double:
			all[i] = parquet.FloatValue(float32(v.Double()))
		case v.Kind() == parquet.Int64 && kind == parquet.Int32 && (v.Int64() < 0 || v.Int64() > math.MaxUint32):
			return nil, fmt.Errorf("the column %q has %d in row %d, which is out of range", name, v.Int64(), i)
		}
	}
	return all, nil
}

func (s *Shard) readForeign(file *parquet.File, positionSize int) (err error) {
	var order []int
	if s.Games, order, err = sortRows(file); err != nil {
		return err
	}
	s.rows = make([]Row, len(order))
	setters := s.setters(positionSize)
	for _, field := range schema(s.Seats, positionSize).Fields() {
		set := setters[field.Name()]
		if set == nil { // sortRows has read it
			continue
		}
		values, err := readValues(file, field.Name(), field.Type().Kind())
		if err != nil {
			return err
		}
		for g := range s.Games {
			for row := s.Games[g].Start; row < s.Games[g].End; row++ {
				if err := set(&s.Games[g], row, values[order[row]]); err != nil {
					return err
				}
			}
		}
	}
	return nil
}

// A setter stores a column's value in a row, and makes the checks that a shard of our own passes
// by the way it is written. It is called for the rows in order.
type setter func(g *Game, row int, v parquet.Value) error

func (s *Shard) setters(positionSize int) map[string]setter {
	unchecked := func(set func(*Row, parquet.Value)) setter {
		return func(_ *Game, row int, v parquet.Value) error { set(&s.rows[row], v); return nil }
	}
	bots := map[string]uint32{}
	setters := map[string]setter{
		"ply":  unchecked(func(r *Row, v parquet.Value) { r.Ply = v.Int32() }),
		"move": unchecked(func(r *Row, v parquet.Value) { r.Move = rules.Move(v.Uint32()) }),
		"score": unchecked(func(r *Row, v parquet.Value) {
			r.Score = v.Float()
			if v.IsNull() {
				r.Score = float32(math.NaN())
			}
		}),
		"bot": unchecked(func(r *Row, v parquet.Value) {
			index, known := bots[string(v.ByteArray())]
			if !known {
				index = uint32(len(s.bots))
				s.bots = append(s.bots, string(v.ByteArray()))
				bots[s.bots[index]] = index
			}
			r.bot = index
		}),
		"position": func(_ *Game, _ int, v parquet.Value) error {
			if len(v.ByteArray()) != positionSize {
				return fmt.Errorf("its positions are not of %d bytes, as those of %s are", positionSize, s.Game)
			}
			s.positions = append(s.positions, v.ByteArray()...)
			return nil
		},
		"seat": func(g *Game, row int, v parquet.Value) error {
			if v.Uint32() >= uint32(s.Seats) {
				return fmt.Errorf("game %d has a move by seat %d, and %s has %d seats", g.Number, v.Int32(), s.Game, s.Seats)
			}
			s.rows[row].Seat = uint8(v.Uint32())
			return nil
		},
	}
	for seat := range s.Seats {
		setters[resultColumn(seat)] = func(g *Game, row int, v parquet.Value) error {
			if row > g.Start && v.Uint32() != math.Float32bits(g.Results[seat]) {
				return fmt.Errorf("the rows of game %d differ in %s", g.Number, resultColumn(seat))
			}
			g.Results[seat] = v.Float()
			return nil
		}
	}
	return setters
}
