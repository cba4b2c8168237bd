package kernel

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
	// The amd64 assembly counts on the order of the fields up to added.
	sums, rows []int16
	old, now   []uint64
	weights    []int16
	out        []int32
	// Scratch, for the features that have come and gone. On amd64 both are listed in the first.
	added, removed []int32
	zeros          []int16 // a row that changes nothing

	run func(*Evaluator)
}

// NewEvaluator starts from no features. rows has a row as wide as bias for every bit
// of features, and weights one for every number of out. It keeps all but bias.
// The sums of all features that are ever set together must fit 16 bits.
func (s *Set) NewEvaluator(rows, bias, weights []int16, features []uint64, out []int32) *Evaluator {
	width, words := len(bias), len(features)
	if width == 0 || width%Lanes != 0 || words == 0 || len(out) == 0 {
		panic("kernel: an evaluator of impossible size")
	}
	const overrun = 16 // the assembly lists some features before it counts them
	return &Evaluator{
		sums: append(Aligned[int16](width)[:0], bias...), rows: rows[:64*words*width],
		old: Aligned[uint64](words), now: features,
		weights: weights[:len(out)*width], out: out,
		added: Aligned[int32](64*words + overrun), removed: Aligned[int32](64*words + overrun),
		zeros: Aligned[int16](width),
		run:   s.evaluate,
	}
}

// Run overwrites the outputs with those of the features as they now are.
func (e *Evaluator) Run() { e.run(e) }

// Sums are the hidden layer's, which every Run brings up to date in place.
func (e *Evaluator) Sums() []int16 { return e.sums }
