package arena

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"slices"
)

// sprtLimit bounds the hypotheses, in normalised Elo.
const sprtLimit = 500

// An SPRT is a sequential test between two values of a bot's lead in normalised
// Elo.
type SPRT struct {
	Elo0, Elo1 float64
	// Alpha is the chance of accepting H1 when the lead is Elo0, and Beta that of accepting H0 when
	// it is Elo1. Zero means one in twenty.
	Alpha, Beta float64
}

const usualError = 0.05

func (s SPRT) chances() (alpha, beta float64) {
	return cmp.Or(s.Alpha, usualError), cmp.Or(s.Beta, usualError)
}

// A Verdict is where an [SPRT] stands.
type Verdict string

// The verdicts.
const (
	Undecided Verdict = "undecided"
	AcceptH0  Verdict = "H0" // the lead is Elo0 or less, rather than Elo1
	AcceptH1  Verdict = "H1" // the lead is Elo1 or more, rather than Elo0
)

// Check reports hypotheses that cannot be tested.
func (s SPRT) Check() error {
	if alpha, beta := s.chances(); !(alpha > 0 && beta > 0 && alpha < 0.5 && beta < 0.5) {
		return errors.New("the chances of error in a sequential test must lie between 0 and 0.5")
	}
	if -sprtLimit <= s.Elo0 && s.Elo0 < s.Elo1 && s.Elo1 <= sprtLimit {
		return nil
	}
	return fmt.Errorf("a sequential test needs two leads from %d to %d, the lower first", -sprtLimit, sprtLimit)
}

// Bounds are the values of the LLR that accept H0 and H1.
func (s SPRT) Bounds() (lower, upper float64) {
	alpha, beta := s.chances()
	return -math.Log((1 - alpha) / beta), math.Log((1 - beta) / alpha)
}

// Verdict judges a result.
func (s SPRT) Verdict(r Result) Verdict {
	lower, upper := s.Bounds()
	switch llr := s.LLR(r); {
	case llr >= upper:
		return AcceptH1
	case llr <= lower:
		return AcceptH0
	}
	return Undecided
}

// LLR is the logarithm of how much likelier a result is under Elo1 than under Elo0,
// with the chances of a round's scores set in each case to suit the result best.
func (s SPRT) LLR(r Result) float64 {
	if rounds, _, _ := r.moments(); rounds == 0 {
		return 0
	}
	// A score that has not come up yet must stay possible.
	counts := make([]float64, len(r.Rounds))
	for i, count := range r.Rounds {
		counts[i] = max(float64(count), 0.001)
	}
	return logLikelihood(counts, s.Elo1/r.normalizer()) - logLikelihood(counts, s.Elo0/r.normalizer())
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
