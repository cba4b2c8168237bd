package datasets

import (
	"io"
	"maps"
	"slices"

	"github.com/parquet-go/parquet-go"
	"github.com/parquet-go/parquet-go/compress/zstd"

	"github.com/kingmaker/kingmaker/internal/atomicfile"
)

// codec is shared for the sake of its pool of encoders.
var codec = &zstd.Codec{Level: zstd.SpeedFastest}

// Save writes the shard to a file, which is whole or absent.
func (s *Shard) Save(path string) error { return atomicfile.Write(path, s.write) }

// write goes column by column, which is several times faster than by rows.
func (s *Shard) write(out io.Writer) error {
	columns := schema(s.Seats, max(1, len(s.positions)/max(1, len(s.rows))))
	options := []parquet.WriterOption{columns, parquet.Compression(codec), parquet.SkipPageBounds("position")}
	metadata := s.metadata()
	for _, key := range slices.Sorted(maps.Keys(metadata)) {
		options = append(options, parquet.KeyValueMetadata(keyPrefix+key, metadata[key]))
	}
	writer := parquet.NewWriter(out, options...)
	const batch = 1024
	values, cells := make([]parquet.Value, 0, 2*batch), s.cells()
	for c, column := range writer.ColumnWriters() {
		cell := cells[columns.Fields()[c].Name()]
		for g := range s.Games {
			values = cell(values, &s.Games[g])
			if len(values) >= batch || g == len(s.Games)-1 {
				if _, err := column.WriteRowValues(values); err != nil {
					return err
				}
				values = values[:0]
			}
		}
	}
	return writer.Close()
}

// A cellFunc appends one column's values for the rows of a game.
type cellFunc func(values []parquet.Value, game *Game) []parquet.Value

func (s *Shard) cells() map[string]cellFunc {
	byGame := func(value func(*Game) parquet.Value) cellFunc {
		return func(values []parquet.Value, game *Game) []parquet.Value {
			v := value(game)
			for range game.End - game.Start {
				values = append(values, v)
			}
			return values
		}
	}
	byRow := func(value func(i int) parquet.Value) cellFunc {
		return func(values []parquet.Value, game *Game) []parquet.Value {
			for i := game.Start; i < game.End; i++ {
				values = append(values, value(i))
			}
			return values
		}
	}
	var bots []parquet.Value
	for _, name := range s.bots {
		bots = append(bots, parquet.ByteArrayValue([]byte(name)))
	}
	size := len(s.positions) / max(1, len(s.rows))
	cells := map[string]cellFunc{
		"game":      byGame(func(g *Game) parquet.Value { return parquet.Int64Value(g.Number) }),
		"game_hash": byGame(func(g *Game) parquet.Value { return parquet.Int64Value(int64(g.Hash)) }),
		"ply":       byRow(func(i int) parquet.Value { return parquet.Int32Value(s.rows[i].Ply) }),
		"seat":      byRow(func(i int) parquet.Value { return parquet.Int32Value(int32(s.rows[i].Seat)) }),
		"position":  byRow(func(i int) parquet.Value { return parquet.FixedLenByteArrayValue(s.positions[i*size:][:size]) }),
		"move":      byRow(func(i int) parquet.Value { return parquet.Int32Value(int32(s.rows[i].Move)) }),
		"bot":       byRow(func(i int) parquet.Value { return bots[s.rows[i].bot] }),
		"score": byRow(func(i int) parquet.Value {
			if !s.rows[i].Scored() {
				return parquet.NullValue()
			}
			return parquet.FloatValue(s.rows[i].Score).Level(0, 1, 0)
		}),
	}
	for seat := range s.Seats {
		cells[resultColumn(seat)] = byGame(func(g *Game) parquet.Value { return parquet.FloatValue(g.Results[seat]) })
	}
	return cells
}
