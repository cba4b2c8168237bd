package train

import (
	"math"
	"testing"
)

func TestLaterMatchesReviseTheCurve(t *testing.T) {
	history := []Generation{{CPUSeconds: 1}}
	add := func(anchor int, rounds ...int) Generation {
		n := len(history)
		g := Generation{Generation: n, ValuePublished: n, Anchor: anchor, AnchorRounds: rounds, CPUSeconds: float64(n + 1)}
		fitCurve(history, &g)
		history = append(history, g)
		return g
	}
	lucky := add(0, 0, 0, 1, 0, 3)
	add(0, 100, 0, 200, 0, 100)
	last := add(1, 100, 0, 200, 0, 100)
	if lucky.Elo < 150 || math.Abs(history[1].Elo) > lucky.Elo/2 || history[1].EloError >= lucky.EloError {
		t.Errorf("generation 1 went from %.0f ± %.0f to %.0f ± %.0f", lucky.Elo, lucky.EloError, history[1].Elo, history[1].EloError)
	}
	if last.DoublingFrom != 1 || last.DoublingEloError < math.Abs(last.DoublingElo) {
		t.Errorf("a level run gained %.0f ± %.0f since generation %d", last.DoublingElo, last.DoublingEloError, last.DoublingFrom)
	}
}

func TestACurveGoesOnFromRatingsWithoutRounds(t *testing.T) {
	history := []Generation{{}, {Generation: 1, ValuePublished: 1, Elo: 300, EloError: 30}}
	g := Generation{Generation: 2, ValuePublished: 2, Anchor: 1, AnchorRounds: []int{0, 0, 720, 0, 280}} // 64% is 100 Elo
	if fitCurve(history, &g); math.Abs(g.Elo-400) > 5 || history[1].Elo != 300 {
		t.Errorf("got %.0f after %.0f", g.Elo, history[1].Elo)
	}
}

func TestRatingKeepsToATwentiethOfTheNodes(t *testing.T) {
	for _, selfPlayNodes := range []int{1, 20, 500} {
		played, rated := 0, 0
		for generation := 1; generation <= 300; generation++ {
			g := Generation{Generation: generation, Games: 800, Nodes: selfPlayNodes}
			nodes, count := ratingMatch(&g)
			played, rated = played+int(g.Games)*g.Nodes, rated+count*nodes
			if count < 6 || 8*rated > played || generation >= 32 && 20*rated > played {
				t.Fatalf("at %d nodes, generation %d plays %d games, and rating has had %d nodes beside %d", g.Nodes, generation, count, rated, played)
			}
		}
	}
}
