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

	// These two return false for a row out of range, which assembly cannot panic on.
	multiply   func(dst, dense []float32, width int, starts, index []int32, value []float32) bool
	dots       func(x, dense []float32, index []int32, out []float32) bool
	add        func(dst, src []float32)
	clamp      func(x []float32, ceiling float32)
	gate       func(dst, grad, y []float32, ceiling float32)
	adam       func(w, m, v, grad []float32, step *AdamStep)
	accumulate func(acc, rows []int16, old, now []uint64)
	propagate  func(acc, scratch, weights []int16, bias *[Head]int32, last, out []int32)
}

// Sets lists those that this processor runs, from the fastest to the portable one.
func Sets() []*Set { return append(accelerated(), Portable()) }

// Best returns the fastest set.
func Best() *Set { return Sets()[0] }

// Multiply sets dst to the product of a sparse matrix and a dense one. Both dst and
// dense have rows of width numbers.
func (s *Set) Multiply(dst []float32, sparse *Sparse, dense []float32, width int) {
	entries := len(sparse.Index)
	if !s.multiply(dst[:sparse.Rows()*width], dense, width, sparse.starts, sparse.Index, sparse.Value[:entries]) {
		panic("kernel: row out of range")
	}
}

// Dots adds to each out[k] the product of x and row index[k] of a matrix as wide.
func (s *Set) Dots(x, dense []float32, index []int32, out []float32) {
	if !s.dots(x, dense, index, out[:len(index)]) {
		panic("kernel: row out of range")
	}
}

// Add adds src to dst.
func (s *Set) Add(dst, src []float32) { s.add(dst, src[:len(dst)]) }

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
	// Keep is what a weight is multiplied by first: 1 less its decay.
	Keep float32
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
