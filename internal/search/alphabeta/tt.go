package alphabeta

import (
	"math"
	"math/bits"
	"sync/atomic"

	"github.com/kingmaker/kingmaker/internal/search"
	"github.com/kingmaker/kingmaker/rules"
)

// A bound says how a stored score relates to the true one.
type bound uint8

const (
	atLeast bound = 1 << iota
	atMost
)

func boundOf(score, alpha, beta int) bound {
	switch {
	case score >= beta:
		return atLeast
	case score <= alpha:
		return atMost
	}
	return atLeast | atMost
}

const noEval int = math.MinInt16

// An entry is what the hash table knows of a position. Its move only orders the legal ones,
// so a collision can cost time but never yield an illegal move. With no more than four
// fields to a struct, the compiler keeps it in registers.
type entry struct {
	body
	depth int8
	bound bound
	wasPV bool
}

// unknown is the entry of a position that the hash table does not hold.
var unknown = entry{body: body{move: noMove, eval: math.MinInt16}}

type body struct {
	move        rules.Move
	score, eval int16
}

// A slot holds an entry in two words. From its top, head has the upper half of the key,
// the depth, the age, the bound, wasPV, and a version that is odd while a thread is writing.
// A reader that finds the same even version before and after has a body that belongs to it.
type slot struct{ head, body uint64 }

const (
	checkShift, depthShift, ageShift, boundShift = 32, 24, 16, 14

	pvBit       = 1 << 13
	versionMask = pvBit - 1
	writing     = 1
)

// A bucket fills a cache line.
type bucket [4]slot

const bucketBytes = 64

// transpositions are the hash table. Each thread has a copy, with the same buckets.
type transpositions struct {
	buckets []bucket
	age     uint8 // counts searches
	shared  bool  // without that, stores can do without the cost of atomic writes
}

func newTranspositions(bytes int) transpositions {
	return transpositions{buckets: newBuckets(1 << (bits.Len(uint(max(1, bytes/bucketBytes))) - 1))}
}

func (t *transpositions) clear() {
	clear(t.buckets)
	t.age = 0
}

// ttKey tells apart visits whose draw counters are far along and differ, since
// a win in one may be a draw in the other; and those that skip a move.
func ttKey(hash uint64, reversible int, excluded rules.Move) uint64 {
	const fresh, step = 32, 8
	return hash ^ uint64(max(0, reversible-fresh)/step)*0x9e3779b97f4a7c15 ^ uint64(^excluded)*0xd6e8feb86659fd93
}

func (t *transpositions) bucket(key uint64) *bucket { return &t.buckets[key&uint64(len(t.buckets)-1)] }

func (t *transpositions) probe(key uint64) entry {
	b := t.bucket(key)
	for i := range b {
		head := atomic.LoadUint64(&b[i].head)
		if head>>checkShift != key>>checkShift {
			continue
		}
		word, kind := atomic.LoadUint64(&b[i].body), bound(head>>boundShift)&(atLeast|atMost)
		if kind != 0 && head&writing == 0 && atomic.LoadUint64(&b[i].head) == head {
			return entry{body{rules.Move(word), int16(word >> 32), int16(word >> 48)}, int8(head >> depthShift), kind, head&pvBit != 0}
		}
	}
	return unknown
}

// keptPlies is how much deeper an entry of this search must be to outlast a newer bound.
const keptPlies = 3

// store replaces the position's own entry, or else the oldest and shallowest. It gives
// way to another thread that is writing there.
func (t *transpositions) store(key uint64, ply, depth, score, eval int, move rules.Move, kind bound, wasPV bool) {
	b := t.bucket(key)
	victim, lowest := &b[0], math.MaxInt
	for i := range b {
		head := atomic.LoadUint64(&b[i].head)
		if head>>checkShift == key>>checkShift {
			if kind != atLeast|atMost && int(int8(head>>depthShift)) > depth+keptPlies && uint8(head>>ageShift) == t.age {
				return
			}
			victim = &b[i]
			break
		}
		if worth := int(int8(head>>depthShift)) - 4*int(t.age-uint8(head>>ageShift)); worth < lowest {
			victim, lowest = &b[i], worth
		}
	}
	head := key>>checkShift<<checkShift | uint64(uint8(depth))<<depthShift | uint64(t.age)<<ageShift | uint64(kind)<<boundShift
	if wasPV {
		head |= pvBit
	}
	word := uint64(move) | uint64(uint16(rebase(score, ply)))<<32 | uint64(uint16(eval))<<48
	if !t.shared {
		*victim = slot{head, word}
	} else if old := atomic.LoadUint64(&victim.head) &^ writing; atomic.CompareAndSwapUint64(&victim.head, old, old|writing) {
		atomic.StoreUint64(&victim.body, word)
		atomic.StoreUint64(&victim.head, head|(old+2)&versionMask)
	}
}

// cutoff returns the stored score if it settles a null-window search below beta.
func (e entry) cutoff(ply, depth, beta int) (score int, ok bool) {
	score = rebase(int(e.score), -ply)
	needed := atMost
	if score >= beta {
		needed = atLeast
	}
	return score, int(e.depth) >= depth && e.bound&needed != 0
}

// refine corrects an evaluation by the stored score, where that says more.
func (e entry) refine(eval int) int {
	if score := int(e.score); !search.Decisive(score) && (e.bound&atLeast != 0 && score > eval || e.bound&atMost != 0 && score < eval) {
		return score
	}
	return eval
}

// rebase counts a forced result from a position that is plies nearer to it.
func rebase(score, plies int) int {
	switch {
	case score > search.MaxEval:
		return score + plies
	case score < -search.MaxEval:
		return score - plies
	}
	return score
}
