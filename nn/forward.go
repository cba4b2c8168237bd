package nn

import (
	"github.com/kingmaker/kingmaker/encode"
	"github.com/kingmaker/kingmaker/internal/kernel"
	"github.com/kingmaker/kingmaker/rules"
)

// forward runs a network of one phase in floats, on one position at a time.
type forward struct {
	net     *Network
	enc     encode.Encoder
	inputs  encode.Inputs
	kernels *kernel.Set

	set   []uint64
	row   kernel.Sparse
	units []float32
}

func newForward(net *Network, enc encode.Encoder, inputs encode.Inputs) forward {
	return forward{
		net: net, enc: enc, inputs: inputs, kernels: kernel.Best(),
		set: make([]uint64, enc.Shape().Words()), units: make([]float32, net.Layers[0].Out),
	}
}

// appendOutputs appends the network's chosen outputs for s.
func (f *forward) appendOutputs(out []float32, s rules.State, chosen []int32) []float32 {
	f.enc.Features(f.set, s)
	f.row.Reset()
	f.row.Index, f.row.Value = f.inputs.Append(f.row.Index, f.row.Value, f.set)
	f.row.EndRowWithBias(f.inputs.Count)
	f.kernels.Multiply(f.units, &f.row, f.net.Layers[0].Params, len(f.units))
	ceiling, squared := f.net.Activation()
	if f.kernels.Clamp(f.units, ceiling); squared {
		f.kernels.Product(f.units, f.units, f.units, 1)
	}
	last, before := f.net.Layers[1], len(out)
	for _, output := range chosen {
		out = append(out, last.Biases()[output])
	}
	f.kernels.Dots(f.units, last.Weights(), chosen, out[before:])
	return out
}
