// Package seed derives independent random streams from one seed.
package seed

import "math/rand/v2"

// Derive mixes a seed with a path of numbers, such as a generation and a game.
// Different paths give unrelated seeds.
func Derive(seed uint64, path ...uint64) uint64 {
	seed = Mix(seed)
	for _, step := range path {
		seed = Mix(seed + Mix(^step))
	}
	return seed
}

// Rand returns the generator of a derived seed.
func Rand(seed uint64, path ...uint64) *rand.Rand {
	derived := Derive(seed, path...)
	return rand.New(rand.NewPCG(derived, Mix(derived)))
}

// Quick is a generator for loops so hot that the interface inside rand.Rand shows.
type Quick struct{ state uint64 }

// NewQuick returns the generator of a seed.
func NewQuick(seed uint64) Quick { return Quick{Mix(seed)} }

// Below draws a number from 0 up to n, which is at most a few million.
func (q *Quick) Below(n int) int {
	q.state = q.state*6364136223846793005 + 1442695040888963407 // Knuth's MMIX generator
	return int(q.state >> 32 * uint64(n) >> 32)
}

// Mix is one step of SplitMix64, which makes well-mixed bits of any number.
func Mix(x uint64) uint64 {
	x += 0x9e3779b97f4a7c15
	x = (x ^ x>>30) * 0xbf58476d1ce4e5b9
	x = (x ^ x>>27) * 0x94d049bb133111eb
	return x ^ x>>31
}
