//go:build !purego

package kernel

import "golang.org/x/sys/cpu"

func accelerated() []*Set {
	if !cpu.X86.HasAVX2 || !cpu.X86.HasFMA {
		return nil
	}
	avx2 := Set{
		Name:     "avx2",
		multiply: multiplyAVX2, dots: dotsAVX2, add: addAVX2, clamp: clampAVX2, gate: gateAVX2, adam: adamAVX2,
		accumulate: accumulateAVX2, propagate: propagateAVX2,
	}
	if !cpu.X86.HasAVX512F {
		return []*Set{&avx2}
	}
	// Only training's largest product gains from wider vectors. It sums in the same
	// order, so the two sets give the same bits.
	avx512 := avx2
	avx512.Name, avx512.multiply = "avx512", multiplyAVX512
	return []*Set{&avx512, &avx2}
}
