package search

import (
	"math"
	"math/bits"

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

// An entry takes 16 bytes. Its move only orders the legal ones, so a collision
// can cost time but never yield an illegal move.
type entry struct {
	check       uint32
	move        rules.Move
	score, eval int16
	depth       int8
	bound       bound
	age         uint8
}

// A bucket fills a cache line.
type bucket [4]entry

type table struct {
	buckets []bucket
	age     uint8 // counts searches
}

func newTable(bytes int) table {
	return table{buckets: make([]bucket, 1<<(bits.Len(uint(max(1, bytes/64)))-1))}
}

func (t *table) clear() {
	clear(t.buckets)
	t.age = 0
}

// tableKey tells apart visits whose draw counters are far along and differ, since
// a win in one may be a draw in the other; and those that skip a move.
func tableKey(hash uint64, reversible int, skipped rules.Move) uint64 {
	const fresh, step = 32, 8
	return hash ^ uint64(max(0, reversible-fresh)/step)*0x9e3779b97f4a7c15 ^ uint64(^skipped)*0xd6e8feb86659fd93
}

func (t *table) bucket(key uint64) *bucket { return &t.buckets[key&uint64(len(t.buckets)-1)] }

func (t *table) probe(key uint64) (entry, bool) {
	b := t.bucket(key)
	for i := range b {
		if b[i].check == uint32(key>>32) && b[i].bound != 0 {
			return b[i], true
		}
	}
	return entry{}, false
}

// store replaces the position's own entry, or else the oldest and shallowest.
func (t *table) store(key uint64, ply, depth, score, eval int, move rules.Move, kind bound) {
	b := t.bucket(key)
	victim, lowest := &b[0], math.MaxInt
	for i := range b {
		if b[i].check == uint32(key>>32) {
			victim = &b[i]
			break
		}
		if worth := int(b[i].depth) - 4*int(t.age-b[i].age); worth < lowest {
			victim, lowest = &b[i], worth
		}
	}
	*victim = entry{uint32(key >> 32), move, int16(rebase(score, ply)), int16(eval), int8(depth), kind, t.age}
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
	if score := int(e.score); !Decisive(score) && (e.bound&atLeast != 0 && score > eval || e.bound&atMost != 0 && score < eval) {
		return score
	}
	return eval
}

// rebase counts a forced result from a position that is plies nearer to it.
func rebase(score, plies int) int {
	switch {
	case score > maxEval:
		return score + plies
	case score < -maxEval:
		return score - plies
	}
	return score
}
