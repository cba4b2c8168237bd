package mlp

import (
	"math"

	"github.com/kingmaker/kingmaker/encode"
	"github.com/kingmaker/kingmaker/internal/neural/kernel"
	"github.com/kingmaker/kingmaker/rules"
)

// A Forward runs the layers of a Net of one phase in floats, on one position at a time.
type Forward struct {
	net     *Net
	enc     encode.Encoder
	inputs  Inputs
	kernels *kernel.Set

	set   []uint64
	row   kernel.Sparse
	units [][]float32 // by hidden layer
	all   []int32     // numbers the units of the widest
}

// NewForward readies a Net to take these inputs.
func NewForward(net *Net, enc encode.Encoder, inputs Inputs) Forward {
	f := Forward{net: net, enc: enc, inputs: inputs, kernels: kernel.Best(), set: make([]uint64, enc.Shape().Words())}
	for _, layer := range net.Layers[:len(net.Layers)-1] {
		f.units = append(f.units, make([]float32, layer.Out))
		if len(f.all) < layer.Out {
			f.all = kernel.Indices(layer.Out)
		}
	}
	return f
}

// Clone returns a Forward for another goroutine.
func (f *Forward) Clone() Forward { return NewForward(f.net, f.enc, f.inputs) }

// Features are those of the last position.
func (f *Forward) Features() []uint64 { return f.set }

// AppendOutputs appends the network's chosen outputs for s.
func (f *Forward) AppendOutputs(out []float32, s rules.State, chosen []int32) []float32 {
	f.enc.Features(f.set, s)
	f.row.Reset()
	f.row.Index, f.row.Value = f.inputs.Append(f.row.Index, f.row.Value, f.set)
	f.row.EndRowWithBias(f.inputs.Count)
	units := f.units[0]
	f.kernels.Multiply(units, &f.row, f.net.Layers[0].Params, len(units))
	ceiling, squared := f.net.Activation()
	f.kernels.Clamp(units, ceiling)
	if squared {
		f.kernels.Product(units, units, units, 1)
	}
	for i, next := range f.units[1:] {
		layer := f.net.Layers[1+i]
		copy(next, layer.Biases())
		f.kernels.Dots(units, layer.Weights(), f.all[:len(next)], next)
		f.kernels.Clamp(next, ceiling)
		units = next
	}
	last, before := f.net.Layers[len(f.units)], len(out)
	for _, output := range chosen {
		out = append(out, last.Biases()[output])
	}
	f.kernels.Dots(units, last.Weights(), chosen, out[before:])
	return out
}

// Deviation is the mean distance, in logits, between a value network's outputs and
// those of its integer form, in which a logit is scale, over some positions.
func (n *Net) Deviation(enc encode.Encoder, integers func(rules.State) []int32, scale float64, positions []rules.State) float64 {
	var floats []Forward
	for phase := range n.Phases() {
		floats = append(floats, NewForward(n.Phase(phase), enc, ValueInputs(enc)))
	}
	all := kernel.Indices(n.Layers[1].Out)
	var sum float64
	lookup := n.Values.NewReader(enc).NewLookup()
	for _, s := range positions {
		phase := 0
		if phaser, ok := enc.(encode.Phaser); ok {
			phase = phaser.Phase(s)
		}
		exact := floats[phase].AppendOutputs(nil, s, all)
		for i, output := range integers(s) {
			if lookup != nil {
				lookup.Read(floats[phase].set)
				for _, index := range lookup.AppendValue(nil, i) {
					exact[i] += n.Values.Weights[index]
				}
			}
			sum += math.Abs(float64(output)/scale - float64(exact[i]))
		}
	}
	return sum / float64(max(1, len(positions)*len(all)))
}
