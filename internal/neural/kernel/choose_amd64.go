//go:build !purego

package kernel

import (
	"unsafe"

	"golang.org/x/sys/cpu"
)

func accelerated() []*Set {
	if !cpu.X86.HasAVX2 || !cpu.X86.HasFMA || !cpu.X86.HasBMI1 || !cpu.X86.HasBMI2 {
		return nil
	}
	avx2 := Set{
		Name:     "avx2",
		multiply: multiplyAVX2, dots: dotsAVX2, add: addAVX2, clamp: clampAVX2, gate: gateAVX2, adam: adamAVX2,
		product: productAVX2, evaluate: func(e *Evaluator) { evaluateAVX2((*byte)(unsafe.Pointer(e))) },
	}
	if !cpu.X86.HasAVX512F {
		return []*Set{&avx2}
	}
	// Of training, only the largest product gains from wider vectors. It sums in the same
	// order, so the two sets give the same bits.
	avx512 := avx2
	avx512.Name, avx512.multiply = "avx512", multiplyAVX512
	if cpu.X86.HasAVX512BW && cpu.X86.HasAVX512VL && cpu.X86.HasAVX512VBMI2 {
		avx512.evaluate = func(e *Evaluator) { evaluateAVX512((*byte)(unsafe.Pointer(e))) }
	}
	return []*Set{&avx512, &avx2}
}
