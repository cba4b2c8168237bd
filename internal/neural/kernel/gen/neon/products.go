package main

import "fmt"

// A matrix is the argument "dense", whose rows a kernel picks by number.
type matrix struct {
	*function
	start, stride, lastRow gpr // lastRow in bytes from the start
}

// dense is the second argument of both products.
func (f *function) dense(width gpr) matrix {
	m := matrix{f, f.base("dense", 24), f.gpr(), f.length("dense", 24)}
	f.op("SUB %s, %s", width, m.lastRow)
	f.op("LSL $2, %s", m.lastRow)
	f.op("LSL $2, %s, %s", width, m.stride)
	return m
}

// row sets r to the address of the row whose number is in memory, and leaves the kernel
// if there is none such.
func (m matrix) row(r gpr, number string) {
	m.op("MOVWU %s, %s", number, r)
	m.op("MUL %s, %s", m.stride, r)
	m.op("CMP %s, %s", m.lastRow, r)
	m.op("BGT out_of_range")
	m.op("ADD %s, %s", m.start, r)
}

// endChecked ends a kernel that picks rows, and has its result at some offset.
func (f *function) endChecked(offset int) *function {
	f.op("MOVD $1, R0")
	f.op("MOVB R0, ret+%d(FP)", offset)
	f.end()
	f.label("out_of_range")
	f.op("MOVB ZR, ret+%d(FP)", offset)
	return f.end()
}

// multiply goes through the columns in strips, so that a strip of the sums stays in
// registers and a strip of the dense matrix in the cache.
func multiply() *function {
	const factor = 2
	f := begin("multiply", 129)
	dst, width := f.base("dst", 0), f.word("width+48(FP)")
	dense, firstStart, rows := f.dense(width), f.base("starts", 56), f.length("starts", 56)
	index, value := f.base("index", 80), f.base("value", 104)
	starts, left, out, k, end, row := f.gpr(), f.gpr(), f.gpr(), f.gpr(), f.gpr(), f.gpr()
	f.spans("by", width, []gpr{dst, dense.start}, []int{24, 16, 8, 2, 1}, func(s span) {
		f.op("MOVD %s, %s", firstStart, starts)
		f.op("MOVD %s, %s", dst, out)
		f.op("SUB $1, %s, %s", rows, left)
		f.blocks(s.name+"_row", left, 1, 4, []gpr{starts}, func() {
			sums := vectors(8, s.registers)
			f.zero(sums...)
			f.op("LDPW (%s), (%s, %s)", starts, k, end)
			f.op("B %s_more", s.name)
			f.label(s.name + "_entry")
			dense.row(row, fmt.Sprintf("(%s)(%s<<2)", index, k))
			f.op("FMOVS (%s)(%s<<2), F%d", value, k, factor)
			s.stream(row, func(i int, v vec) { f.fmlaByLane(sums[i], v, factor) })
			f.op("ADD $1, %s", k)
			f.label(s.name + "_more")
			f.op("CMP %s, %s", end, k)
			f.op("BLT %s_entry", s.name)
			s.write(out, sums)
			f.op("ADD %s, %s", dense.stride, out)
		})
	})
	return f.endChecked(128)
}

// dots takes four rows at once where it can, which share the loads of x and the sums
// across lanes. Each row has several sums, lest each product wait for the one before.
func dots() *function {
	f := begin("dots", 97)
	firstX, width := f.base("x", 0), f.length("x", 0)
	dense, index, count, out := f.dense(width), f.base("index", 48), f.length("index", 48), f.base("out", 72)
	x, left, addresses := f.gpr(), f.gpr(), []gpr{f.gpr(), f.gpr(), f.gpr(), f.gpr()}
	for _, group := range []struct{ rows, sumsEach int }{{4, 4}, {1, 8}} {
		label, rows := fmt.Sprint("rows", group.rows), addresses[:group.rows]
		f.blocks(label, count, len(rows), 4*len(rows), []gpr{index, out}, func() {
			sums := make([][]vec, len(rows))
			for r, row := range rows {
				dense.row(row, fmt.Sprintf("%d(%s)", 4*r, index))
				sums[r] = vectors(vec(16+r*group.sumsEach), group.sumsEach)
				f.zero(sums[r]...)
			}
			f.op("MOVD %s, %s", firstX, x)
			f.op("MOVD %s, %s", width, left)
			f.spans(label+"_by", left, append([]gpr{x}, rows...), []int{8, 1}, func(s span) {
				xs := s.read(x, 8)
				for r, row := range rows {
					s.stream(row, func(i int, v vec) { f.fmla(sums[r][i%group.sumsEach], v, xs[i]) })
				}
			})
			f.addAcross(sums, out)
		})
	}
	return f.endChecked(96)
}

// addAcross adds all lanes of each row's sums to its number at out, for one row or four.
func (f *function) addAcross(sums [][]vec, out gpr) {
	for _, list := range sums {
		fold(list, func(to, from vec) { f.binary(fadd, to, to, from) })
	}
	total, results := sums[0][0], span{function: f, registers: 1, single: len(sums) == 1}
	if results.single {
		f.binary(faddp, total, total, total)
		f.binary(faddp, total, total, total)
	} else {
		f.binary(faddp, total, total, sums[1][0])
		f.binary(faddp, sums[2][0], sums[2][0], sums[3][0])
		f.binary(faddp, total, total, sums[2][0])
	}
	f.binary(fadd, total, total, results.read(out, 0)[0])
	results.write(out, []vec{total})
}
