package board

import "math"

// A numeral writes a count in features: one for its last digit, and a run of which as many hold as
// the rest of it. Few then hold at once, and still a large count is like those near it.
type numeral struct{ most, base int }

func newNumeral(most int) numeral {
	const highest, leastBase = 4096, 8
	most = max(0, min(most, highest))
	return numeral{most, max(leastBase, int(math.Ceil(math.Sqrt(float64(most)))))}
}

func (n numeral) features() int { return min(n.most, n.base-1) + n.most/n.base }
func (n numeral) active() int   { return min(n.most, 1) + n.most/n.base }

// write sets the features of a count, which begin at first.
func (n numeral) write(set []uint64, first, count int) {
	count = max(0, min(count, n.most))
	if digit := count % n.base; digit > 0 {
		setBit(set, first+digit-1)
	}
	for i := range count / n.base {
		setBit(set, first+n.base-1+i)
	}
}

func setBit(set []uint64, feature int) { set[uint(feature)/64] |= 1 << (uint(feature) % 64) }
