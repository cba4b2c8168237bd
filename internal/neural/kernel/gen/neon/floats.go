package main

import "fmt"

// A span is a run of floats that is handled at once: some whole registers, or a single
// number in the first lane of one, so that any length works with the same instructions.
type span struct {
	*function
	name      string
	registers int
	single    bool
}

// spans covers left floats with spans of the sizes given, the widest first, and then
// single numbers.
func (f *function) spans(label string, left gpr, pointers []gpr, sizes []int, body func(span)) {
	for _, registers := range sizes {
		s := span{f, fmt.Sprint(label, 4*registers), registers, false}
		f.blocks(s.name, left, 4*registers, vectorBytes*registers, pointers, func() { body(s) })
	}
	s := span{f, label + "1", 1, true}
	f.blocks(s.name, left, 1, 4, pointers, func() { body(s) })
}

// read loads the span into registers from the first.
func (s span) read(from gpr, first vec) []vec {
	list := vectors(first, s.registers)
	if s.single {
		s.op("FMOVS (%s), F%d", from, first) // which clears the other lanes
	} else {
		s.load(from, 0, list...)
	}
	return list
}

func (s span) write(to gpr, list []vec) {
	if s.single {
		s.op("FMOVS F%d, (%s)", list[0], to)
	} else {
		s.store(to, 0, list...)
	}
}

// stream hands each register's worth of the span to use. It needs only V0 and V1, since
// the processor renames them.
func (s span) stream(from gpr, use func(i int, v vec)) {
	if s.registers == 1 {
		use(0, s.read(from, 0)[0])
		return
	}
	for i := 0; i < s.registers; i += 2 {
		s.load(from, vectorBytes*i, 0, 1)
		use(i, 0)
		use(i+1, 1)
	}
}

// broadcast fills a register with a float argument.
func (f *function) broadcast(name string, offset int, v vec) {
	f.op("FMOVS %s+%d(FP), F%d", name, offset, v)
	f.op("VDUP V%[1]d.S[0], V%[1]d.S4", v)
}

var elementwise = []int{8, 1}

func add() *function {
	f := begin("add", 48)
	dst, src := f.base("dst", 0), f.base("src", 24)
	f.spans("by", f.length("dst", 0), []gpr{dst, src}, elementwise, func(s span) {
		sums := s.read(dst, 8)
		s.stream(src, func(i int, v vec) { f.binary(fadd, sums[i], sums[i], v) })
		s.write(dst, sums)
	})
	return f.end()
}

func product() *function {
	const factor = 31
	f := begin("product", 76)
	dst, a, b := f.base("dst", 0), f.base("a", 24), f.base("b", 48)
	f.broadcast("factor", 72, factor)
	f.spans("by", f.length("dst", 0), []gpr{dst, a, b}, elementwise, func(s span) {
		results := s.read(a, 8)
		s.stream(b, func(i int, v vec) {
			f.binary(fmul, results[i], results[i], factor)
			f.binary(fmul, results[i], results[i], v)
		})
		s.write(dst, results)
	})
	return f.end()
}

func clamp() *function {
	const floor, ceiling = 30, 31
	f := begin("clamp", 28)
	x := f.base("x", 0)
	f.zero(floor)
	f.broadcast("ceiling", 24, ceiling)
	f.spans("by", f.length("x", 0), []gpr{x}, elementwise, func(s span) {
		results := s.read(x, 8)
		for _, v := range results {
			f.binary(fmax, v, v, floor)
			f.binary(fmin, v, v, ceiling)
		}
		s.write(x, results)
	})
	return f.end()
}

func gate() *function {
	const open, floor, ceiling = 29, 30, 31
	f := begin("gate", 76)
	dst, grad, y := f.base("dst", 0), f.base("grad", 24), f.base("y", 48)
	f.zero(floor)
	f.broadcast("ceiling", 72, ceiling)
	and := func(d, m vec) { f.op("VAND V%d.B16, V%[2]d.B16, V%[2]d.B16", m, d) }
	f.spans("by", f.length("dst", 0), []gpr{dst, grad, y}, elementwise, func(s span) {
		results := s.read(grad, 8)
		s.stream(y, func(i int, v vec) {
			f.binary(fcmgt, open, v, floor)
			f.binary(fcmgt, v, ceiling, v)
			and(open, v)
			and(results[i], open)
		})
		s.write(dst, results)
	})
	return f.end()
}

func adam() *function {
	const (
		// The fields of a kernel.AdamStep in their order, and the limit's negative.
		rate, beta1, beta2, epsilon, limit, floor, keep, lowest vec = 24, 25, 26, 27, 28, 29, 30, 31

		sample, old, first, second, weight vec = 0, 1, 2, 3, 4
	)
	f := begin("adam", 104)
	w, m, v, grad, step := f.base("w", 0), f.base("m", 24), f.base("v", 48), f.base("grad", 72), f.word("step+96(FP)")
	for field := rate; field <= keep; field++ {
		f.op("VLD1R.P 4(%s), [V%d.S4]", step, field)
	}
	f.unary(fneg, lowest, limit)
	// The root and the division set the pace, so wider spans would gain nothing.
	f.spans("by", f.length("w", 0), []gpr{w, m, v, grad}, []int{1}, func(s span) {
		average := func(pointer gpr, beta, moment vec) {
			s.read(pointer, old)
			f.binary(fsub, old, old, sample)
			f.binary(fadd, moment, sample, floor)
			f.fmla(moment, old, beta)
			s.write(pointer, []vec{moment})
		}
		s.read(grad, sample)
		average(m, beta1, first)
		f.binary(fmul, sample, sample, sample)
		average(v, beta2, second)
		f.unary(fsqrt, second, second)
		f.binary(fadd, second, second, epsilon)
		f.binary(fdiv, first, first, second)
		s.read(w, weight)
		f.binary(fmul, weight, weight, keep)
		f.op("VFMLS V%d.S4, V%d.S4, V%d.S4", rate, first, weight)
		f.binary(fmax, weight, weight, lowest)
		f.binary(fmin, weight, weight, limit)
		s.write(w, []vec{weight})
	})
	return f.end()
}
