package nn

import (
	"fmt"
	"math"

	"github.com/kingmaker/kingmaker/encode"
	"github.com/kingmaker/kingmaker/internal/kernel"
	"github.com/kingmaker/kingmaker/rules"
)

// Scale is the integer evaluation of one logit: an evaluation e stands for an
// expected score of 1/(1+exp(−e/Scale)).
const Scale = 1 << scaleBits

const scaleBits = 8

// A Value evaluates positions with a value network, in integers that are the
// same on every processor. It serves one goroutine; Clone makes another.
//
// It keeps the first layer's sums for the last position that each seat was to
// move in, and adds only the features that differ. In a search those are few,
// and neither the search nor the rules need to track them.
type Value struct {
	*quantized
	kernels *kernel.Set
	seats   [rules.MaxSeats]accumulator
	set     []uint64
	scratch []int16
	out     []int32
}

type accumulator struct {
	set  []uint64
	sums []int16
}

// quantized is a value network in the layout and scales of package kernel.
type quantized struct {
	net          *Network
	enc          encode.Encoder
	seatCount    int
	first, bias  []int16
	head         []int16
	headBias     [kernel.Head]int32
	last, offset []int32
}

// NewValue readies a network for play. The network must not change afterwards.
func NewValue(net *Network, game rules.Game, enc encode.Encoder) (*Value, error) {
	if err := net.Check(ValueKind, game, enc); err != nil {
		return nil, err
	}
	for i, limit := range net.Limits(enc) {
		for _, weight := range net.Layers[i].Params {
			if !(weight >= -limit && weight <= limit) {
				return nil, fmt.Errorf("layer %d has the weight %v, and beyond ±%v integer play could overflow", i, weight, limit)
			}
		}
	}
	return quantize(net, enc, len(game.Seats())).newValue(kernel.Best()), nil
}

func quantize(net *Network, enc encode.Encoder, seats int) *quantized {
	fixed := func(x float32, bits int) int32 { return int32(math.Round(math.Ldexp(float64(x), bits))) }
	first, head, last := net.Layers[0], net.Layers[1], net.Layers[2]
	width := (first.Out + kernel.Lanes - 1) / kernel.Lanes * kernel.Lanes // padded with dead units
	q := &quantized{
		net: net, enc: enc, seatCount: seats,
		first: kernel.Aligned[int16](64 * enc.Shape().Words() * width),
		bias:  make([]int16, width),
		head:  kernel.Aligned[int16](width * kernel.Head),
	}
	for i, w := range first.Weights() {
		q.first[i/first.Out*width+i%first.Out] = int16(fixed(w, kernel.AccumulatorBits))
	}
	for i, b := range first.Biases() {
		q.bias[i] = int16(fixed(b, kernel.AccumulatorBits))
	}
	for i, w := range head.Weights() {
		unit, to := i%head.In, i/head.In
		q.head[unit/2*2*kernel.Head+2*to+unit%2] = int16(fixed(w, kernel.WeightBits))
	}
	const (
		headSumBits = kernel.AccumulatorBits + kernel.WeightBits
		// Half of the bits that each layer shifts out, so that the shift rounds.
		headHalf   = 1 << (headSumBits - kernel.HeadBits - 1)
		outputHalf = 1 << (kernel.OutputBits - scaleBits - 1)
	)
	for i, b := range head.Biases() {
		q.headBias[i] = fixed(b, headSumBits) + headHalf
	}
	for _, w := range last.Weights() {
		q.last = append(q.last, fixed(w, kernel.WeightBits))
	}
	for _, b := range last.Biases() {
		q.offset = append(q.offset, fixed(b, kernel.OutputBits)+outputHalf)
	}
	return q
}

func (q *quantized) newValue(kernels *kernel.Set) *Value {
	words := q.enc.Shape().Words()
	v := &Value{
		quantized: q, kernels: kernels,
		set: kernel.Aligned[uint64](words), scratch: kernel.Aligned[int16](len(q.bias)), out: kernel.Aligned[int32](len(q.offset)),
	}
	for seat := range q.seatCount {
		v.seats[seat] = accumulator{set: kernel.Aligned[uint64](words), sums: kernel.Aligned[int16](len(q.bias))}
		copy(v.seats[seat].sums, q.bias)
	}
	return v
}

// Clone returns a Value that shares only the weights.
func (v *Value) Clone() *Value { return v.newValue(v.kernels) }

// Evaluate judges s for its mover, in units of 1/[Scale] logit.
func (v *Value) Evaluate(s rules.State) int { return int(v.Outputs(s)[0]) }

// Outputs judges s for the mover and, with more than two seats, for each seat
// after it. The result lasts until the next call.
func (v *Value) Outputs(s rules.State) []int32 {
	acc := &v.seats[s.Seat()]
	v.enc.Features(v.set, s)
	v.kernels.Accumulate(acc.sums, v.first, acc.set, v.set)
	clear(v.out)
	v.kernels.Propagate(acc.sums, v.scratch, v.head, &v.headBias, v.last, v.out)
	for i, offset := range v.offset {
		v.out[i] = (v.out[i] + offset) >> (kernel.OutputBits - scaleBits)
	}
	return v.out
}

// Deviation is the mean distance, in logits, between the integer outputs and the
// float network's over some positions.
func (v *Value) Deviation(positions []rules.State) float64 {
	floats := newForward(v.net, v.enc, encode.ValueInputs(v.enc))
	all := appendCount(nil, len(v.out))
	var sum float64
	for _, s := range positions {
		exact := floats.appendOutputs(nil, s, all)
		for i, output := range v.Outputs(s) {
			sum += math.Abs(float64(output)/Scale - float64(exact[i]))
		}
	}
	return sum / float64(max(1, len(positions)*len(all)))
}
