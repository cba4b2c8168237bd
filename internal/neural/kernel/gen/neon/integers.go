package main

import "fmt"

// These follow package kernel, whose tests compare the results.
const (
	// ceilingShift takes a sum at the ceiling to 2¹⁶, just past what 16 bits hold.
	ceilingShift = 6
	// squareShift scales a sum so that the high half of its square has 11 bits of fraction.
	squareShift = 4
)

// An evaluator writes the kernel of a kernel.Evaluator, to which e points.
type evaluator struct {
	*function
	e gpr
	// The lists of the features that have come and that have gone, and their lengths.
	lists, counts [2]gpr
	// Where the present strip begins in the sums, the rows and the weights, and the bytes
	// from one row of those to the next.
	sums, rows, weights, stride gpr
	// earlier is all ones once the outputs hold the total of a strip, and before that 0.
	earlier gpr
	scratch [9]gpr
}

// evaluate goes through the hidden layer in strips of up to 192 sums. A strip stays in
// 24 registers while it is updated, squared and multiplied by every output's weights.
func evaluate() *function {
	f := begin("evaluate", 8)
	e := evaluator{function: f, e: f.word("e+0(FP)"), lists: [2]gpr{f.gpr(), f.gpr()}, counts: [2]gpr{f.gpr(), f.gpr()}}
	for i := range e.scratch {
		e.scratch[i] = f.gpr()
	}
	e.listChanges()
	e.sums, e.rows, e.weights = f.word("Evaluator_sums(%s)", e.e), f.word("Evaluator_rows(%s)", e.e), f.word("Evaluator_weights(%s)", e.e)
	left := f.word("(Evaluator_sums+8)(%s)", e.e)
	e.stride, e.earlier = f.gpr(), f.word("ZR")
	f.op("LSL $1, %s, %s", left, e.stride)
	for _, registers := range []int{24, 16, 8} {
		label, strip := fmt.Sprint("by", 8*registers), vectors(8, registers)
		f.blocks(label, left, 8*registers, vectorBytes*registers, []gpr{e.sums, e.rows, e.weights}, func() {
			f.load(e.sums, 0, strip...)
			e.accumulate(label, strip)
			f.store(e.sums, 0, strip...)
			e.square(strip)
			e.output(label, strip)
		})
	}
	return f.end()
}

// listChanges lists the features that have come, and those that have gone. For each word
// it writes two of both whether or not there are so many, since the end of a loop over a
// word's bits would be a mispredicted branch.
func (e *evaluator) listChanges() {
	old, now, words, first, word, feature, less := e.scratch[0], e.scratch[1], e.scratch[2], e.scratch[3], e.scratch[4], e.scratch[5], e.scratch[6]
	changed := e.scratch[7:9]
	e.op("MOVD Evaluator_added(%s), %s", e.e, e.lists[0])
	e.op("MOVD Evaluator_removed(%s), %s", e.e, e.lists[1])
	e.op("MOVD Evaluator_old(%s), %s", e.e, old)
	e.op("LDP Evaluator_now(%s), (%s, %s)", e.e, now, words)
	for _, r := range []gpr{first, e.counts[0], e.counts[1]} {
		e.op("MOVD ZR, %s", r)
	}
	e.label("word")
	e.op("MOVD.P 8(%s), %s", now, word)
	e.op("MOVD (%s), %s", old, changed[1])
	e.op("MOVD.P %s, 8(%s)", word, old)
	e.op("BIC %s, %s, %s", changed[1], word, changed[0])
	e.op("BIC %s, %s", word, changed[1])
	e.label("bits")
	for range 2 {
		for side, bits := range changed {
			e.op("RBIT %s, %s", bits, feature)
			e.op("CLZ %s, %s", feature, feature)
			e.op("ADD %s, %s", first, feature)
			e.op("MOVW %s, (%s)(%s<<2)", feature, e.lists[side], e.counts[side])
			e.op("SUBS $1, %s, %s", bits, less) // which sets the carry if there was a bit
			e.op("ADC ZR, %s", e.counts[side])
			e.op("AND %s, %s", less, bits)
		}
	}
	e.op("ORR %s, %s, %s", changed[0], changed[1], word)
	e.op("CBNZ %s, bits", word)
	e.op("ADD $64, %s", first)
	e.op("SUB $1, %s", words)
	e.op("CBNZ %s, word", words)
}

