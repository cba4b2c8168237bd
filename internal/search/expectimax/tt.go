package expectimax

import (
	"math/bits"
	"unsafe"
)

// A hashTable keeps the values of positions, each for one depth: values of different depths lean
// different ways, so a deeper one would spoil a comparison. A search of one ply never makes it.
type hashTable struct {
	bytes   int
	entries []entry
	clears  uint64
}

type entry struct {
	key    uint64
	scores Scores
}

// clear takes no time: it changes every key.
func (t *hashTable) clear() { t.clears++ }

// find returns the place of a position's value, and the key that is there if the value is. The place
// does not depend on the clears, so that neither does a search.
func (t *hashTable) find(hash uint64, depth int, selective bool) (slot *entry, key uint64) {
	if t.entries == nil {
		t.entries = make([]entry, max(1, t.bytes/int(unsafe.Sizeof(entry{}))))
	}
	if selective {
		depth = -depth
	}
	hash += uint64(depth) * 0x9e3779b97f4a7c15
	place, _ := bits.Mul64(hash, uint64(len(t.entries)))
	return &t.entries[place], hash + t.clears
}
