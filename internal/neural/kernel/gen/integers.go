package main

import (
	"fmt"

	"github.com/mmcloughlin/avo/build"
	"github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

// These follow package kernel, whose tests compare the results.
const (
	sumCeiling = 2 << 9
	// squareShift scales a sum so that the high half of its square has 11 bits of fraction.
	squareShift = 4
	overrun     = 4
)

// The slices of an Evaluator, in the order of its fields.
const (
	sumsField = iota
	rowsField
	oldField
	nowField
	weightsField
	outField
	changesField // Evaluator.added
)

// An evaluator is the register that points to a kernel.Evaluator.
type evaluator struct {
	reg.Register
	wide bool // it works in AVX-512 registers
}

func (e evaluator) vector() reg.VecVirtual { return span{wide: e.wide}.register() }
func (e evaluator) zero() reg.VecVirtual   { return span{wide: e.wide}.zero() }
func (e evaluator) bytes() int             { return span{wide: e.wide}.bytes() }

func (e evaluator) move(from, to operand.Op) {
	if e.wide {
		build.VMOVDQU64(from, to)
	} else {
		build.VMOVDQU(from, to)
	}
}

func (e evaluator) base(field int) reg.Register   { return e.word(3 * field) }
func (e evaluator) length(field int) reg.Register { return e.word(3*field + 1) }

func (e evaluator) word(index int) reg.Register {
	r := build.GP64()
	build.MOVQ(at(e.Register, 8*index), r)
	return r
}

// table declares 32-bit constants.
func table(name string, values ...uint32) operand.Mem {
	data := build.GLOBL(name, build.RODATA|build.NOPTR)
	for i, value := range values {
		build.DATA(4*i, operand.U32(value))
	}
	return data
}

func evaluate() {
	signs, ceiling := table("signs", 0xffffffff, 0x00010001), table("ceiling", sumCeiling<<16|sumCeiling)
	begin("evaluate", "func(e *byte)")
	e := evaluator{build.Load(build.Param("e"), build.GP64()), false}
	e.accumulate(e.listChanges(), signs)
	e.output(ceiling)
	end()
	evaluateWide(signs, ceiling)
}

// listChanges lists the features that differ, and returns the end of the list. It
// writes several for each word whether or not there are so many, since the end of a
// loop over a word's bits would be a mispredicted branch.
func (e evaluator) listChanges() reg.Register {
	old, now, next := e.base(oldField), e.base(nowField), e.base(changesField)
	each("word", e.length(nowField), func(w reg.Register) {
		word, changed, first, to, count := build.GP64(), build.GP64(), build.GP64(), build.GP64(), build.GP64()
		remembered := operand.Mem{Base: old, Index: w, Scale: 8}
		build.MOVQ(operand.Mem{Base: now, Index: w, Scale: 8}, word)
		build.MOVQ(remembered, changed)
		build.MOVQ(word, remembered)
		build.XORQ(word, changed)
		build.MOVQ(w, first)
		build.SHLQ(operand.U8(6), first)
		build.MOVQ(next, to)
		build.POPCNTQ(changed, count)
		build.LEAQ(operand.Mem{Base: next, Index: count, Scale: 4}, next)
		build.Label("bits")
		for i := range overrun {
			feature := build.GP64()
			build.TZCNTQ(changed, feature)
			build.ADDQ(first, feature)
			build.MOVL(feature.As32(), at(to, 4*i))
			build.BLSRQ(changed, changed)
		}
		build.LEAQ(at(to, 4*overrun), to)
		build.JNZ(operand.LabelRef("bits"))
	})
	return next
}

// accumulate adds or subtracts the listed rows, with as many sums in registers as fit.
func (e evaluator) accumulate(listEnd reg.Register, signs operand.Mem) {
	acc, left, stride, rows, now := e.base(sumsField), e.length(sumsField), e.length(sumsField), e.base(rowsField), e.base(nowField)
	signOf := build.GP64()
	build.LEAQ(signs, signOf)
	build.SHLQ(operand.U8(1), stride)
	strips := []int{192, 128, 64}
	if e.wide {
		strips = append([]int{384, 256}, strips...)
	}
	for _, units := range strips {
		label := fmt.Sprint("by", units)
		blocks(label, left, units, 2*units, []reg.Register{acc, rows}, func() {
			sums, change := make([]reg.VecVirtual, 2*units/e.bytes()), e.base(changesField)
			for i := range sums {
				sums[i] = e.vector()
				e.move(at(acc, e.bytes()*i), sums[i])
			}
			build.CMPQ(change, listEnd)
			build.JE(operand.LabelRef(label + "_same"))
			build.Label(label + "_row")
			row, present, sign := build.GP64(), build.GP64(), e.vector()
			build.MOVL(at(change, 0), row.As32())
			build.MOVQ(row, present)
			build.SHRQ(operand.U8(6), present)
			build.SHRXQ(row, operand.Mem{Base: now, Index: present, Scale: 8}, present)
			build.ANDL(operand.U8(1), present.As32())
			build.VPBROADCASTD(operand.Mem{Base: signOf, Index: present, Scale: 4}, sign)
			build.IMULQ(stride, row)
			build.ADDQ(rows, row)
			for i, sum := range sums {
				term := e.vector()
				build.VPMULLW(at(row, e.bytes()*i), sign, term)
				build.VPADDW(term, sum, sum)
			}
			build.ADDQ(operand.U8(4), change)
			build.CMPQ(change, listEnd)
			build.JNE(operand.LabelRef(label + "_row"))
			build.Label(label + "_same")
			for i, sum := range sums {
				e.move(sum, at(acc, e.bytes()*i))
			}
		})
	}
}

func (e evaluator) output(constant operand.Mem) {
	floor, ceiling := e.zero(), e.vector()
	build.VPBROADCASTD(constant, ceiling)
	weights, out := e.base(weightsField), e.base(outField)
	each("output", e.length(outField), func(o reg.Register) {
		acc, totals := e.base(sumsField), e.zero()
		blocks("units", e.length(sumsField), 64, 128, []reg.Register{acc, weights}, func() {
			for offset := 0; offset < 128; offset += e.bytes() {
				v := e.vector()
				build.VPMAXSW(at(acc, offset), floor, v)
				build.VPMINSW(ceiling, v, v)
				build.VPSLLW(operand.U8(squareShift), v, v)
				build.VPMULHRSW(v, v, v)
				build.VPMADDWD(at(weights, offset), v, v)
				build.VPADDD(v, totals, totals)
			}
		})
		total, half := totals.AsX(), build.XMM()
		if e.wide {
			upper := build.YMM()
			build.VEXTRACTI64X4(operand.U8(1), totals, upper)
			build.VPADDD(upper, totals.AsY(), totals.AsY())
		}
		build.VEXTRACTI128(operand.U8(1), totals.AsY(), half)
		build.VPADDD(half, total, total)
		for _, order := range []operand.U8{0x4e, 0xb1} {
			build.VPSHUFD(order, total, half)
			build.VPADDD(half, total, total)
		}
		build.VMOVD(total, operand.Mem{Base: out, Index: o, Scale: 4})
	})
}
