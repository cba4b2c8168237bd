package export

import (
	"context"
	"io"
	"slices"

	"github.com/parquet-go/parquet-go"
)

// Parquet writes the same table as CSV, with lists as lists.
func (d Dataset) Parquet(ctx context.Context, w io.Writer) (Totals, error) {
	t, err := d.newTable()
	if err != nil {
		return Totals{}, err
	}
	// Every column buffers a page and a row group, and some games have a thousand columns.
	out := parquet.NewWriter(w, tableSchema(t.columns()), parquet.Compression(&parquet.Zstd),
		parquet.PageBufferSize(64<<10), parquet.MaxRowsPerRowGroup(1<<17),
		parquet.KeyValueMetadata("game", d.Game.Rules.Name()),
		parquet.KeyValueMetadata("encoding", d.Encoder.Shape().Name),
		parquet.KeyValueMetadata("inputs", string(d.Kind)))
	rows, filled := make([]parquet.Row, 64), 0
	totals, err := t.each(ctx, func(s *sample) (err error) {
		rows[filled] = appendRow(rows[filled][:0], s)
		filled = (filled + 1) % len(rows)
		if filled == 0 {
			_, err = out.WriteRows(rows)
		}
		return err
	})
	if err == nil {
		_, err = out.WriteRows(rows[:filled])
	}
	if err != nil {
		return totals, err
	}
	return totals, out.Close()
}

func tableSchema(columns []string) *parquet.Schema {
	whole, float := parquet.Int(32), parquet.Leaf(parquet.FloatType)
	group := parquet.Group{
		"game": parquet.Int(64), "game_hash": parquet.Uint(64), "ply": whole, "seat": whole, "position": parquet.String(), "move": parquet.String(),
		"legal": parquet.List(parquet.List(whole)), "target": parquet.List(whole), "target_index": whole,
		"score": parquet.Optional(float), "phase": whole,
	}
	for _, name := range columns[len(group):] {
		group[name] = float
	}
	fields := group.Fields()
	slices.SortFunc(fields, func(a, b parquet.Field) int { return slices.Index(columns, a.Name()) - slices.Index(columns, b.Name()) })
	return parquet.NewSchema("samples", orderedGroup{group, fields})
}

// An orderedGroup keeps its columns' order, where a Group would put x10 before x2.
type orderedGroup struct {
	parquet.Group
	fields []parquet.Field
}

func (g orderedGroup) Fields() []parquet.Field { return g.fields }

func appendRow(row parquet.Row, s *sample) parquet.Row {
	column := 0
	add := func(v parquet.Value, definition int) {
		row, column = append(row, v.Level(0, definition, column)), column+1
	}
	add(parquet.Int64Value(s.game.Number), 0)
	add(parquet.Int64Value(int64(s.game.Hash)), 0)
	add(parquet.Int32Value(s.Ply), 0)
	add(parquet.Int32Value(int32(s.Seat)), 0)
	add(parquet.ByteArrayValue([]byte(s.position)), 0)
	add(parquet.ByteArrayValue([]byte(s.move)), 0)
	for i, outputs := range s.legal {
		row = appendList(row, outputs, min(i, 1), 2, column)
	}
	row = appendList(row, s.legal[s.target], 0, 1, column+1)
	column += 2
	add(parquet.Int32Value(int32(s.target)), 0)
	if s.Scored() {
		add(parquet.FloatValue(s.Score), 1)
	} else {
		add(parquet.NullValue(), 0)
	}
	add(parquet.Int32Value(int32(s.phase)), 0)
	for _, number := range s.numbers {
		add(parquet.FloatValue(number), 0)
	}
	return row
}

// appendList appends an innermost list, nested depth deep. repetition is the level
// of its first value.
func appendList(row parquet.Row, list []int32, repetition, depth, column int) parquet.Row {
	if len(list) == 0 {
		return append(row, parquet.NullValue().Level(repetition, depth-1, column))
	}
	for _, value := range list {
		row, repetition = append(row, parquet.Int32Value(value).Level(repetition, depth, column)), depth
	}
	return row
}
