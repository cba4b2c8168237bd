package datasets

import (
	"errors"
	"fmt"
	"math"
	"slices"

	"github.com/parquet-go/parquet-go"
	"github.com/parquet-go/parquet-go/encoding"
	"github.com/parquet-go/parquet-go/encoding/rle"
	"github.com/parquet-go/parquet-go/format"
)

// The library's encodings decode each page as it is vetted. Its own readers would unpack the page
// a second time, and box every value.

var errShortPage = errors.New("a page does not hold the values that it claims")

// A decoder overwrites values with those of a page.
type decoder[T any] func(values []T, has parquet.Type, e encoding.Encoding, data []byte) ([]T, error)

// readColumn returns a whole column. An empty cell gives *null, and without one is an error.
func readColumn[T any](r *reader, name string, kind parquet.Kind, decode decoder[T], null *T) ([]T, error) {
	column, err := lookUp(r.file, name, kind)
	if err != nil {
		return nil, err
	}
	all := make([]T, 0, r.file.NumRows())
	var dictionary, values []T
	err = r.pages(column, func(p page) (err error) {
		switch has := column.Node.Type(); {
		case p.dictionary:
			dictionary, err = decode(dictionary, has, &parquet.Plain, p.data)
			return err
		case p.encoding == format.RLEDictionary || p.encoding == oldDictionary:
			r.int32s, err = parquet.RLEDictionary.DecodeInt32(r.int32s, p.data)
			values = appendEntries(values[:0], dictionary, r.int32s)
		default:
			values, err = decode(values, has, parquet.LookupEncoding(p.encoding), p.data)
		}
		switch {
		case err != nil:
		case column.MaxDefinitionLevel > 0:
			all, err = appendOptional(all, values, p, null)
		case len(values) < p.count:
			err = errShortPage
		default:
			all = append(all, values[:p.count]...)
		}
		return err
	})
	return all, err
}

// appendEntries stops at an index that the dictionary lacks, which may be mere padding.
func appendEntries[T any](values, dictionary []T, indexes []int32) []T {
	for _, index := range indexes {
		if index < 0 || int(index) >= len(dictionary) {
			break
		}
		values = append(values, dictionary[index])
	}
	return values
}

// appendOptional gives each row with a level of 1 the next of the values.
func appendOptional[T any](all, values []T, p page, null *T) ([]T, error) {
	levels, err := (&rle.Encoding{BitWidth: 1}).DecodeLevels(nil, p.levels)
	if err != nil || len(levels) < p.count {
		return nil, errShortPage
	}
	for _, level := range levels[:p.count] {
		switch {
		case level == 0 && null == nil:
			return nil, unfit{fmt.Errorf("is empty in row %d", len(all))}
		case level == 0:
			all = append(all, *null)
		case len(values) == 0:
			return nil, errShortPage
		default:
			all, values = append(all, values[0]), values[1:]
		}
	}
	return all, nil
}

func (r *reader) integers(values []int64, has parquet.Type, e encoding.Encoding, data []byte) (_ []int64, err error) {
	if has.Kind() == parquet.Int64 {
		return e.DecodeInt64(values, data)
	}
	r.int32s, err = e.DecodeInt32(r.int32s, data)
	values = slices.Grow(values[:0], len(r.int32s))
	for _, value := range r.int32s {
		values = append(values, int64(uint32(value)))
	}
	return values, err
}

// narrow reads a column of 32 bits, which another program may have widened.
func (r *reader) narrow(name string) ([]int64, error) {
	values, err := readColumn(r, name, parquet.Int32, r.integers, nil)
	if row := slices.IndexFunc(values, func(v int64) bool { return uint64(v) > math.MaxUint32 }); row >= 0 {
		return nil, fmt.Errorf("the column %q has %d in row %d, which is out of range", name, values[row], row)
	}
	return values, err
}

func floats(values []float32, has parquet.Type, e encoding.Encoding, data []byte) ([]float32, error) {
	if has.Kind() == parquet.Float {
		return e.DecodeFloat(values, data)
	}
	doubles, err := e.DecodeDouble(nil, data)
	values = values[:0]
	for _, value := range doubles {
		values = append(values, float32(value))
	}
	return values, err
}

// byteStrings decodes strings of bytes as the numbers that store gives them.
func byteStrings(store func([]byte) (uint32, error)) decoder[uint32] {
	var bytes []byte
	var ends []uint32
	return func(values []uint32, has parquet.Type, e encoding.Encoding, data []byte) (_ []uint32, err error) {
		if has.Kind() == parquet.ByteArray {
			bytes, ends, err = e.DecodeByteArray(bytes, data, ends)
		} else if bytes, err = e.DecodeFixedLenByteArray(bytes, data, has.Length()); err == nil {
			ends = ends[:0]
			for i := range len(bytes)/has.Length() + 1 {
				ends = append(ends, uint32(i*has.Length()))
			}
		}
		values = slices.Grow(values[:0], len(ends))[:max(0, len(ends)-1)]
		for i := 0; i < len(values) && err == nil; i++ {
			values[i], err = store(bytes[ends[i]:ends[i+1]])
		}
		return values, err
	}
}

// widerKind is what other programs may make of a column of each kind.
var widerKind = map[parquet.Kind]parquet.Kind{parquet.Int32: parquet.Int64, parquet.Float: parquet.Double, parquet.FixedLenByteArray: parquet.ByteArray}

func lookUp(file *parquet.File, name string, kind parquet.Kind) (parquet.LeafColumn, error) {
	column, found := file.Schema().Lookup(name)
	if !found || column.MaxRepetitionLevel > 0 {
		return column, fmt.Errorf("the column %q is missing", name)
	}
	has := column.Node.Type()
	if wider, widens := widerKind[kind]; has.Kind() != kind && (!widens || has.Kind() != wider) {
		return column, fmt.Errorf("the column %q holds %v, not %v", name, has, kind)
	}
	return column, nil
}
