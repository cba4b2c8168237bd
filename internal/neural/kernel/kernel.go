// Package kernel holds the vector arithmetic of training and inference: once in
// portable Go, and in assembly for amd64 and arm64, chosen at run time.
//
// The set avx2 needs AVX2, FMA, BMI1 and BMI2. The set avx512 has a value network of its own only
// with VBMI2, and otherwise uses that of avx2. Every arm64 uses neon, whose results are tested
// under qemu-user, and whose speed has not been measured. The build tag purego forces the
// portable set, and so does GODEBUG=cpu.avx2=off on amd64.
//
// go generate rewrites the assembly from the folder gen. The NEON instructions that Go's
// assembler lacks are encoded in gen/neon/encode.go.
package kernel

//go:generate go run -C gen . -out ../avx2_amd64.s -stubs ../avx2_amd64.go -pkg kernel
//go:generate go run -C gen ./neon ../neon_arm64.s

// A Set is one implementation of every kernel. An [Evaluator] gives the same
// results in every set; the float kernels round differently.
type Set struct {
	Name string

	// These two return false for a row out of range, which assembly cannot panic on.
	multiply func(dst, dense []float32, width int, starts, index []int32, value []float32) bool
	dots     func(x, dense []float32, index []int32, out []float32) bool
	add      func(dst, src []float32)
	clamp    func(x []float32, ceiling float32)
	gate     func(dst, grad, y []float32, ceiling float32)
	adam     func(w, m, v, grad []float32, step *AdamStep)
	product  func(dst, a, b []float32, factor float32)
	evaluate func(*Evaluator)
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

// Product sets dst to factor·a·b, number by number.
func (s *Set) Product(dst, a, b []float32, factor float32) {
	s.product(dst, a[:len(dst)], b[:len(dst)], factor)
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
	// Keep is what a weight is multiplied by first: 1 less its decay.
	Keep float32
}

// Adam updates the weights w and their moments m and v.
func (s *Set) Adam(w, m, v, grad []float32, step *AdamStep) {
	s.adam(w, m[:len(w)], v[:len(w)], grad[:len(w)], step)
}
