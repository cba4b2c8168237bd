package stats

import (
	"fmt"
	"math"
	"math/rand/v2"
	"testing"
)

// pairChances are those of a pair's five scores at a lead in Elo. There are as many draws as
// the lead leaves room for, up to a share.
func pairChances(lead, draws float64) (chances [5]float64) {
	p := 1 / (1 + math.Pow(10, -lead/400))
	drawn := 2 * draws * min(p, 1-p)
	game := [3]float64{1 - p - drawn/2, drawn, p - drawn/2}
	for i, first := range game {
		for j, second := range game {
			chances[i+j] += first * second
		}
	}
	return chances
}

func draw(rng *rand.Rand, chances []float64, count int) Rounds {
	r := make(Rounds, len(chances))
	for range count {
		i := 0
		for x := rng.Float64(); x >= chances[i] && i < len(r)-1; i++ {
			x -= chances[i]
		}
		r[i]++
	}
	return r
}

func meanAndDeviation(chances []float64) (mean, deviation float64) {
	squares := 0.0
	for i, chance := range chances {
		score := float64(i) / float64(len(chances)-1)
		mean, squares = mean+chance*score, squares+chance*score*score
	}
	return mean, math.Sqrt(squares - mean*mean)
}

// coverage is the share of simulated matches in which a claim holds.
func coverage(chances []float64, rounds int, holds func(Rounds) bool) float64 {
	const trials = 200
	rng, known, held := rand.New(rand.NewPCG(1, 2)), map[string]bool{}, 0.0
	for range trials {
		r := draw(rng, chances, rounds)
		key := fmt.Sprint(r)
		if _, seen := known[key]; !seen {
			known[key] = holds(r)
		}
		if known[key] {
			held++
		}
	}
	return held / trials
}

// checkIntervals lets a perfect score fall short of the truth, as the reports say that it may.
func checkIntervals(t *testing.T, chances []float64, rounds int) {
	t.Helper()
	mean, deviation := meanAndDeviation(chances)
	lead := 400 * math.Log10(mean/(1-mean))
	normalized := 800 / math.Ln10 * (mean - 0.5) / deviation / math.Sqrt(make(Rounds, len(chances)).seats())
	within := func(r Rounds, truth, low, high float64) bool {
		return low <= truth && (truth <= high || r.Score() == 1)
	}
	for name, holds := range map[string]func(Rounds) bool{
		"score": func(r Rounds) bool {
			var s Scores
			for i, count := range r {
				for range count {
					s.Add(float64(i) / float64(len(r)-1))
				}
			}
			return math.Abs(s.Mean()-mean) <= s.Margin()
		},
		"Elo": func(r Rounds) bool {
			elo, margin := r.Elo()
			return within(r, lead, elo-margin, elo+margin)
		},
		"normalised Elo": func(r Rounds) bool {
			_, low, high := r.NormalizedElo()
			return within(r, normalized, low, high)
		},
		"fitted Elo": func(r Rounds) bool {
			e := Fit([]Match{NewMatch(0, 1, r)}, Vague(2)).Lead([]int{0}, []int{1})
			return within(r, lead, e.Elo-e.Margin, e.Elo+e.Margin)
		},
	} {
		// Of 200 trials, a true 95% gives 90% or more nearly always. A plain case must not be too wide either.
		share := coverage(chances, rounds, holds)
		t.Logf("%s at %.0f Elo over %d rounds: %.1f%%", name, lead, rounds, 100*share)
		if share < 0.9 || share > 0.99 && lead < 400 && rounds >= 300 {
			t.Errorf("the interval of the %s holds in %.1f%% of matches of %d rounds with the chances %.3f", name, 100*share, rounds, chances)
		}
	}
}

func TestIntervalsHoldTheTruth(t *testing.T) {
	for _, draws := range []float64{0, 0.8} {
		for _, lead := range []float64{0, 300, 500, 800} {
			for _, rounds := range []int{10, 30, 100, 300} {
				chances := pairChances(lead, draws)
				checkIntervals(t, chances[:], rounds)
			}
		}
	}
	checkIntervals(t, []float64{0, 0, 0, 0, 0.01, 0, 0.02, 0, 0.07, 0, 0.2, 0, 0.7}, 30) // three seats
}

func TestSuperiorityIsSeldomClaimedAmongEquals(t *testing.T) {
	for _, rounds := range []int{10, 100} {
		chances := pairChances(0, 0.3)
		if share := coverage(chances[:], rounds, func(r Rounds) bool { return r.Superiority() < 0.95 }); share < 0.9 {
			t.Errorf("over %d rounds it is claimed in %.1f%% of matches", rounds, 100-100*share)
		}
	}
}
