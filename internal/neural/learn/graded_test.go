package learn

import (
	"math"
	"testing"

	"github.com/kingmaker/kingmaker/internal/neural/graded"
)

func TestGradedLossAndItsGradient(t *testing.T) {
	// The second of three moves is the sum of two outputs.
	r := &row{outputs: []int32{0, 1, 2, 3}, slots: []int32{^0, 1, ^2, ^3}, regrets: []byte{graded.RegretSteps, 0, graded.MaxRegret}}
	plain := func(logits []float32) float64 {
		scores := []float64{float64(logits[0]) + 0.25, float64(logits[1] + logits[2]), float64(logits[3]) + 2}
		targets := []float64{math.Exp(-1), 1, math.Exp(-8)}
		var loss float64
		for i, target := range targets {
			loss -= target / (targets[0] + targets[1] + targets[2]) * (scores[i] - math.Log(math.Exp(scores[0])+math.Exp(scores[1])+math.Exp(scores[2])))
		}
		return loss
	}
	logits, grad := []float32{0.5, -0.25, 1, 0.125}, make([]float32, 4)
	loss, right := policyLoss()(r, logits, grad)
	if want := plain(logits); math.Abs(float64(loss)-want) > 1e-4 || !right {
		t.Errorf("the loss is %v, want %v; right is %v", loss, want, right)
	}
	for i := range logits {
		const step = 1.0 / 4096
		before := plain(logits)
		logits[i] += step
		if want := (plain(logits) - before) / step; math.Abs(float64(grad[i])-want) > 1e-3 {
			t.Errorf("output %d has the gradient %v, want %v", i, grad[i], want)
		}
		logits[i] -= step
	}
}
