package nn

import (
	"github.com/kingmaker/kingmaker/encode"
	"github.com/kingmaker/kingmaker/internal/kernel"
	"github.com/kingmaker/kingmaker/rules"
)

// forward runs a network in floats, on one position at a time.
type forward struct {
	net     *Network
	enc     encode.Encoder
	inputs  encode.Inputs
	kernels *kernel.Set

	set   []uint64
	row   kernel.Sparse
	all   []int32
	units [][]float32 // by hidden layer
}

func newForward(net *Network, enc encode.Encoder, inputs encode.Inputs) forward {
	f := forward{net: net, enc: enc, inputs: inputs, kernels: kernel.Best(), set: make([]uint64, enc.Shape().Words())}
	for _, layer := range net.Layers[:len(net.Layers)-1] {
		f.units = append(f.units, make([]float32, layer.Out))
	}
	return f
}

// appendOutputs appends the network's chosen outputs for s.
func (f *forward) appendOutputs(out []float32, s rules.State, chosen []int32) []float32 {
	f.enc.Features(f.set, s)
	f.row.Reset()
	f.row.Index, f.row.Value = f.inputs.Append(f.row.Index, f.row.Value, f.set)
	f.row.EndRowWithBias(f.inputs.Count)
	for i, units := range f.units {
		if layer := f.net.Layers[i]; i == 0 {
			f.kernels.Multiply(units, &f.row, layer.Params, layer.Out)
		} else {
			copy(units, layer.Biases())
			f.all = appendCount(f.all[:0], layer.Out)
			f.kernels.Dots(f.units[i-1], layer.Weights(), f.all, units)
		}
		f.kernels.Clamp(units, f.net.Ceiling())
	}
	last, before := f.net.Layers[len(f.units)], len(out)
	for _, output := range chosen {
		out = append(out, last.Biases()[output])
	}
	f.kernels.Dots(f.units[len(f.units)-1], last.Weights(), chosen, out[before:])
	return out
}

// appendCount appends 0, 1, … n-1.
func appendCount(buf []int32, n int) []int32 {
	for i := range int32(n) {
		buf = append(buf, i)
	}
	return buf
}
