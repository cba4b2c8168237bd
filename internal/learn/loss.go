package learn

import (
	"math"
	"slices"

	"gorgonia.org/gorgonia"
	"gorgonia.org/tensor"
)

// A lossFunc returns one sample's loss and whether the network was right, and
// writes the loss's gradient by each logit.
type lossFunc func(r *row, logits, grad []float32) (loss float32, right bool)

// negligible is a gradient that is dropped: it would teach nothing, and its
// products would be slow denormals.
const negligible = 1e-7

// loss adds the op that gives the batch's share of the mean loss, and counts the
// samples that the network gets right.
func loss(logits *gorgonia.Node, b *batch, sample lossFunc, right *int) (*gorgonia.Node, error) {
	width := logits.Shape()[1]
	// The forward op finds the gradient on its way, and leaves it for the backward one.
	grad := make([]float32, logits.Shape().TotalSize())
	forward := &op{name: "loss", compute: func(out []float32, in [][]float32) {
		out[0], *right = 0, 0
		for i := range b.rows {
			value, correct := sample(&b.rows[i], rowOf(in[0], width, i), rowOf(grad, width, i))
			out[0] += value * b.share
			if correct {
				*right++
			}
		}
	}}
	backward := &op{name: "loss.logits", compute: func(out []float32, in [][]float32) {
		scale := in[1][0] * b.share
		for i := range b.rows {
			to := rowOf(out, width, i)
			for k, g := range rowOf(grad, width, i)[:max(len(b.rows[i].outputs), len(b.rows[i].targets))] {
				if to[k] = g * scale; g*g < negligible*negligible {
					to[k] = 0
				}
			}
		}
	}}
	forward.derive = func(_ gorgonia.Nodes, output, outputGrad *gorgonia.Node) (gorgonia.Nodes, error) {
		node, err := backward.apply(logits.Shape(), output, outputGrad)
		return gorgonia.Nodes{node}, err
	}
	return forward.apply(tensor.ScalarShape(), logits)
}

// policyLoss returns the cross-entropy of a softmax over the legal moves, each of
// which scores the sum of its outputs.
func policyLoss() lossFunc {
	var scores []float32
	return func(r *row, logits, grad []float32) (float32, bool) {
		scores = scores[:0]
		var score float32
		for _, slot := range r.slots {
			if slot >= 0 {
				score += logits[slot]
			} else {
				scores, score = append(scores, score+logits[^slot]), 0
			}
		}
		highest := slices.Max(scores)
		behind := highest - scores[r.played]
		var total float32
		for i, score := range scores {
			scores[i] = float32(math.Exp(float64(max(score-highest, -30))))
			total += scores[i]
		}
		scores[r.played] -= total
		clear(grad[:len(r.outputs)])
		move, inverse := 0, 1/total
		for _, slot := range r.slots {
			last := slot >> 31 // -1 or 0
			grad[slot^last] += scores[move] * inverse
			move -= int(last)
		}
		return behind + float32(math.Log(float64(total))), behind == 0
	}
}

// closeEnough is how near its target a value must be to count as right.
const closeEnough = 0.1

// valueLoss is the cross-entropy of each seat's expected score, averaged.
func valueLoss(r *row, logits, grad []float32) (loss float32, right bool) {
	share := 1 / float32(len(r.targets))
	for k, target := range r.targets {
		logit := float64(logits[k])
		tail := math.Exp(-math.Abs(logit))
		expected := 0.5 + math.Copysign(1/(1+tail)-0.5, logit)
		loss += share * float32(max(logit, 0)+math.Log(1+tail)-float64(target)*logit)
		grad[k] = share * (float32(expected) - target)
	}
	return loss, max(grad[0], -grad[0]) < closeEnough*share
}
