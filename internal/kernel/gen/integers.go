package main

import (
	"fmt"

	"github.com/mmcloughlin/avo/build"
	"github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

// These follow the scales in package kernel, whose tests compare the results.
const (
	accumulatorCeiling = 4 << 8
	headCeiling        = 4 << 10
	headShift          = 8
)

// table declares 32-bit constants.
func table(name string, values ...uint32) operand.Mem {
	data := build.GLOBL(name, build.RODATA|build.NOPTR)
	for i, value := range values {
		build.DATA(4*i, operand.U32(value))
	}
	return data
}

func accumulate() {
	signs := table("signs", 0xffffffff, 0x00010001)
	begin("accumulate", "func(acc, rows []int16, old, now []uint64)")
	acc, left, stride, rows := base("acc"), length("acc"), length("acc"), base("rows")
	old, now, words := base("old"), base("now"), length("now")
	signOf := build.GP64()
	build.LEAQ(signs, signOf)
	build.SHLQ(operand.U8(1), stride)
	for _, registers := range []int{8, 4} {
		label := fmt.Sprintf("by%d", 16*registers)
		blocks(label, left, 16*registers, 32*registers, []reg.Register{acc, rows}, func() {
			sums := vectors(registers)
			for i, sum := range sums {
				build.VMOVDQU(at(acc, 32*i), sum)
			}
			each(label+"_word", words, func(w reg.Register) {
				word, changed := build.GP64(), build.GP64()
				build.MOVQ(operand.Mem{Base: now, Index: w, Scale: 8}, word)
				build.MOVQ(operand.Mem{Base: old, Index: w, Scale: 8}, changed)
				build.XORQ(word, changed)
				build.JZ(operand.LabelRef(label + "_same"))
				// One loop adds and subtracts, since each loop's end is a mispredicted branch.
				build.Label(label + "_bit")
				row, temp, sign := build.GP64(), build.GP64(), build.YMM()
				build.BSFQ(changed, row)
				build.XORL(temp.As32(), temp.As32())
				build.BTQ(row, word)
				build.SETCS(temp.As8())
				build.VPBROADCASTD(operand.Mem{Base: signOf, Index: temp, Scale: 4}, sign)
				build.MOVQ(w, temp)
				build.SHLQ(operand.U8(6), temp)
				build.ADDQ(temp, row)
				build.IMULQ(stride, row)
				build.ADDQ(rows, row)
				for i, sum := range sums {
					term := build.YMM()
					build.VPMULLW(at(row, 32*i), sign, term)
					build.VPADDW(term, sum, sum)
				}
				build.LEAQ(at(changed, -1), temp)
				build.ANDQ(temp, changed)
				build.JNZ(operand.LabelRef(label + "_bit"))
				build.Label(label + "_same")
			})
			for i, sum := range sums {
				build.VMOVDQU(sum, at(acc, 32*i))
			}
		})
	}
	each("remember", words, func(w reg.Register) {
		word := build.GP64()
		build.MOVQ(operand.Mem{Base: now, Index: w, Scale: 8}, word)
		build.MOVQ(word, operand.Mem{Base: old, Index: w, Scale: 8})
	})
	end()
}

func propagate() {
	ceilings := table("ceilings", accumulatorCeiling<<16|accumulatorCeiling, headCeiling)
	begin("propagate", "func(acc, scratch, weights []int16, bias *[16]int32, last, out []int32)")
	floor, ceiling := zero(), build.YMM()
	build.VPBROADCASTD(ceilings, ceiling)
	acc, units := base("acc"), base("scratch")
	blocks("clamp", length("acc"), 64, 128, []reg.Register{acc, units}, func() {
		for i, v := range vectors(4) {
			build.VPMAXSW(at(acc, 32*i), floor, v)
			build.VPMINSW(ceiling, v, v)
			build.VMOVDQU(v, at(units, 32*i))
		}
	})

	bias, sums := build.Load(build.Param("bias"), build.GP64()), vectors(2)
	for i, sum := range sums {
		build.VMOVDQU(at(bias, 32*i), sum)
	}
	const pairs = 16
	units, weights := base("scratch"), base("weights")
	blocks("head", length("acc"), 2*pairs, 4*pairs, []reg.Register{units}, func() {
		for p, pair := range vectors(pairs) {
			build.VPBROADCASTD(at(units, 4*p), pair)
			for i, term := range vectors(2) {
				build.VPMADDWD(at(weights, 64*p+32*i), pair, term)
				build.VPADDD(term, sums[i], sums[i])
			}
		}
		build.ADDQ(operand.U32(64*pairs), weights)
	})
	build.VPBROADCASTD(ceilings.Offset(4), ceiling)
	for _, sum := range sums {
		build.VPSRAD(operand.U8(headShift), sum, sum)
		build.VPMAXSD(floor, sum, sum)
		build.VPMINSD(ceiling, sum, sum)
	}

	last, out := base("last"), base("out")
	each("output", length("out"), func(o reg.Register) {
		terms := vectors(2)
		for i, term := range terms {
			build.VPMADDWD(at(last, 32*i), sums[i], term) // the units' high halves are zero
		}
		build.VPADDD(terms[1], terms[0], terms[0])
		total, half, result := terms[0].AsX(), build.XMM(), build.GP32()
		build.VEXTRACTI128(operand.U8(1), terms[0], half)
		build.VPADDD(half, total, total)
		for _, order := range []operand.U8{0x4e, 0xb1} {
			build.VPSHUFD(order, total, half)
			build.VPADDD(half, total, total)
		}
		build.VMOVD(total, result)
		build.ADDL(result, operand.Mem{Base: out, Index: o, Scale: 4})
		build.ADDQ(operand.U8(64), last)
	})
	end()
}
