// Package seed derives independent random streams from one seed.
package seed

import "math/rand/v2"

// Derive mixes a seed with a path of numbers, such as a generation and a game.
// Different paths give unrelated seeds.
func Derive(seed uint64, path ...uint64) uint64 {
	seed = mix(seed)
	for _, step := range path {
		seed = mix(seed + mix(^step))
	}
	return seed
}

// Rand returns the generator of a derived seed.
func Rand(seed uint64, path ...uint64) *rand.Rand {
	derived := Derive(seed, path...)
	return rand.New(rand.NewPCG(derived, mix(derived)))
}

// mix is one step of SplitMix64.
func mix(x uint64) uint64 {
	x += 0x9e3779b97f4a7c15
	x = (x ^ x>>30) * 0xbf58476d1ce4e5b9
	x = (x ^ x>>27) * 0x94d049bb133111eb
	return x ^ x>>31
}
