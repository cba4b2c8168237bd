package main

import (
	"github.com/mmcloughlin/avo/build"
	"github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

// evaluateWide is evaluate for AVX-512 with VBMI2. The products of VNNI would save two
// instructions for 64 units, and wait longer for each other.
func evaluateWide(signs, ceiling operand.Mem) {
	var places []uint32
	for i := range uint32(16) {
		places = append(places, 0x03020100+0x04040404*i)
	}
	bytePlaces := table("places", places...)
	build.TEXT("evaluateAVX512", build.NOSPLIT, "func(e *byte)")
	build.Pragma("noescape")
	e := evaluator{build.Load(build.Param("e"), build.GP64()), true}
	e.accumulate(e.compressChanges(bytePlaces), signs)
	e.output(ceiling)
	end()
}

// compressChanges is listChanges with one instruction for all the bits of a word.
func (e evaluator) compressChanges(bytePlaces operand.Mem) reg.Register {
	const atOnce = 16
	old, now, next := e.base(oldField), e.base(nowField), e.base(changesField)
	places, first, step, size := build.ZMM(), e.zero(), build.ZMM(), build.GP32()
	build.VMOVDQU64(bytePlaces, places)
	build.MOVL(operand.U32(64), size)
	build.VPBROADCASTD(size, step)
	each("word", e.length(nowField), func(w reg.Register) {
		word, changed, count, mask := build.GP64(), build.GP64(), build.GP64(), build.K()
		remembered := operand.Mem{Base: old, Index: w, Scale: 8}
		build.MOVQ(operand.Mem{Base: now, Index: w, Scale: 8}, word)
		build.MOVQ(remembered, changed)
		build.MOVQ(word, remembered)
		build.XORQ(word, changed)
		build.KMOVQ(changed, mask)
		build.POPCNTQ(changed, count)
		listed := build.ZMM()
		build.VPCOMPRESSB_Z(places, mask, listed)
		for part := range 64 / atOnce {
			features := build.ZMM()
			if part > 0 {
				build.CMPQ(count, operand.U8(part*atOnce))
				build.JLE(operand.LabelRef("listed"))
				build.VALIGND(operand.U8(4), listed, listed, listed)
			}
			build.VPMOVZXBD(listed.AsX(), features)
			build.VPADDD(first, features, features)
			build.VMOVDQU32(features, at(next, 4*atOnce*part))
		}
		build.Label("listed")
		build.LEAQ(operand.Mem{Base: next, Index: count, Scale: 4}, next)
		build.VPADDD(step, first, first)
	})
	return next
}
