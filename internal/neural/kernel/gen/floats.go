package main

import (
	"fmt"

	"github.com/mmcloughlin/avo/build"
	"github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

// A span is the part of a float vector that one pass of a loop handles: some
// whole registers, or at the end of the vector a single number.
type span struct {
	label     string
	registers int
	single    bool
	wide      bool // AVX-512 registers
}

func narrow(registers ...int) (all []span) {
	for _, count := range registers {
		all = append(all, span{registers: count})
	}
	return all
}

func (s span) bytes() int { return int(s.register().Size()) }

func (s span) register() reg.VecVirtual {
	if s.wide {
		return build.ZMM()
	}
	return build.YMM()
}

func (s span) zero() reg.VecVirtual {
	if !s.wide {
		return zero()
	}
	v := s.register()
	build.VPXORD(v, v, v)
	return v
}

func (s span) load(from operand.Mem) reg.VecVirtual {
	v := build.YMM()
	if s.single {
		build.VMOVSS(from, v.AsX()) // clears the other lanes
	} else {
		build.VMOVUPS(from, v)
	}
	return v
}

func (s span) loadAll(pointer reg.Register) []reg.VecVirtual {
	var all []reg.VecVirtual
	for i := range s.registers {
		all = append(all, s.load(at(pointer, 32*i)))
	}
	return all
}

// operand is memory in a form that a whole-register instruction may read.
func (s span) operand(from operand.Mem) operand.Op {
	if s.single {
		return s.load(from)
	}
	return from
}

func (s span) store(v reg.VecVirtual, to operand.Mem) {
	if s.single {
		build.VMOVSS(v.AsX(), to)
	} else {
		build.VMOVUPS(v, to)
	}
}

// spans covers left floats, with the spans given and then with single numbers.
func spans(label string, left reg.Register, pointers []reg.Register, sizes []span, body func(span)) {
	for _, s := range sizes {
		bytes := s.bytes() * s.registers
		s.label = fmt.Sprint(label, bytes/4)
		blocks(s.label, left, bytes/4, bytes, pointers, func() { body(s) })
	}
	blocks(label+"1", left, 1, 4, pointers, func() { body(span{label: label + "1", registers: 1, single: true}) })
}

func broadcast(from operand.Mem) reg.VecVirtual {
	v := build.YMM()
	build.VBROADCASTSS(from, v)
	return v
}

func broadcastParam(name string) reg.VecVirtual {
	v := build.YMM()
	build.VBROADCASTSS(build.Load(build.Param(name), build.XMM()), v)
	return v
}

func add() {
	begin("add", "func(dst, src []float32)")
	dst, src := base("dst"), base("src")
	spans("by", length("dst"), []reg.Register{dst, src}, narrow(4, 1), func(s span) {
		for i, v := range s.loadAll(dst) {
			build.VADDPS(s.operand(at(src, 32*i)), v, v)
			s.store(v, at(dst, 32*i))
		}
	})
	end()
}

func product() {
	begin("product", "func(dst, a, b []float32, factor float32)")
	dst, a, b, factor := base("dst"), base("a"), base("b"), broadcastParam("factor")
	spans("by", length("dst"), []reg.Register{dst, a, b}, narrow(4, 1), func(s span) {
		for i, v := range s.loadAll(a) {
			build.VMULPS(factor, v, v)
			build.VMULPS(s.operand(at(b, 32*i)), v, v)
			s.store(v, at(dst, 32*i))
		}
	})
	end()
}

// In the minima and maxima below, the value is the first operand: the one that
// comes out when either is NaN, so that a NaN is never clamped away unnoticed.

func clamp() {
	begin("clamp", "func(x []float32, ceiling float32)")
	x := base("x")
	ceiling, floor := broadcastParam("ceiling"), zero()
	spans("by", length("x"), []reg.Register{x}, narrow(4, 1), func(s span) {
		for i, v := range s.loadAll(x) {
			build.VMAXPS(v, floor, v)
			build.VMINPS(v, ceiling, v)
			s.store(v, at(x, 32*i))
		}
	})
	end()
}

func gate() {
	const less, greater = operand.U8(0x11), operand.U8(0x1e)
	begin("gate", "func(dst, grad, y []float32, ceiling float32)")
	dst, grad, y := base("dst"), base("grad"), base("y")
	ceiling, floor := broadcastParam("ceiling"), zero()
	spans("by", length("dst"), []reg.Register{dst, grad, y}, narrow(4, 1), func(s span) {
		for i, v := range s.loadAll(y) {
			open := build.YMM()
			build.VCMPPS(greater, floor, v, open)
			build.VCMPPS(less, ceiling, v, v)
			build.VANDPS(v, open, open)
			build.VANDPS(s.operand(at(grad, 32*i)), open, open)
			s.store(open, at(dst, 32*i))
		}
	})
	end()
}

func adam() {
	begin("adam", "func(w, m, v, grad []float32, step *struct{Rate, Beta1, Beta2, Epsilon, Limit, Floor, Keep float32})")
	w, m, v, grad := base("w"), base("m"), base("v"), base("grad")
	step := build.Load(build.Param("step"), build.GP64())
	field := func(i int) reg.VecVirtual { return broadcast(at(step, 4*i)) }
	rate, beta1, beta2, epsilon, limit, floor := field(0), field(1), field(2), field(3), field(4), field(5)
	keep, lowest := field(6), zero()
	build.VSUBPS(limit, lowest, lowest)
	spans("by", length("w"), []reg.Register{w, m, v, grad}, narrow(1), func(s span) {
		average := func(pointer reg.Register, beta, sample reg.VecVirtual) reg.VecVirtual {
			moment := s.load(at(pointer, 0))
			build.VSUBPS(sample, moment, moment)
			build.VFMADD213PS(sample, beta, moment)
			build.VADDPS(floor, moment, moment)
			s.store(moment, at(pointer, 0))
			return moment
		}
		g := s.load(at(grad, 0))
		first := average(m, beta1, g)
		build.VMULPS(g, g, g)
		second := average(v, beta2, g)
		build.VSQRTPS(second, second)
		build.VADDPS(epsilon, second, second)
		build.VDIVPS(second, first, first)
		weight := s.load(at(w, 0))
		build.VMULPS(keep, weight, weight)
		build.VFNMADD231PS(first, rate, weight)
		build.VMAXPS(weight, lowest, weight)
		build.VMINPS(weight, limit, weight)
		s.store(weight, at(w, 0))
	})
	end()
}
