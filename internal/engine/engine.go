// Package engine gives any bot what a tournament engine has beside its search: play on a
// clock, an opening book and noise. Under it, uci and hub hold the words of those protocols,
// server is what they share when Kingmaker is the engine, and client what they share when it
// runs another.
package engine

import "time"

// Tighter is the lower of two limits, where zero is none.
func Tighter[T int | int64 | time.Duration](a, b T) T {
	if a == 0 || b == 0 {
		return max(a, b)
	}
	return min(a, b)
}
