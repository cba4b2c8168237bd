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
	rng := rand.New(rand.NewPCG(1, 2))
	for i := range 8 {
		const trials = 200
		hosts, rounds := []int{1, 4}[i%2], []int{15, 100}[i/2%2] // a gauntlet or a round robin
		truth := [][]float64{{210, 40, -70, -180}, {600, 350, -250, -700}}[i/4]
		covered := 0.0
		for range trials {
			s := Standings{Efforts: make([]Effort, 4)}
			for a := range hosts {
				for b := a + 1; b < 4; b++ {
					s.Pairings = append(s.Pairings, Pairing{a, b, simulate(rng, truth[a]-truth[b], rounds)})
				}
			}
			for i, rating := range s.Ratings() {
				if math.Abs(rating.Elo-truth[i]) <= rating.Margin {
					covered++
				}
			}
		}
		if share := covered / trials / 4; share < 0.92 || share > 0.985 && truth[0] < 500 {
			t.Errorf("with %d hosts and %d rounds at %v, the intervals hold in %.1f%%", hosts, rounds, truth, 100*share)
		}
	}
}

func TestRatingsOfTwoAgreeWithTheirMatch(t *testing.T) {
	result := pairs(34, 54, 63, 64, 75)
	ratings := Standings{Pairings: []Pairing{{0, 1, result}}, Efforts: make([]Effort, 2)}.Ratings()
	elo, margin := result.Elo()
	near(t, "A's rating", ratings[0].Elo, elo/2, 0.01)
	near(t, "B's rating", ratings[1].Elo, -elo/2, 0.01)
	near(t, "the margin", ratings[0].Margin, margin/2, 0.1)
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
