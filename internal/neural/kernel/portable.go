package kernel

import (
	"math"
	"slices"

	"gonum.org/v1/gonum/blas/gonum"
)

// Portable returns the set that runs everywhere.
func Portable() *Set {
	return &Set{
		Name:     "portable",
		multiply: multiply, dots: dots, add: add, clamp: clamp, gate: gate, adam: adam,
		product: product, evaluate: evaluate,
	}
}

func inRange(index []int32, rows int) bool {
	return !slices.ContainsFunc(index, func(i int32) bool { return i < 0 || int(i) >= rows })
}

func multiply(dst, dense []float32, width int, starts, index []int32, value []float32) bool {
	if !inRange(index, len(dense)/width) {
		return false
	}
	clear(dst)
	for row := range len(starts) - 1 {
		for k := starts[row]; k < starts[row+1]; k++ {
			gonum.Implementation{}.Saxpy(width, value[k], dense[int(index[k])*width:], 1, dst[row*width:], 1)
		}
	}
	return true
}

func dots(x, dense []float32, index []int32, out []float32) bool {
	if !inRange(index, len(dense)/len(x)) {
		return false
	}
	for k, i := range index {
		out[k] += gonum.Implementation{}.Sdot(len(x), x, 1, dense[int(i)*len(x):], 1)
	}
	return true
}

func add(dst, src []float32) { gonum.Implementation{}.Saxpy(len(dst), 1, src, 1, dst, 1) }

func product(dst, a, b []float32, factor float32) {
	for i := range dst {
		dst[i] = factor * a[i] * b[i]
	}
}

func clamp(x []float32, ceiling float32) {
	for i := range x {
		x[i] = min(max(x[i], 0), ceiling)
	}
}

func gate(dst, grad, y []float32, ceiling float32) {
	for i := range dst {
		if y[i] > 0 && y[i] < ceiling {
			dst[i] = grad[i]
		} else {
			dst[i] = 0
		}
	}
}

func adam(w, m, v, grad []float32, step *AdamStep) {
	for i, g := range grad {
		m[i] = g + step.Beta1*(m[i]-g) + step.Floor
		v[i] = g*g + step.Beta2*(v[i]-g*g) + step.Floor
		change := step.Rate * m[i] / (float32(math.Sqrt(float64(v[i]))) + step.Epsilon)
		w[i] = min(max(w[i]*step.Keep-change, -step.Limit), step.Limit)
	}
}
