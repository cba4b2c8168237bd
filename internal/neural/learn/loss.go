package learn

import (
	"math"

	"gorgonia.org/gorgonia"
	"gorgonia.org/tensor"
)

// A lossFunc returns one sample's loss and whether the network was right, and
// writes the loss's gradient by each logit.
type lossFunc func(r *row, logits, grad []float32) (loss float32, right bool)

// negligible is a gradient that is dropped: it would teach nothing, and its
// products would be slow denormals.
const negligible = 1e-7

// A batchTally is a batch's share of the mean loss, and the samples that the network got right.
type batchTally struct {
	loss  float32
	right int
}

// loss adds the op that gives the batch's share of the mean loss. A row has a logit for each of
// its policy outputs, or else for each of its targets. What it finds is noted in a tally.
func loss(name string, logits *gorgonia.Node, b *batch, sample lossFunc, ofMoves bool, tally *batchTally) (*gorgonia.Node, error) {
	width := logits.Shape()[1]
	// The forward op finds the gradient on its way, and leaves it for the backward one.
	grad := make([]float32, logits.Shape().TotalSize())
	forward := &op{name: name, compute: func(out []float32, in [][]float32) {
		*tally = batchTally{}
		for i := range b.rows {
			value, correct := sample(&b.rows[i], rowOf(in[0], width, i), rowOf(grad, width, i))
			tally.loss += value * b.share
			if correct {
				tally.right++
			}
		}
		out[0] = tally.loss
	}}
	backward := &op{name: name + ".logits", compute: func(out []float32, in [][]float32) {
		scale := in[1][0] * b.share
		for i := range b.rows {
			to, used := rowOf(out, width, i), len(b.rows[i].targets)
			if ofMoves {
				used = len(b.rows[i].outputs)
			}
			for k, g := range rowOf(grad, width, i)[:used] {
				to[k] = g * scale
				if g*g < negligible*negligible {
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
		if len(r.slots) == 0 {
			return 0, false
		}
		scores = scores[:0]
		var score float32
		for _, slot := range r.slots {
			if slot >= 0 {
				score += logits[slot]
			} else {
				scores, score = append(scores, score+logits[^slot]), 0
			}
		}
		var loss float32
		var right bool
		if r.regrets == nil {
			loss, right = playedLoss(scores, r.played)
		} else {
			loss, right = gradedLoss(scores, r.regrets)
		}
		clear(grad[:len(r.outputs)])
		move := 0
		for _, slot := range r.slots {
			last := slot >> 31 // -1 or 0
			grad[slot^last] += scores[move]
			move -= int(last)
		}
		return loss, right
	}
}

// playedLoss is the loss where one move is to be learned. It turns the scores into its gradient.
func playedLoss(scores []float32, played int) (loss float32, right bool) {
	score, top := scores[played], highest(scores)
	loss = softmax(scores, top) - score
	scores[played]--
	return loss, score == top
}

// softmax turns scores into shares, and returns the logarithm of the sum of their exponentials.
func softmax(scores []float32, top float32) float32 {
	var total float32
	for i, score := range scores {
		scores[i] = expMinus(top - score)
		total += scores[i]
	}
	inverse := 1 / total
	for i := range scores {
		scores[i] *= inverse
	}
	return top + float32(math.Log(float64(total)))
}

// highest compares the scores as integers, which needs no branch.
func highest(scores []float32) float32 {
	flip := func(bits int32) int32 { return bits ^ bits>>31&math.MaxInt32 }
	top := int32(math.MinInt32)
	for _, score := range scores {
		top = max(top, flip(int32(math.Float32bits(score))))
	}
	return math.Float32frombits(uint32(flip(top)))
}

// expMinus is exp(−x) for x ≥ 0, good to about five digits and never below 1e-13. It
// takes a fifth of the time of math.Exp.
func expMinus(x float32) float32 {
	const log2e, rounder = 1.44269504, 3 << 22 // adding it rounds a float32 to a whole number
	if x > 30 {
		x = 30
	}
	whole := rounder - x*log2e
	r := (rounder-whole)*math.Ln2 - x // within ±ln 2/2
	series := 1 + r*(1+r*(1./2+r*(1./6+r*(1./24+r*(1./120)))))
	return series * math.Float32frombits((math.Float32bits(whole)+127)<<23)
}

// closeEnough is how near its target a value must be to count as right.
const closeEnough = 0.1

// valueLoss is the cross-entropy of each seat's expected score, averaged.
func valueLoss(r *row, logits, grad []float32) (loss float32, right bool) {
	share := 1 / float32(len(r.targets))
	for k, target := range r.targets {
		logit := float64(logits[k])
		tail := float64(expMinus(float32(math.Abs(logit))))
		expected := 0.5 + math.Copysign(1/(1+tail)-0.5, logit)
		loss += share * float32(max(logit, 0)+math.Log(1+tail)-float64(target)*logit)
		grad[k] = share * (float32(expected) - target)
	}
	return loss, max(grad[0], -grad[0]) < closeEnough*share
}
