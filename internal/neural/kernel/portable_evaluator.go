package kernel

import (
	"math/bits"
	"unsafe"
)

// units holds the unit of every sum, by the sum's bits. That is quicker than two
// comparisons and a product, and only the few kilobytes near 0 are ever in use.
var units [1 << 16]int16

func init() {
	const dropped = 2*SumBits - squareBits
	for sum := range 1 << 15 {
		clamped := min(sum, Ceiling<<SumBits)
		units[sum] = int16((clamped*clamped + 1<<(dropped-1)) >> dropped)
	}
}

func evaluate(e *Evaluator) {
	added, removed := e.added[:0], e.removed[:0]
	for w, word := range e.now {
		added, removed = appendBits(added, 64*w, word&^e.old[w]), appendBits(removed, 64*w, e.old[w]&^word)
		e.old[w] = word
	}
	for i := range max(len(added), len(removed)) {
		exchange(e.sums, e.row(added, i), e.row(removed, i))
	}
	for o := range e.out {
		e.out[o] = weigh(e.sums, e.weights[o*len(e.sums):])
	}
}

func appendBits(list []int32, first int, word uint64) []int32 {
	for ; word != 0; word &= word - 1 {
		list = append(list, int32(first+bits.TrailingZeros64(word)))
	}
	return list
}

// row begins with the row of a listed feature, or with zeros past the end of the list.
func (e *Evaluator) row(list []int32, i int) []int16 {
	if i >= len(list) {
		return e.zeros
	}
	return e.rows[int(list[i])*len(e.sums):]
}

// A block is sixteen numbers, four to a word.
type block [4]uint64

func blocks(x []int16) []block { return unsafe.Slice((*block)(unsafe.Pointer(&x[0])), len(x)/16) }

// exchange adds one row to the sums and subtracts another, four numbers at a time. With
// its sign bit flipped a number is itself plus 2¹⁵, and a word is then a plain sum of four
// such, each in its place. Any carry between them is undone by the time that all fit again.
func exchange(sums, plus, minus []int16) {
	const signs = 0x8000_8000_8000_8000
	word := func(s, p, m uint64) uint64 { return ((s ^ signs) + (p ^ signs) - (m ^ signs)) ^ signs }
	all := blocks(sums)
	pluses, minuses := blocks(plus)[:len(all)], blocks(minus)[:len(all)]
	for i := range all {
		s, p, m := &all[i], &pluses[i], &minuses[i]
		s[0] = word(s[0], p[0], m[0])
		s[1] = word(s[1], p[1], m[1])
		s[2] = word(s[2], p[2], m[2])
		s[3] = word(s[3], p[3], m[3])
	}
}

func weigh(sums, weights []int16) (total int32) {
	term := func(sum, weight int16) int32 { return int32(units[uint16(sum)]) * int32(weight) }
	for i := 0; i+8 <= len(sums); i += 8 {
		s, w := sums[i:i+8:i+8], weights[i:i+8:i+8]
		total += term(s[0], w[0]) + term(s[1], w[1]) + term(s[2], w[2]) + term(s[3], w[3])
		total += term(s[4], w[4]) + term(s[5], w[5]) + term(s[6], w[6]) + term(s[7], w[7])
	}
	return total
}
