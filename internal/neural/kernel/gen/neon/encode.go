package main

import "fmt"

// Go's assembler lacks the instructions below. Each is built here from its fields, as
// the Arm Architecture Reference Manual gives them under "Advanced SIMD", and is written
// as a word with Arm's syntax beside it. As there, the destination comes first.

// An instruction is one of a class of encodings, with the fields that tell it from the rest.
type instruction struct {
	name            string
	u, size, opcode uint32
}

// The class "three same", on four floats or, for sqrdmulh, eight 16-bit integers.
var (
	fadd  = instruction{"fadd", 0, 0b00, 0b11010}
	faddp = instruction{"faddp", 1, 0b00, 0b11010} // adds neighbours
	fsub  = instruction{"fsub", 0, 0b10, 0b11010}
	fmul  = instruction{"fmul", 1, 0b00, 0b11011}
	fdiv  = instruction{"fdiv", 1, 0b00, 0b11111}
	fmax  = instruction{"fmax", 0, 0b00, 0b11110} // these two keep a NaN
	fmin  = instruction{"fmin", 0, 0b10, 0b11110}
	fcmgt = instruction{"fcmgt", 1, 0b10, 0b11100} // all ones where n > m

	sqrdmulh = instruction{"sqrdmulh", 1, 0b01, 0b10110} // (n·m + 2¹⁴) >> 15
)

// The class "two-register miscellaneous", on four floats.
var (
	fneg  = instruction{"fneg", 1, 0b10, 0b01111}
	fsqrt = instruction{"fsqrt", 1, 0b10, 0b11111}
)

// The class "three different": four products of 16-bit integers, in 32 bits.
var (
	smull = instruction{"smull", 0, 0b01, 0b1100}
	smlal = instruction{"smlal", 0, 0b01, 0b1000} // adds them to the destination
)

// The class "shift by immediate", on eight 16-bit integers. It has no size field.
var (
	sqshlu = instruction{"sqshlu", 1, 0, 0b01100} // left, saturating from signed to unsigned
	urshr  = instruction{"urshr", 1, 0, 0b00100}  // right, unsigned, rounding
)

// q is the bit for a whole register, or in a widening instruction for its upper half.
const q = 1 << 30

// encode adds the fields that every class has in the same place.
func (f *function) encode(i instruction, rest uint32, d, n vec, syntax string, args ...any) {
	word := i.u<<29 | 0b01110<<24 | i.size<<22 | rest | uint32(n)<<5 | uint32(d)
	f.op("WORD $0x%08x // %s%s", word, i.name, fmt.Sprintf(syntax, args...))
}

func (f *function) binary(i instruction, d, n, m vec) {
	lanes := "4s"
	if i == sqrdmulh {
		lanes = "8h"
	}
	f.encode(i, q|1<<21|uint32(m)<<16|i.opcode<<11|1<<10, d, n, " v%[2]d.%[1]s, v%[3]d.%[1]s, v%[4]d.%[1]s", lanes, d, n, m)
}

func (f *function) unary(i instruction, d, n vec) {
	f.encode(i, q|1<<21|i.opcode<<12|1<<11, d, n, " v%d.4s, v%d.4s", d, n)
}

// widening takes the lower halves of n and m, or the upper ones.
func (f *function) widening(i instruction, upper bool, d, n, m vec) {
	rest, syntax := 1<<21|uint32(m)<<16|i.opcode<<12, " v%d.4s, v%d.4h, v%d.4h"
	if upper {
		rest, syntax = rest|q, "2 v%d.4s, v%d.8h, v%d.8h"
	}
	f.encode(i, rest, d, n, syntax, d, n, m)
}

func (f *function) shift(i instruction, d, n vec, bits uint32) {
	const laneBits = 16
	immediate := laneBits + bits
	if i == urshr {
		immediate = 2*laneBits - bits
	}
	f.encode(i, q|1<<24|immediate<<16|i.opcode<<11|1<<10, d, n, " v%d.8h, v%d.8h, #%d", d, n, bits)
}

// fmla adds n·m to d. The assembler has this one.
func (f *function) fmla(d, n, m vec) { f.op("VFMLA V%d.S4, V%d.S4, V%d.S4", m, n, d) }

// fmlaByLane adds to d the product of n and the first lane of m, which so needs no
// broadcast. Its class is "vector x indexed element".
func (f *function) fmlaByLane(d, n, m vec) {
	i := instruction{"fmla", 0, 0b10, 0b0001}
	f.encode(i, q|1<<24|uint32(m)<<16|i.opcode<<12, d, n, " v%d.4s, v%d.4s, v%d.s[0]", d, n, m)
}
