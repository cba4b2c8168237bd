package datasets

import (
	"fmt"
	"io"
	"maps"
	"slices"

	"github.com/parquet-go/parquet-go"
	"github.com/parquet-go/parquet-go/compress/zstd"

	"github.com/kingmaker/kingmaker/internal/sys/atomicfile"
)

// codec is shared for the sake of its pool of encoders.
var codec = &zstd.Codec{Level: zstd.SpeedFastest}

// Save writes the shard to a file, which is whole or absent. It refuses one that
// [Load] would, such as one of more than 16 times [ShardRows].
func (s *Shard) Save(path string) error {
	if err := s.checkLimits(); err != nil {
		return fmt.Errorf("cannot write %s: %w", path, err)
	}
	return atomicfile.Write(path, s.write)
}

func (s *Shard) checkLimits() error {
	const positionBytes = maxColumnBytes - 1<<20 // the rest is for the headers of pages
	switch {
	case s.Len() > maxRows:
		return fmt.Errorf("it has %d rows, and a shard has at most %d", s.Len(), maxRows)
	case len(s.positions) > positionBytes:
		return fmt.Errorf("its positions take %d MB, and those of a shard at most %d", len(s.positions)>>20, positionBytes>>20)
	case s.First < 0 || s.First > maxGames-s.Played:
		return fmt.Errorf("it has %d games from game %d on, and games are numbered from 0 to %d", s.Played, s.First, int64(maxGames-1))
	}
	_, err := ParseKeep(string(s.Keep))
	return err
}

// write goes column by column, which is several times faster than by rows.
func (s *Shard) write(out io.Writer) error {
	columns := schema(s.Seats, max(1, len(s.positions)/max(1, len(s.rows))))
	options := []parquet.WriterOption{columns, parquet.Compression(codec)}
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
			game, before := &s.Games[g], len(values)
			values = slices.Grow(values, game.End-game.Start)[:before+game.End-game.Start]
			cell(values[before:], game)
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

// A cellFunc sets one column's values for the rows of a game.
type cellFunc func(values []parquet.Value, game *Game)

// cells has a loop of its own for each column, since a call for each value would
// cost as much as all the encoding.
func (s *Shard) cells() map[string]cellFunc {
	var bots []parquet.Value
	for _, name := range s.bots {
		bots = append(bots, parquet.ByteArrayValue([]byte(name)))
	}
	size := len(s.positions) / max(1, len(s.rows))
	cells := map[string]cellFunc{
		"game":      func(values []parquet.Value, g *Game) { fill(values, parquet.Int64Value(g.Number)) },
		"game_hash": func(values []parquet.Value, g *Game) { fill(values, parquet.Int64Value(int64(g.Hash))) },
		"ply": func(values []parquet.Value, g *Game) {
			for i := range values {
				values[i] = parquet.Int32Value(s.rows[g.Start+i].Ply)
			}
		},
		"seat": func(values []parquet.Value, g *Game) {
			for i := range values {
				values[i] = parquet.Int32Value(int32(s.rows[g.Start+i].Seat))
			}
		},
		"position": func(values []parquet.Value, g *Game) {
			for i := range values {
				values[i] = parquet.FixedLenByteArrayValue(s.positions[(g.Start+i)*size:][:size])
			}
		},
		"move": func(values []parquet.Value, g *Game) {
			for i := range values {
				values[i] = parquet.Int32Value(int32(s.rows[g.Start+i].Move))
			}
		},
		"bot": func(values []parquet.Value, g *Game) {
			for i := range values {
				values[i] = bots[s.rows[g.Start+i].bot]
			}
		},
		"score": func(values []parquet.Value, g *Game) {
			clear(values) // to null
			for i := range values {
				if row := &s.rows[g.Start+i]; row.Scored() {
					values[i] = parquet.FloatValue(row.Score).Level(0, 1, 0)
				}
			}
		},
	}
	for seat := range s.Seats {
		cells[resultColumn(seat)] = func(values []parquet.Value, g *Game) { fill(values, parquet.FloatValue(g.Results[seat])) }
	}
	return cells
}

func fill(values []parquet.Value, value parquet.Value) {
	values[0] = value
	for done := 1; done < len(values); done *= 2 {
		copy(values[done:], values[:done])
	}
}
