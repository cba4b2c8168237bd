package learn

import (
	"math"
	"slices"

	"github.com/kingmaker/kingmaker/internal/neural/graded"
)

// regretMargin is added to a move's logit for each step of its regret, in training only. A
// blunder must then trail by a wide margin before the loss leaves it alone.
const regretMargin = 0.25 / graded.RegretSteps

var regretWeights = func() (weights [256]float32) {
	for regret := range weights {
		weights[regret] = float32(math.Exp(-float64(regret) / graded.RegretSteps))
	}
	return weights
}()

// PackGraded packs samples that teach a policy all of a position's moves, by padding each to the length
// of the longest. After the position, each has a byte for each legal move: its regret.
func PackGraded(samples [][]byte) Samples {
	packed := Samples{Size: 1, Graded: true}
	for _, sample := range samples {
		packed.Size = max(packed.Size, len(sample))
	}
	packed.Data = make([]byte, len(samples)*packed.Size)
	for i, sample := range samples {
		copy(packed.At(i), sample)
	}
	return packed
}

// gradedLoss is the loss of a graded sample. It turns the scores into its gradient.
func gradedLoss(scores []float32, regrets []byte) (loss float32, right bool) {
	right = regrets[max(0, slices.Index(scores, highest(scores)))] == 0
	var mass, expected float32
	for i, regret := range regrets {
		scores[i] += regretMargin * float32(regret)
		mass, expected = mass+regretWeights[regret], expected+regretWeights[regret]*scores[i]
	}
	inverse := 1 / mass
	loss = softmax(scores, highest(scores)) - expected*inverse
	for i, regret := range regrets {
		scores[i] -= regretWeights[regret] * inverse
	}
	return loss, right
}
