package arena

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"gonum.org/v1/gonum/optimize"
	"pgregory.net/rapid"
)

func pairs(counts ...int) Result {
	r := Result{Rounds: counts}
	for _, count := range counts {
		r.Games += 2 * count
	}
	return r
}

func near(t *testing.T, what string, got, want, tolerance float64) {
	t.Helper()
	if !(math.Abs(got-want) <= tolerance) {
		t.Errorf("%s is %.4f, want %.4f", what, got, want)
	}
}

// The expected values here and for the LLR are from fastchess's tests.
func TestPublishedElo(t *testing.T) {
	for _, c := range []struct {
		result                                Result
		elo, margin, normalized, normalMargin float64
	}{
		{pairs(34, 54, 63, 64, 75), 55.58, 27.65, 57.94, 28.28},
		{pairs(332, 433, 498, 333, 334), -8.64, 10.33, -9.17, 10.96},
	} {
		elo, margin := c.result.Elo()
		near(t, "Elo", elo, c.elo, 0.006)
		near(t, "its margin", margin, c.margin, 0.006)
		elo, margin = c.result.NormalizedElo()
		near(t, "normalised Elo", elo, c.normalized, 0.006)
		near(t, "its margin", margin, c.normalMargin, 0.006)
	}
	near(t, "superiority", pairs(332, 433, 498, 333, 334).Superiority(), 0.0505, 0.00006)
}

func TestPublishedLLR(t *testing.T) {
	near(t, "LLR", SPRT{Elo0: 0, Elo1: 2}.LLR(pairs(365, 16618, 36229, 16974, 390)), 2.25, 0.006)
	near(t, "LLR", SPRT{Elo0: -1.75, Elo1: 0.25}.LLR(pairs(127, 4883, 10712, 5150, 104)), 3.01, 0.006)
	near(t, "LLR", SPRT{Elo0: 0, Elo1: 5}.LLR(pairs(0, 0, 0, 0, 5550)), 111.8, 0.06)
}

// searchLikelihood hands the problem to a general optimiser: it shapes the chances
// freely, and then tilts them until they have the lead.
func searchLikelihood(counts []int, lead float64) float64 {
	cost := func(shape []float64) (sum float64) {
		chances := make([]float64, 5)
		for low, high := -30.0, 30.0; high-low > 1e-11; {
			var tilt, total, mean, square float64 = (low + high) / 2, 0, 0, 0
			for i := range chances {
				chances[i] = math.Exp(shape[i] + tilt*float64(i))
				total += chances[i]
			}
			for i := range chances {
				chances[i] /= total
				mean, square = mean+chances[i]*float64(i)/4, square+chances[i]*float64(i*i)/16
			}
			if mean-0.5 < lead*math.Sqrt(max(0, square-mean*mean)) {
				low = tilt
			} else {
				high = tilt
			}
		}
		for i, count := range counts {
			sum -= max(float64(count), 0.001) * math.Log(chances[i])
		}
		return sum
	}
	best, _ := optimize.Minimize(optimize.Problem{Func: cost}, make([]float64, 5), nil, &optimize.NelderMead{})
	return -best.F
}

func TestLLRAgainstAGeneralOptimiser(t *testing.T) {
	for _, counts := range [][]int{{3, 9, 20, 14, 6}, {0, 0, 40, 0, 0}, {0, 0, 1, 5, 30}, {25, 0, 0, 0, 2}, {0, 0, 0, 1, 0}} {
		for _, test := range []SPRT{{Elo0: 0, Elo1: 10}, {Elo0: -50, Elo1: 200}} {
			const perElo = math.Sqrt2 * math.Ln10 / 800
			want := searchLikelihood(counts, test.Elo1*perElo) - searchLikelihood(counts, test.Elo0*perElo)
			near(t, "LLR", test.LLR(pairs(counts...)), want, 0.002)
		}
	}
}

