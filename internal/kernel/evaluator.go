package kernel

import "math/bits"

// Lanes divides the width of every [Evaluator].
const Lanes = 64

// The fixed-point scales of an [Evaluator], as powers of two.
const (
	SumBits    = 9
	squareBits = 11
	WeightBits = 8
	OutputBits = squareBits + WeightBits
	// Ceiling is where a sum is clamped, before it is squared.
	Ceiling = 2
)

// An Evaluator runs a value network in integers. It keeps the hidden layer's sums for
// the last features that it saw, and adds only the rows of those that differ.
type Evaluator struct {
	// The assembly reads the fields before run by their offsets.
	sums, rows []int16
	old, now   []uint64
	weights    []int16
	out        []int32
	changes    []int32 // scratch, for the features that differ

	run func(*Evaluator)
}

// NewEvaluator starts from no features. rows has a row as wide as bias for every bit
// of features, and weights one for every number of out. It keeps all but bias.
func (s *Set) NewEvaluator(rows, bias, weights []int16, features []uint64, out []int32) *Evaluator {
	width, words := len(bias), len(features)
	if width == 0 || width%Lanes != 0 || words == 0 || len(out) == 0 {
		panic("kernel: an evaluator of impossible size")
	}
	const overrun = 4 // the assembly lists some features before it counts them
	return &Evaluator{
		sums: append(Aligned[int16](width)[:0], bias...), rows: rows[:64*words*width],
		old: Aligned[uint64](words), now: features,
		weights: weights[:len(out)*width], out: out,
		changes: Aligned[int32](64*words + overrun),
		run:     s.evaluate,
	}
}

// Run overwrites the outputs with those of the features as they now are.
func (e *Evaluator) Run() { e.run(e) }

func evaluate(e *Evaluator) {
	sums := e.sums
	for w, word := range e.now {
		for changed := word ^ e.old[w]; changed != 0; changed &= changed - 1 {
			bit := bits.TrailingZeros64(changed)
			row := e.rows[(64*w+bit)*len(sums):][:len(sums)]
			sign := int16(word>>bit&1)*2 - 1
			for i, weight := range row {
				sums[i] += sign * weight
			}
		}
		e.old[w] = word
	}
	const dropped = 2*SumBits - squareBits
	for o := range e.out {
		var total int32
		for i, weight := range e.weights[o*len(sums):][:len(sums)] {
			unit := min(max(int32(sums[i]), 0), Ceiling<<SumBits)
			total += (unit*unit + 1<<(dropped-1)) >> dropped * int32(weight)
		}
		e.out[o] = total
	}
}
