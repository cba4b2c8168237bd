//go:build !purego

package kernel

// NEON is part of every arm64 processor that Go runs on.
func accelerated() []*Set {
	return []*Set{{
		Name:     "neon",
		multiply: multiplyNEON, dots: dotsNEON, add: addNEON, clamp: clampNEON, gate: gateNEON, adam: adamNEON,
		product: productNEON, evaluate: evaluateNEON,
	}}
}

//go:noescape
func multiplyNEON(dst, dense []float32, width int, starts, index []int32, value []float32) bool

//go:noescape
func dotsNEON(x, dense []float32, index []int32, out []float32) bool

//go:noescape
func addNEON(dst, src []float32)

//go:noescape
func clampNEON(x []float32, ceiling float32)

//go:noescape
func gateNEON(dst, grad, y []float32, ceiling float32)

//go:noescape
func adamNEON(w, m, v, grad []float32, step *AdamStep)

//go:noescape
func productNEON(dst, a, b []float32, factor float32)

//go:noescape
func evaluateNEON(e *Evaluator)
