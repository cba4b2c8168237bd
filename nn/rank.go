package nn

import (
	"cmp"
	"math"
	"slices"

	"github.com/kingmaker/kingmaker/rules"
)

// A RankedMove is a move with a policy's preference for it, from 0 to 1.
type RankedMove struct {
	Move        rules.Move
	Probability float64
}

// Rank gives the probabilities of all the legal moves, the likeliest first.
func (p *Policy) Rank(s rules.State, legal []rules.Move) []RankedMove {
	if len(legal) == 0 {
		return nil
	}
	scores, ranked := p.AppendScores(nil, s, legal), make([]RankedMove, len(legal))
	best, sum := slices.Max(scores), 0.0
	for i, score := range scores {
		ranked[i] = RankedMove{legal[i], math.Exp(float64(score - best))}
		sum += ranked[i].Probability
	}
	for i := range ranked {
		ranked[i].Probability /= sum
	}
	slices.SortStableFunc(ranked, func(a, b RankedMove) int { return cmp.Compare(b.Probability, a.Probability) })
	return ranked
}
