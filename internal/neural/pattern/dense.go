package pattern

import (
	"math"

	"github.com/kingmaker/kingmaker/internal/neural/kernel"
)

// mostDense is the most windows that are cheaper to renumber all at once, as a vector, than to
// visit by the places that have changed.
const mostDense = 256

// denseSteps has a row for each feature, with what that adds to each window's cursor. It is nil
// where the windows are too many, or their tables too large for 16 bits.
func (r *Reader) denseSteps() []int16 {
	if len(r.Windows) > mostDense {
		return nil
	}
	for table := range r.Families {
		if r.size(table) > math.MaxInt16 {
			return nil
		}
	}
	steps := kernel.Aligned[int16](64 * len(r.mask) * r.denseWidth())
	for feature, d := range r.digits {
		for _, t := range r.touches[d.place] {
			steps[feature*r.denseWidth()+int(t.window)] = int16(d.value * t.step)
		}
	}
	return steps
}

func (r *Reader) denseWidth() int {
	return (len(r.Windows) + kernel.Lanes - 1) / kernel.Lanes * kernel.Lanes
}

// A dense keeps every window's cursor, less its table's start. They are sums over the features,
// just as a hidden layer's are, and so that layer's kernel keeps them.
type dense struct {
	set       []uint64
	evaluator *kernel.Evaluator
	offsets   []int16
}

// newDense returns nil for a reader with no dense steps.
func (r *Reader) newDense() *dense {
	if r.steps == nil {
		return nil
	}
	d, zeros := &dense{set: kernel.Aligned[uint64](len(r.mask))}, kernel.Aligned[int16](r.denseWidth())
	d.evaluator = kernel.Best().NewEvaluator(r.steps, zeros, zeros, d.set, kernel.Aligned[int32](1))
	d.offsets = d.evaluator.Sums()[:len(r.Windows)]
	return d
}

func (d *dense) read(set []uint64) (offsets []int16) {
	copy(d.set, set)
	d.evaluator.Run()
	return d.offsets
}

// setCursors overwrites cursors with those of a position.
func (d *dense) setCursors(cursors, empty []int32, set []uint64) {
	offsets := d.read(set)
	cursors, empty = cursors[:len(offsets)], empty[:len(offsets)]
	for w, offset := range offsets {
		cursors[w] = empty[w] + int32(offset)
	}
}

// addUp is a function of its own so that all that it uses stays in registers.
//
//go:noinline
func addUp(weights []int16, empty []int32, offsets []int16) (total int32) {
	empty = empty[:len(offsets)]
	for w, offset := range offsets {
		total += int32(weights[empty[w]+int32(offset)])
	}
	return total
}
