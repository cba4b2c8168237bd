package datasets

import (
	"cmp"
	"errors"
	"fmt"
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
	columns := schema(0, 1)
	for k, name := range []string{"game", "game_hash", "ply"} {
		if keys[k], err = readIntegers(file, name, kindOf(columns, name)); err != nil {
			return nil, nil, err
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

func readIntegers(file *parquet.File, name string, kind parquet.Kind) ([]int64, error) {
	column, err := lookUp(file, name, kind)
	if err != nil {
		return nil, err
	}
	values, err := readValues(file, column, kind)
	integers := make([]int64, len(values))
	for i, v := range values {
		integers[i] = v.Int64()
	}
	return integers, err
}

// readValues returns a whole column, as the kind that Kingmaker would have written.
func readValues(file *parquet.File, column parquet.LeafColumn, kind parquet.Kind) ([]parquet.Value, error) {
	name := column.Path[0]
	if err := vetColumns(file, []parquet.LeafColumn{column}); err != nil {
		return nil, err
	}
	all := make([]parquet.Value, 0, file.NumRows())
	err := readColumn(file, column.ColumnIndex, func(_ int, values []parquet.Value) {
		for _, v := range values {
			all = append(all, v.Clone())
		}
	})
	if err != nil {
		return nil, fmt.Errorf("the column %q is damaged (%w)", name, err)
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

func (s *Shard) readForeign(file *parquet.File, readers []columnReader, columns []parquet.LeafColumn, positionSize int) (err error) {
	var order []int
	if s.Games, order, err = sortRows(file); err != nil {
		return err
	}
	s.rows = make([]Row, len(order))
	want, sorted := schema(s.Seats, positionSize), make([]parquet.Value, len(order))
	for i, reader := range readers {
		if reader.name == "game" {
			continue
		}
		values, err := readValues(file, columns[i], kindOf(want, reader.name))
		if err != nil {
			return err
		}
		for to, from := range order {
			sorted[to] = values[from]
		}
		if err := s.checkColumn(reader.name, sorted, positionSize); err != nil {
			return err
		}
		reader.take(0, sorted)
	}
	return nil
}

// checkColumn makes the checks that a shard of our own passes by the way it is written.
func (s *Shard) checkColumn(name string, values []parquet.Value, positionSize int) error {
	for _, game := range s.Games {
		for _, v := range values[game.Start:game.End] {
			switch {
			case name == "position" && len(v.ByteArray()) != positionSize:
				return fmt.Errorf("its positions are not of %d bytes, as those of %s are", positionSize, s.Game)
			case name == "seat" && v.Uint32() >= uint32(s.Seats):
				return fmt.Errorf("game %d has a move by seat %d, and %s has %d seats", game.Number, v.Int32(), s.Game, s.Seats)
			case strings.HasPrefix(name, "result_") && v.Uint32() != values[game.Start].Uint32():
				return fmt.Errorf("the rows of game %d differ in %s", game.Number, name)
			}
		}
	}
	return nil
}
