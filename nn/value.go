package nn

import (
	"fmt"
	"math"

	"github.com/kingmaker/kingmaker/encode"
	"github.com/kingmaker/kingmaker/internal/neural/kernel"
	"github.com/kingmaker/kingmaker/internal/neural/mlp"
	"github.com/kingmaker/kingmaker/internal/neural/pattern"
	"github.com/kingmaker/kingmaker/rules"
)

// UnitsPerLogit is the integer evaluation of one logit: an evaluation e stands for an
// expected score of 1/(1+exp(−e/UnitsPerLogit)).
const UnitsPerLogit = 1 << logitBits

const logitBits = 8

// A Value evaluates positions with a value network, in integers that are the
// same on every processor. It serves one goroutine; Clone makes another.
//
// For each phase and seat it keeps the hidden layer's sums for the last position,
// and adds only the features that differ. In a search those are few, and neither the search
// nor the rules need to track them. Pattern tables are summed likewise.
type Value struct {
	quantized
	kernels    *kernel.Set
	evaluators []*kernel.Evaluator // by phase, then seat
	set        []uint64
	out        []int32
	sums       []*pattern.Sums   // by seat, if there are value tables
	scores     []*pattern.Scores // by seat, if there are move tables
	outputs    []int32           // scratch
}

// quantized is a value network in the layout and scales of package kernel.
type quantized struct {
	enc      encode.Encoder
	phaser   encode.Phaser // or nil
	seats    int
	phases   []quantizedPhase
	values   *pattern.Played // or nil
	moves    *moveTables     // or nil
	sweeping bool
}

type quantizedPhase struct {
	rows, bias, weights []int16
	offsets             []int32
}

// NewValue readies a network for play. The network must not change afterwards.
func NewValue(net *Network, game rules.Game, enc encode.Encoder) (*Value, error) {
	if err := net.Check(ValueKind, game, enc); err != nil {
		return nil, err
	}
	floats := net.layers()
	for i, limit := range floats.Limits(enc)[:len(floats.Layers)] {
		for _, weight := range floats.Layers[i].Params {
			if !(weight >= -limit && weight <= limit) {
				return nil, fmt.Errorf("layer %d has the weight %v, and beyond ±%v integer play could overflow", i, weight, limit)
			}
		}
	}
	q := quantized{enc: enc, seats: len(game.Seats()), values: floats.Values.NewReader(enc).Play(), moves: newMoveTables(floats.Moves, game, enc)}
	q.sweeping = q.values != nil && sweeps(game, enc)
	q.phaser, _ = enc.(encode.Phaser)
	for phase := range floats.Phases() {
		q.phases = append(q.phases, quantize(floats.Phase(phase), enc.Shape().Words()))
	}
	return q.newValue(kernel.Best()), nil
}

func quantize(net *mlp.Net, words int) quantizedPhase {
	fixed := func(x float32, bits int) int32 { return int32(math.Round(float64(x) * float64(int(1)<<bits))) }
	first, last := net.Layers[0], net.Layers[1]
	width := (first.Out + kernel.Lanes - 1) / kernel.Lanes * kernel.Lanes // padded with dead units
	matrix := func(rows int, weights []float32, bits int) []int16 {
		out := kernel.Aligned[int16](rows * width)
		for row := range len(weights) / first.Out {
			for i, w := range weights[row*first.Out:][:first.Out] {
				out[row*width+i] = int16(fixed(w, bits))
			}
		}
		return out
	}
	q := quantizedPhase{
		rows: matrix(64*words, first.Weights(), kernel.SumBits), bias: matrix(1, first.Biases(), kernel.SumBits),
		weights: matrix(last.Out, last.Weights(), kernel.WeightBits),
	}
	const half = 1 << (kernel.OutputBits - logitBits - 1) // so that the last shift rounds
	for _, b := range last.Biases() {
		q.offsets = append(q.offsets, fixed(b, kernel.OutputBits)+half)
	}
	return q
}

func (q quantized) newValue(kernels *kernel.Set) *Value {
	v := &Value{
		quantized: q, kernels: kernels, scores: q.moves.bySeat(),
		set: kernel.Aligned[uint64](q.enc.Shape().Words()), out: kernel.Aligned[int32](len(q.phases[0].offsets)),
	}
	for _, phase := range q.phases {
		for range q.seats {
			v.evaluators = append(v.evaluators, kernels.NewEvaluator(phase.rows, phase.bias, phase.weights, v.set, v.out))
		}
	}
	if q.values != nil {
		for range q.seats {
			v.sums = append(v.sums, q.values.NewSums(q.sweeping))
		}
	}
	return v
}

// Clone returns a Value that shares only the weights.
func (v *Value) Clone() *Value { return v.newValue(v.kernels) }

// Evaluate judges s for its mover, in units of 1/[UnitsPerLogit] logit.
func (v *Value) Evaluate(s rules.State) int { return int(v.Outputs(s)[0]) }

// Outputs judges s for the mover and, with more than two seats, for each seat
// after it, in the units of Evaluate. The result lasts until the next call.
func (v *Value) Outputs(s rules.State) []int32 {
	v.enc.Features(v.set, s)
	phase := 0
	if v.phaser != nil {
		phase = v.phaser.Phase(s)
	}
	v.evaluators[phase*v.seats+s.Seat()].Run()
	for i, offset := range v.phases[phase].offsets {
		v.out[i] = (v.out[i] + offset) >> (kernel.OutputBits - logitBits)
	}
	if v.sums != nil {
		v.sums[s.Seat()].AddTo(v.out, v.set, logitBits)
	}
	return v.out
}
