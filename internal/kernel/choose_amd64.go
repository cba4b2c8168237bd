//go:build !purego

package kernel

import "golang.org/x/sys/cpu"

func accelerated() *Set {
	if !cpu.X86.HasAVX2 || !cpu.X86.HasFMA {
		return nil
	}
	return &Set{
		Name:     "avx2",
		multiply: multiplyAVX2, dots: dotsAVX2, add: addAVX2, clamp: clampAVX2, gate: gateAVX2, adam: adamAVX2,
		accumulate: accumulateAVX2, propagate: propagateAVX2,
	}
}
