package datasets

import (
	"maps"
	"math/bits"
)

// exactLimit is how many a Distinct counts exactly. Beyond it the count is an
// estimate, good to about 0.3%.
const exactLimit = 1 << 18

// Distinct counts different games in bounded memory. It keeps the hashes that end in at least some
// number of zero bits, and raises that number whenever it holds too many. Its zero value is empty.
type Distinct struct {
	seen  map[uint64]struct{}
	zeros int
}

// Add counts a game by its Hash.
func (c *Distinct) Add(hash uint64) {
	if bits.TrailingZeros64(hash) < c.zeros {
		return
	}
	if c.seen == nil {
		c.seen = map[uint64]struct{}{}
	}
	c.seen[hash] = struct{}{}
	if len(c.seen) > exactLimit {
		c.zeros++
		maps.DeleteFunc(c.seen, func(h uint64, _ struct{}) bool { return bits.TrailingZeros64(h) < c.zeros })
	}
}

// Count returns the number of different hashes, given how many were added.
func (c *Distinct) Count(added int64) int64 { return min(int64(len(c.seen))<<c.zeros, added) }
