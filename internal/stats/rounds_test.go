package stats

import (
	"math"
	"slices"
	"testing"

	"gonum.org/v1/gonum/optimize"
	"pgregory.net/rapid"
)

func near(t *testing.T, what string, got, want, tolerance float64) {
	t.Helper()
	if !(math.Abs(got-want) <= tolerance) {
		t.Errorf("%s is %.4f, want %.4f", what, got, want)
	}
}

// The expected values here and for the LLR are from fastchess's tests.
func TestPublishedElo(t *testing.T) {
	for _, c := range []struct {
		result                                Rounds
		elo, margin, normalized, normalMargin float64
	}{
		{Rounds{34, 54, 63, 64, 75}, 55.58, 27.65, 57.94, 28.28},
		{Rounds{332, 433, 498, 333, 334}, -8.64, 10.33, -9.17, 10.96},
	} {
		elo, margin := c.result.Elo()
		near(t, "Elo", elo, c.elo, 0.006)
		near(t, "its margin", margin, c.margin, 0.006)
		// The published margin takes the variance as known, which is nearly right at a small lead.
		elo, low, high := c.result.NormalizedElo()
		near(t, "normalised Elo", elo, c.normalized, 0.006)
		near(t, "its margin", (high-low)/2, 1.02*c.normalMargin, 0.025*c.normalMargin)
	}
	near(t, "superiority", Rounds{332, 433, 498, 333, 334}.Superiority(), 0.0505, 0.00006)
}

func TestPublishedLLR(t *testing.T) {
	near(t, "LLR", SPRT{Elo0: 0, Elo1: 2}.LLR(Rounds{365, 16618, 36229, 16974, 390}), 2.25, 0.006)
	near(t, "LLR", SPRT{Elo0: -1.75, Elo1: 0.25}.LLR(Rounds{127, 4883, 10712, 5150, 104}), 3.01, 0.006)
	near(t, "LLR", SPRT{Elo0: 0, Elo1: 5}.LLR(Rounds{0, 0, 0, 0, 5550}), 111.8, 0.06)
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
			near(t, "LLR", test.LLR(counts), want, 0.002)
		}
	}
}

func TestEveryResultHasFiniteFigures(t *testing.T) {
	count := rapid.OneOf(rapid.Just(0), rapid.IntRange(0, 2), rapid.IntRange(0, 1e6))
	rapid.Check(t, func(t *rapid.T) {
		r := Rounds(rapid.SliceOfN(count, 5, 5).Draw(t, "pairs"))
		lower := rapid.Float64Range(-sprtLimit, sprtLimit-1).Draw(t, "lower")
		elo, margin := r.Elo()
		normalized, low, high := r.NormalizedElo()
		for i, figure := range []float64{elo, margin, normalized, low, high, r.Superiority(), SPRT{Elo0: lower, Elo1: sprtLimit}.LLR(r)} {
			if math.IsNaN(figure) || math.IsInf(figure, 0) {
				t.Fatalf("figure %d is %v", i, figure)
			}
		}
		slices.Reverse(r)
		if opposite, same := r.Elo(); margin <= 0 || math.Abs(elo+opposite)+math.Abs(margin-same) > 1e-3 {
			t.Fatalf("A has %v ± %v, and B %v ± %v", elo, margin, opposite, same)
		}
	})
}

func TestThinEvidenceHasAWideMargin(t *testing.T) {
	for _, c := range []struct {
		result Rounds
		least  float64
	}{
		{NewRounds(2), 500},
		{Rounds{0, 0, 1, 0, 0}, 300},
		{Rounds{0, 0, 0, 1, 0}, 300},
		{Rounds{0, 0, 0, 0, 1}, 400},
		{Rounds{0, 0, 0, 0, 100}, 300},
		// By the rule of three, 3% of pairs could still be won outright: 10 Elo.
		{Rounds{0, 0, 100, 0, 0}, 9},
	} {
		if _, margin := c.result.Elo(); margin < c.least {
			t.Errorf("%v has a margin of %.0f", c.result, margin)
		}
	}
	perfect, _ := Rounds{0, 0, 0, 0, 50}.Elo()
	if nearly, _ := (Rounds{0, 0, 0, 1, 49}).Elo(); perfect <= nearly {
		t.Errorf("a perfect score rates %.0f, and one draw %.0f", perfect, nearly)
	}
}

func TestBoundsOfUnequalErrors(t *testing.T) {
	// Wald's bounds are ln(0.1/0.95) and ln(0.9/0.05).
	if lower, upper := (SPRT{Elo1: 5, Alpha: 0.05, Beta: 0.1}).Bounds(); math.Abs(lower+2.2513) > 1e-4 || math.Abs(upper-2.8904) > 1e-4 {
		t.Errorf("the bounds are %v and %v", lower, upper)
	}
}
