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
	index []int32
	value []float32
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
	f.index, f.value = f.inputs.Append(f.index[:0], f.value[:0], f.set)
	for i, units := range f.units {
		layer := f.net.Layers[i]
		copy(units, layer.Biases())
		if i == 0 {
			f.kernels.Gather(units, layer.Weights(), f.index, f.value)
		} else {
			f.index = appendCount(f.index[:0], layer.Out)
			f.kernels.Dots(f.units[i-1], layer.Weights(), f.index, units)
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
