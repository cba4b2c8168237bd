// Command gen writes the amd64 kernels of package kernel. It is a module of its
// own so that the product does not depend on avo.
package main

import (
	"github.com/mmcloughlin/avo/build"
	"github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

func main() {
	build.ConstraintExpr("!purego")
	multiply("multiplyAVX2", narrow(8, 2, 1))
	multiply("multiplyAVX512", append([]span{{registers: 16, wide: true}, {registers: 8, wide: true}}, narrow(8, 2, 1)...))
	dots()
	add()
	clamp()
	gate()
	adam()
	product()
	evaluate()
	build.Generate()
}

func begin(name, signature string) {
	build.TEXT(name+"AVX2", build.NOSPLIT, signature)
	build.Pragma("noescape")
}

func end() {
	build.VZEROUPPER()
	build.RET()
}

func base(name string) reg.Register   { return build.Load(build.Param(name).Base(), build.GP64()) }
func length(name string) reg.Register { return build.Load(build.Param(name).Len(), build.GP64()) }

func at(pointer reg.Register, offset int) operand.Mem {
	return operand.Mem{Base: pointer, Disp: offset}
}

func zero() reg.VecVirtual {
	v := build.YMM()
	build.VPXOR(v, v, v)
	return v
}

// blocks repeats body while left holds a whole block of elements, and moves the
// pointers on by a block of that many bytes each time.
func blocks(label string, left reg.Register, elements, bytes int, pointers []reg.Register, body func()) {
	build.Label(label)
	build.CMPQ(left, operand.U32(elements))
	build.JL(operand.LabelRef(label + "_done"))
	body()
	for _, pointer := range pointers {
		build.ADDQ(operand.U32(bytes), pointer)
	}
	build.SUBQ(operand.U32(elements), left)
	build.JMP(operand.LabelRef(label))
	build.Label(label + "_done")
}

// each runs body for every counter value below count.
func each(label string, count reg.Register, body func(counter reg.Register)) {
	counter := build.GP64()
	build.XORQ(counter, counter)
	build.TESTQ(count, count)
	build.JZ(operand.LabelRef(label + "_done"))
	build.Label(label)
	body(counter)
	build.INCQ(counter)
	build.CMPQ(counter, count)
	build.JL(operand.LabelRef(label))
	build.Label(label + "_done")
}
