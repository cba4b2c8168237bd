package kernel

import (
	"math"
	"math/bits"
	"slices"

	"gonum.org/v1/gonum/blas/gonum"
)

// Portable returns the set that runs everywhere.
func Portable() *Set {
	return &Set{
		Name:     "portable",
		multiply: multiply, dots: dots, add: add, clamp: clamp, gate: gate, adam: adam,
		accumulate: accumulate, propagate: propagate,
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

func accumulate(acc, rows []int16, old, now []uint64) {
	for w, word := range now {
		for changed := word ^ old[w]; changed != 0; changed &= changed - 1 {
			bit := bits.TrailingZeros64(changed)
			row := rows[(64*w+bit)*len(acc):][:len(acc)]
			sign := int16(word>>bit&1)*2 - 1
			for i, weight := range row {
				acc[i] += sign * weight
			}
		}
		old[w] = word
	}
}

func propagate(acc, _, weights []int16, bias *[Head]int32, last, out []int32) {
	sums := *bias
	for i := 0; i < len(acc); i += 2 {
		a := int32(min(max(acc[i], 0), Ceiling<<AccumulatorBits))
		b := int32(min(max(acc[i+1], 0), Ceiling<<AccumulatorBits))
		if a|b == 0 {
			continue
		}
		pairs := (*[2 * Head]int16)(weights[i*Head:])
		for j := range sums {
			sums[j] += a*int32(pairs[2*j]) + b*int32(pairs[2*j+1])
		}
	}
	for j, sum := range sums {
		unit := min(max(sum>>(AccumulatorBits+WeightBits-HeadBits), 0), Ceiling<<HeadBits)
		for o := range out {
			out[o] += unit * last[o*Head+j]
		}
	}
}
