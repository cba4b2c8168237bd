// Package kernel holds the vector arithmetic of training and inference: once in
// portable Go, and once in assembly that is chosen at run time.
package kernel

//go:generate go run -C gen . -out ../avx2_amd64.s -stubs ../avx2_amd64.go -pkg kernel

// Head is the width of the value network's second layer, two vectors of sums.
const Head = 16

// Lanes divides the width of every accumulator.
const Lanes = 64

// A Set is one implementation of every kernel. The integer kernels give the same
// results in every set; the float ones round differently.
type Set struct {
	Name string

	gather     func(dst, rows []float32, index []int32, coef []float32)
	scatter    func(src, rows []float32, index []int32, coef []float32)
	dots       func(x, rows []float32, index []int32, out []float32)
	clamp      func(x []float32, ceiling float32)
	gate       func(dst, grad, y []float32, ceiling float32)
	adam       func(w, m, v, grad []float32, step *AdamStep)
	accumulate func(acc, rows []int16, old, now []uint64)
	propagate  func(acc, scratch, weights []int16, bias *[Head]int32, last, out []int32)
}

// Best returns the fastest set that this processor runs.
func Best() *Set {
	if set := accelerated(); set != nil {
		return set
	}
	return Portable()
}

// In the next three kernels, rows is a matrix as wide as the first argument.

// Gather adds coef[k]·rows[index[k]] to dst, for every k.
func (s *Set) Gather(dst, rows []float32, index []int32, coef []float32) {
	checkRows(len(dst), rows, index)
	s.gather(dst, rows, index, coef[:len(index)])
}

// Scatter adds coef[k]·src to rows[index[k]], for every k.
func (s *Set) Scatter(src, rows []float32, index []int32, coef []float32) {
	checkRows(len(src), rows, index)
	s.scatter(src, rows, index, coef[:len(index)])
}

// Dots adds the product of x and rows[index[k]] to out[k], for every k.
func (s *Set) Dots(x, rows []float32, index []int32, out []float32) {
	checkRows(len(x), rows, index)
	s.dots(x, rows, index, out[:len(index)])
}

// checkRows stands in for the bounds checks that assembly lacks.
func checkRows(width int, rows []float32, index []int32) {
	var highest uint32
	for _, i := range index {
		highest = max(highest, uint32(i))
	}
	if (uint64(highest)+1)*uint64(width) > uint64(len(rows)) {
		panic("kernel: row out of range")
	}
}

// Clamp limits every x to [0, ceiling]: a ReLU with a lid.
func (s *Set) Clamp(x []float32, ceiling float32) { s.clamp(x, ceiling) }

// Gate is Clamp's derivative: dst is grad where its output y was inside the
// limits, and 0 elsewhere.
func (s *Set) Gate(dst, grad, y []float32, ceiling float32) {
	s.gate(dst, grad[:len(dst)], y[:len(dst)], ceiling)
}

// An AdamStep is the constants of one step of Adam. It is an alias because the
// generated declarations spell the struct out.
type AdamStep = struct {
	Rate         float32 // with the bias corrections folded in
	Beta1, Beta2 float32
	Epsilon      float32
	Limit        float32 // of a weight's size
	// Floor is added to both moments. It keeps those of unused weights from
	// decaying into denormals, which processors handle a hundred times slower.
	Floor float32
}

// Adam updates the weights w and their moments m and v.
func (s *Set) Adam(w, m, v, grad []float32, step *AdamStep) {
	s.adam(w, m[:len(w)], v[:len(w)], grad[:len(w)], step)
}

// Accumulate brings acc from the feature set old to the set now, by adding and
// subtracting the rows of the features that differ, and then copies now to old.
// There is a row for every bit of the sets.
func (s *Set) Accumulate(acc, rows []int16, old, now []uint64) {
	s.accumulate(acc, rows[:64*len(now)*len(acc)], old[:len(now)], now)
}

// The fixed-point scales of Propagate, as powers of two.
const (
	AccumulatorBits = 8
	WeightBits      = 10
	HeadBits        = 10
	OutputBits      = HeadBits + WeightBits
	// Ceiling is where both activations are clamped.
	Ceiling = 4
)

// Propagate runs the layers after the accumulator, adding the result to out.
// The weight from unit i to head unit j is weights[i/2·2·Head + 2·j + i%2], and
// that from j to output o is last[o·Head + j], which must fit 16 bits.
func (s *Set) Propagate(acc, scratch, weights []int16, bias *[Head]int32, last, out []int32) {
	s.propagate(acc, scratch[:len(acc)], weights[:Head*len(acc)], bias, last[:Head*len(out)], out)
}
