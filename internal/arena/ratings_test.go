package arena

import (
	"math"
	"math/rand/v2"
	"testing"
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