func TestEveryResultHasFiniteFigures(t *testing.T) {
	count := rapid.OneOf(rapid.Just(0), rapid.IntRange(0, 2), rapid.IntRange(0, 1e6))
	rapid.Check(t, func(t *rapid.T) {
		r := pairs(rapid.SliceOfN(count, 5, 5).Draw(t, "pairs")...)
		lower := rapid.Float64Range(-sprtLimit, sprtLimit-1).Draw(t, "lower")
		elo, margin := r.Elo()
		normalized, normalMargin := r.NormalizedElo()
		for i, figure := range []float64{elo, margin, normalized, normalMargin, r.Superiority(), SPRT{Elo0: lower, Elo1: sprtLimit}.LLR(r)} {
			if math.IsNaN(figure) || math.IsInf(figure, 0) {
				t.Fatalf("figure %d is %v", i, figure)
			}
		}
		slices.Reverse(r.Rounds)
		if opposite, same := r.Elo(); margin <= 0 || math.Abs(elo+opposite)+math.Abs(margin-same) > 1e-3 {
			t.Fatalf("A has %v ± %v, and B %v ± %v", elo, margin, opposite, same)
		}
	})
}

func TestThinEvidenceHasAWideMargin(t *testing.T) {
	for _, c := range []struct {
		result Result
		least  float64
	}{
		{Result{}, 500},
		{pairs(0, 0, 1, 0, 0), 300},
		{pairs(0, 0, 0, 1, 0), 300},
		{pairs(0, 0, 0, 0, 1), 400},
		{pairs(0, 0, 0, 0, 100), 300},
		// By the rule of three, 3% of pairs could still be won outright: 10 Elo.
		{pairs(0, 0, 100, 0, 0), 9},
	} {
		if _, margin := c.result.Elo(); margin < c.least {
			t.Errorf("%v has a margin of %.0f", c.result.Rounds, margin)
		}
	}
	perfect, _ := pairs(0, 0, 0, 0, 50).Elo()
	if nearly, _ := pairs(0, 0, 0, 1, 49).Elo(); perfect <= nearly {
		t.Errorf("a perfect score rates %.0f, and one draw %.0f", perfect, nearly)
	}
}

// simulate plays pairs of games that have no draws.
func simulate(rng *rand.Rand, lead float64, count int) Result {
	counts := make([]int, 5)
	for range count {
		points := 0
		for range 2 {
			if rng.Float64() < 1/(1+math.Pow(10, -lead/400)) {
				points += 2
			}
		}
		counts[points]++
	}
	return pairs(counts...)
}

func TestRatingIntervalsCoverTheTruth(t *testing.T) {
	truth, rng := []float64{210, 40, -70, -180}, rand.New(rand.NewPCG(1, 2))
	for _, hosts := range []int{1, 4} { // a gauntlet and a round robin
		const trials = 400
		covered := 0.0
		for range trials {
			s := Standings{Efforts: make([]Effort, 4)}
			for a := range hosts {
				for b := a + 1; b < 4; b++ {
					s.Pairings = append(s.Pairings, Pairing{a, b, simulate(rng, truth[a]-truth[b], 100)})
				}
			}
			for i, rating := range s.Ratings() {
				if math.Abs(rating.Elo-truth[i]) <= rating.Margin {
					covered++
				}
			}
		}
		near(t, "the coverage", covered/trials/4, 0.95, 0.02)
	}
}

func TestRatingsOfTwoAgreeWithTheirMatch(t *testing.T) {
	for _, result := range []Result{pairs(34, 54, 63, 64, 75), pairs(0, 0, 0, 0, 5000), pairs(0, 0, 1, 0, 0), {}} {
		ratings := Standings{Pairings: []Pairing{{0, 1, result}}, Efforts: make([]Effort, 2)}.Ratings()
		elo, margin := result.Elo()
		near(t, "A's rating", ratings[0].Elo, elo/2, 1e-3)
		near(t, "B's rating", ratings[1].Elo, -elo/2, 1e-3)
		near(t, "the margin", ratings[0].Margin, margin/2, 1e-3)
	}
}

func TestRatingsOfPerfectScoresKeepTheirOrder(t *testing.T) {
	s := Standings{Efforts: make([]Effort, 8)}
	for a := range 8 {
		for b := a + 1; b < 8; b++ {
			s.Pairings = append(s.Pairings, Pairing{a, b, pairs(0, 0, 0, 0, 10000)})
		}
	}
	ratings := s.Ratings()
	for i, rating := range ratings[1:] {
		if !(rating.Elo < ratings[i].Elo-500 && rating.Margin > 50 && rating.Margin < 1e4) {
			t.Fatalf("ratings %.0f", ratings)
		}
	}
}
