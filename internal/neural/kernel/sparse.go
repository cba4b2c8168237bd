package kernel

import (
	"math"
	"slices"
)

// Sparse is a matrix that lists, row by row, the entries that are not zero. Reset
// readies one; its user then appends a row's entries and calls EndRow.
type Sparse struct {
	// Index is each entry's column.
	Index []int32
	Value []float32

	starts []int32 // of each row among the entries, and then their end
}

// Reset removes all rows.
func (s *Sparse) Reset() {
	s.Index, s.Value, s.starts = s.Index[:0], s.Value[:0], append(s.starts[:0], 0)
}

// EndRow makes a row of the entries appended since the last one.
func (s *Sparse) EndRow() { s.starts = append(s.starts, int32(len(s.Index))) }

// EndRowWithBias is EndRow after a 1 in the column past a layer's inputs, which
// picks out the biases that follow its weights.
func (s *Sparse) EndRowWithBias(inputs int) {
	s.Index, s.Value = append(s.Index, int32(inputs)), append(s.Value, 1)
	s.EndRow()
}

// AppendNonZero adds a row of those values that are not zero.
func (s *Sparse) AppendNonZero(columns []int32, values []float32) {
	n := len(s.Index)
	index, value := slices.Grow(s.Index, len(columns))[:n+len(columns)], slices.Grow(s.Value, len(columns))[:n+len(columns)]
	for k, v := range values[:len(columns)] {
		index[n], value[n] = columns[k], v
		n += int((math.Float32bits(v)&^(1<<31) + (1<<31 - 1)) >> 31) // a branch would be mispredicted
	}
	s.Index, s.Value = index[:n], value[:n]
	s.EndRow()
}

// Rows is the number of rows.
func (s *Sparse) Rows() int { return len(s.starts) - 1 }

// Row returns the values of one row.
func (s *Sparse) Row(i int) []float32 { return s.Value[s.starts[i]:s.starts[i+1]] }

// Transpose makes s the transpose of a matrix with so many columns.
func (s *Sparse) Transpose(from *Sparse, columns int) {
	// A counting sort, with the counts one place late so that they end as the starts.
	starts := slices.Grow(s.starts[:0], columns+2)[:columns+2]
	clear(starts)
	next, counts := starts[1:], starts[2:]
	for _, column := range from.Index {
		counts[column]++
	}
	for column, count := range counts {
		counts[column] = next[column] + count
	}
	entries := len(from.Index)
	index, value := slices.Grow(s.Index[:0], entries)[:entries], slices.Grow(s.Value[:0], entries)[:entries]
	for row := range from.Rows() {
		values := from.Row(row)
		for k, column := range from.Index[from.starts[row]:][:len(values)] {
			place := next[column]
			next[column] = place + 1
			index[place], value[place] = int32(row), values[k]
		}
	}
	s.Index, s.Value, s.starts = index, value, starts[:columns+1]
}

// Indices returns 0, 1, … n-1.
func Indices(n int) []int32 {
	numbers := make([]int32, n)
	for i := range numbers {
		numbers[i] = int32(i)
	}
	return numbers
}
