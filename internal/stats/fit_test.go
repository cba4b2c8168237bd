package stats

import (
	"math"
	"testing"
)

func TestAWorkedExample(t *testing.T) {
	// A scores 64% in 1,000 single games: 100 Elo, give or take 1.96 × 173.7 / √(1000 × 0.64 × 0.36).
	got := Fit([]Match{NewMatch(0, 1, []int{360, 640})}, Vague(2)).Lead([]int{0}, []int{1})
	if math.Abs(got.Elo-99.95) > 0.1 || math.Abs(got.Margin-22.4) > 0.2 {
		t.Errorf("got %+v", got)
	}
}

func TestResultsThatSayLittleClaimLittle(t *testing.T) {
	for name, c := range map[string]struct {
		rounds    []int
		low, high float64
	}{"all won": {[]int{0, 0, 0, 0, 10}, 500, 1500}, "all drawn": {[]int{0, 0, 10, 0, 0}, 0, 0}} {
		got := Fit([]Match{NewMatch(0, 1, c.rounds)}, Vague(2)).Lead([]int{0}, []int{1})
		if !(got.Elo >= c.low && got.Elo <= c.high && got.Margin > 50) {
			t.Errorf("%s: got %+v", name, got)
		}
	}
}

func TestACircleWidensTheIntervals(t *testing.T) {
	won, level := []int{10, 20, 30, 20, 70}, []int{40, 20, 30, 20, 40}
	margin := func(rounds []int) float64 {
		return Fit([]Match{NewMatch(0, 1, rounds), NewMatch(1, 2, rounds), NewMatch(2, 0, rounds)}, Vague(3)).Lead([]int{0}, []int{1}).Margin
	}
	if margin(won) < 3*margin(level) {
		t.Errorf("± %.0f where each beats the next, and ± %.0f where all are equal", margin(won), margin(level))
	}
}