// accumulate adds one row and subtracts another in each round, with a row of zeros where
// a list has run out. That takes no branch on a row's sign, and no multiplication by it,
// which Cortex and Neoverse cores do at half the rate of an addition or less.
func (e *evaluator) accumulate(label string, strip []vec) {
	round, rounds, zeros, rows := e.scratch[0], e.scratch[1], e.scratch[2], e.scratch[3:5]
	e.op("CMP %s, %s", e.counts[0], e.counts[1])
	e.op("CSEL GT, %s, %s, %s", e.counts[1], e.counts[0], rounds)
	e.op("CBZ %s, %s_same", rounds, label)
	e.op("MOVD Evaluator_zeros(%s), %s", e.e, zeros)
	e.op("MOVD ZR, %s", round)
	e.label(label + "_rows")
	for side, row := range rows {
		e.op("MOVWU (%s)(%s<<2), %s", e.lists[side], round, row)
		e.op("MADD %s, %s, %s, %s", e.stride, e.rows, row, row)
		e.op("CMP %s, %s", e.counts[side], round)
		e.op("CSEL LT, %s, %s, %s", row, zeros, row)
	}
	for i := 0; i < len(strip); i += 2 {
		e.load(rows[0], vectorBytes*i, 0, 1)
		e.load(rows[1], vectorBytes*i, 2, 3)
		for j, sum := range strip[i : i+2] {
			e.op("VSUB V%d.H8, V%[2]d.H8, V%[2]d.H8", 2+j, j)
			e.op("VADD V%d.H8, V%[2]d.H8, V%[2]d.H8", j, sum)
		}
	}
	e.op("ADD $1, %s", round)
	e.op("CMP %s, %s", rounds, round)
	e.op("BLT %s_rows", label)
	e.label(label + "_same")
}

// square turns sums into units. A saturating shift clamps at both ends in one instruction.
// It leaves the ceiling short by 1, which the rounding of the shift back makes good.
func (e *evaluator) square(strip []vec) {
	for _, v := range strip {
		e.shift(sqshlu, v, v, ceilingShift)
		e.shift(urshr, v, v, ceilingShift-squareShift)
		e.binary(sqrdmulh, v, v, v)
	}
}

// output adds the strip's part to each output. The products go to six totals in turn, so
// that each need not wait for the one before.
func (e *evaluator) output(label string, strip []vec) {
	out, left, weights, total, before := e.scratch[0], e.scratch[1], e.scratch[2], e.scratch[3], e.scratch[4]
	totals := vectors(2, 6)
	e.op("LDP Evaluator_out(%s), (%s, %s)", e.e, out, left)
	e.op("MOVD %s, %s", e.weights, weights)
	e.label(label + "_output")
	span{function: e.function, registers: len(strip)}.stream(weights, func(i int, v vec) {
		for half := range 2 {
			kind, turn := smlal, 2*i+half
			if turn < len(totals) {
				kind = smull
			}
			e.widening(kind, half == 1, totals[turn%len(totals)], strip[i], v)
		}
	})
	fold(totals, func(to, from vec) { e.op("VADD V%d.S4, V%[2]d.S4, V%[2]d.S4", from, to) })
	e.op("VADDV V%[1]d.S4, V%[1]d", totals[0])
	e.op("FMOVS F%d, %s", totals[0], total)
	e.op("MOVWU (%s), %s", out, before)
	e.op("AND %s, %s", e.earlier, before)
	e.op("ADDW %s, %s", before, total)
	e.op("MOVW.P %s, 4(%s)", total, out)
	e.op("ADD %s, %s", e.stride, weights)
	e.op("SUB $1, %s", left)
	e.op("CBNZ %s, %s_output", left, label)
	e.op("MOVD $-1, %s", e.earlier)
}
