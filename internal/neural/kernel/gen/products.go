package main

import (
	"fmt"

	"github.com/mmcloughlin/avo/build"
	"github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

// A matrix is the argument "dense", whose rows a kernel picks by number.
type matrix struct{ start, stride, lastRow reg.Register } // lastRow in bytes from the start

func denseMatrix(width reg.Register) matrix {
	m := matrix{base("dense"), build.GP64(), length("dense")}
	build.SUBQ(width, m.lastRow)
	build.SHLQ(operand.U8(2), m.lastRow)
	build.MOVQ(width, m.stride)
	build.SHLQ(operand.U8(2), m.stride)
	return m
}

// row returns the address of a row, and leaves the kernel if there is none such.
func (m matrix) row(number operand.Mem) reg.Register {
	row := build.GP64()
	build.MOVL(number, row.As32())
	build.IMULQ(m.stride, row)
	build.CMPQ(row, m.lastRow)
	build.JG(operand.LabelRef("out_of_range"))
	build.ADDQ(m.start, row)
	return row
}

// endChecked ends a kernel that picks rows.
func endChecked() {
	leave := func(ok operand.U8) {
		result := build.GP8()
		build.MOVB(ok, result)
		build.Store(result, build.ReturnIndex(0))
		end()
	}
	leave(1)
	build.Label("out_of_range")
	leave(0)
}

// multiply goes through the columns in strips, so that a strip of the sums stays in
// registers and a strip of the dense matrix in the cache.
func multiply(name string, strips []span) {
	build.TEXT(name, build.NOSPLIT, "func(dst, dense []float32, width int, starts, index []int32, value []float32) bool")
	build.Pragma("noescape")
	width := build.Load(build.Param("width"), build.GP64())
	dense, dst, index, value := denseMatrix(width), base("dst"), base("index"), base("value")
	spans("by", width, []reg.Register{dst, dense.start}, strips, func(s span) {
		starts, rows, out := base("starts"), length("starts"), build.GP64()
		build.MOVQ(dst, out)
		build.DECQ(rows)
		blocks(s.label+"_row", rows, 1, 4, []reg.Register{starts}, func() {
			var sums []reg.VecVirtual
			for range s.registers {
				sums = append(sums, s.zero())
			}
			k := build.GP64()
			build.MOVL(at(starts, 0), k.As32())
			build.JMP(operand.LabelRef(s.label + "_more"))
			build.Label(s.label + "_entry")
			row, factor := dense.row(operand.Mem{Base: index, Index: k, Scale: 4}), s.register()
			build.VBROADCASTSS(operand.Mem{Base: value, Index: k, Scale: 4}, factor)
			for i, sum := range sums {
				build.VFMADD231PS(s.operand(at(row, s.bytes()*i)), factor, sum)
			}
			build.INCQ(k)
			build.Label(s.label + "_more")
			build.CMPL(k.As32(), at(starts, 4))
			build.JL(operand.LabelRef(s.label + "_entry"))
			for i, sum := range sums {
				s.store(sum, at(out, s.bytes()*i))
			}
			build.ADDQ(dense.stride, out)
		})
	})
	endChecked()
}

// dots takes several rows at once, which share the loads of x and the sums across lanes.
func dots() {
	begin("dots", "func(x, dense []float32, index []int32, out []float32) bool")
	dense, index, count, out := denseMatrix(length("x")), base("index"), length("index"), base("out")
	for _, group := range []int{4, 2, 1} {
		label := fmt.Sprint("rows", group)
		blocks(label, count, group, 4*group, []reg.Register{index, out}, func() {
			// Fewer rows have several sums each, lest each product wait for the one before.
			x, sums := base("x"), []reg.VecVirtual{zero(), zero(), zero(), zero()}
			var rows []reg.Register
			for r := range group {
				rows = append(rows, dense.row(at(index, 4*r)))
			}
			spans(label+"_by", length("x"), append([]reg.Register{x}, rows...), narrow(8, 1), func(s span) {
				for i := range s.registers {
					v := s.load(at(x, 32*i))
					for r, row := range rows {
						build.VFMADD231PS(s.operand(at(row, 32*i)), v, sums[(i*group+r)%4])
					}
				}
			})
			addAcross(sums, group, out)
		})
	}
	endChecked()
}

// addAcross adds to count numbers at out the lanes of four sums, of which every
// count-th belongs to the same number.
func addAcross(sums []reg.VecVirtual, count int, out reg.Register) {
	for i := count; i < len(sums); i++ {
		build.VADDPS(sums[i], sums[i%count], sums[i%count])
	}
	build.VHADDPS(sums[1], sums[0], sums[0])
	if count == 4 {
		build.VHADDPS(sums[3], sums[2], sums[2])
	}
	build.VHADDPS(sums[2], sums[0], sums[0])
	total, other := sums[0].AsX(), build.XMM()
	build.VEXTRACTF128(operand.U8(1), sums[0], other)
	build.VADDPS(other, total, total)
	move := map[int]func(...operand.Op){4: build.VMOVUPS, 2: build.VMOVSD, 1: build.VMOVSS}[count]
	move(at(out, 0), other)
	build.VADDPS(other, total, total)
	move(total, at(out, 0))
}
