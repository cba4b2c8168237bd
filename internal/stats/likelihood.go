package stats

import (
	"math"
	"slices"
)

// likelihoodAt is the logarithm of how likely the rounds are at a lead in normalised Elo, beside
// the lead that suits them best.
func (r Rounds) likelihoodAt(normalizedElo float64) float64 {
	// A score that has not come up yet must stay possible.
	counts := make([]float64, len(r))
	for i, count := range r {
		counts[i] = max(float64(count), 0.001)
	}
	return logLikelihood(counts, normalizedElo/r.normalizer())
}

// reach is how far from an estimate of normalised Elo, in a direction of 1 or −1, its 95% interval
// ends: where the likelihood has fallen as far as it does at 1.96 standard errors. It is at most limit.
func (r Rounds) reach(estimate, direction, limit float64) float64 {
	near, far := 0.0, limit
	for far-near > far/4096 && far > 0.01 {
		if middle := (near + far) / 2; r.likelihoodAt(estimate+direction*middle) > -z95*z95/2 {
			near = middle
		} else {
			far = middle
		}
	}
	return far
}

// logLikelihood is that of the counts, less a constant, under the likeliest chances
// whose mean score is lead standard deviations above ½.
//
// That condition is not linear in the chances. Each pass replaces it by its tangent
// at the last pass's mean and deviation, Σ chance·slope = 0, under which the
// likeliest chances go as count / (1 + λ·slope).
func logLikelihood(counts []float64, lead float64) (sum float64) {
	// The start meets the condition: rounds that are all won or lost outright.
	deviation := 0.5 / math.Hypot(1, lead)
	mean := 0.5 + lead*deviation
	slopes := make([]float64, len(counts))
	score := func(i int) float64 { return float64(i) / float64(len(counts)-1) }
	for range 200 {
		for i := range slopes {
			distance := (score(i) - mean) / deviation
			slopes[i] = score(i) - 0.5 - lead*deviation*(1+distance*distance)/2
		}
		lambda := multiplier(counts, slopes)
		var next, total, first, second float64
		for i, count := range counts {
			weight := count / (1 + lambda*slopes[i])
			next -= count * math.Log1p(lambda*slopes[i])
			total, first, second = total+weight, first+weight*score(i), second+weight*score(i)*score(i)
		}
		if math.Abs(next-sum) < 1e-9 {
			return next
		}
		sum, mean = next, first/total
		deviation = math.Sqrt(second/total - mean*mean)
	}
	return sum
}

// multiplier finds by bisection the λ at which Σ count·slope / (1 + λ·slope) is 0.
// The sum falls from +∞ to −∞ over the range that keeps every chance positive.
func multiplier(counts, slopes []float64) float64 {
	low, high := -1/slices.Max(slopes), -1/slices.Min(slopes)
	for range 60 {
		lambda, sum := (low+high)/2, 0.0
		for i, count := range counts {
			sum += count * slopes[i] / (1 + lambda*slopes[i])
		}
		if sum > 0 {
			low = lambda
		} else {
			high = lambda
		}
	}
	return (low + high) / 2
}
