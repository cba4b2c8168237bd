// Package mlp is the inside of an nn.Network: its layers as they lie in memory, and
// their arithmetic in floats. Training and export need those, but they are no part of
// the library's promise, and so can change.
package mlp

import (
	"math"
	"slices"

	"github.com/kingmaker/kingmaker/encode"
	"github.com/kingmaker/kingmaker/internal/neural/kernel"
	"github.com/kingmaker/kingmaker/internal/neural/pattern"
	"github.com/kingmaker/kingmaker/internal/neural/tensors"
)

// A Net is the weights of one network.
type Net struct {
	// Value tells a value network from a policy network.
	Value  bool
	Layers []Layer
	// Values, unless nil, are pattern tables that add to a value network's outputs. Moves add to
	// a policy's, and in a value network they are a small policy of their own, which guides the search.
	Values, Moves *pattern.Tables
}

// Tables lists the pattern tables that the network has.
func (n *Net) Tables() []*pattern.Tables {
	return slices.DeleteFunc([]*pattern.Tables{n.Values, n.Moves}, func(t *pattern.Tables) bool { return t == nil })
}

// Vectors lists all the network's weights, which are still its own: each layer's, and then those of its Tables.
func (n *Net) Vectors() (vectors [][]float32) {
	for _, layer := range n.Layers {
		vectors = append(vectors, layer.Params)
	}
	for _, tables := range n.Tables() {
		vectors = append(vectors, tables.Weights)
	}
	return vectors
}

// ValueOutputs is how many outputs a value network has: one for each seat, but with two seats one score tells both.
func ValueOutputs(seats int) int {
	if seats == 2 {
		return 1
	}
	return seats
}

// Alike reports whether a network has as many weights as another in each of its Vectors, or would have once widened.
func (n *Net) Alike(other *Net) bool {
	a, b := n.Layers, other.Layers
	sameLayers := slices.EqualFunc(a, b, func(a, b Layer) bool { return a.In == b.In && a.Out == b.Out })
	narrower := n.Value && len(a) == 2 && len(b) == 2 && a[0].In == b[0].In && a[0].Out < b[0].Out && a[1].Out == b[1].Out
	return (sameLayers || narrower) && n.Phases() == other.Phases() &&
		slices.EqualFunc(n.Tables(), other.Tables(), func(a, b *pattern.Tables) bool { return len(a.Weights) == len(b.Weights) })
}

// Round must follow any change to the weights. It leaves them as a model's file will hold them.
func (n *Net) Round() {
	for _, tables := range n.Tables() {
		tables.Round()
	}
}

// Widen gives a network of one hidden layer the further units of a wider one. Nothing reads them yet, so its
// outputs stay as they are.
func (n *Net) Widen(wider *Net) {
	old, units := &Net{Layers: n.Layers}, wider.Layers[0].Out
	first, last := wider.Layers[0], wider.Layers[1]
	first.Params, last.Params = kernel.Aligned[float32](len(first.Params)), kernel.Aligned[float32](len(last.Params))
	copy(first.Params, wider.Layers[0].Params)
	n.Layers = []Layer{first, last}
	for phase := range n.Phases() {
		from, to := old.Phase(phase).Layers, n.Phase(phase).Layers
		for row := range first.In + 1 { // the last is the biases
			copy(to[0].Params[row*units:], from[0].Params[row*from[0].Out:][:from[0].Out])
		}
		for row := range last.Out {
			copy(to[1].Params[row*units:], from[1].Params[row*from[1].In:][:from[1].In])
		}
		copy(to[1].Biases(), from[1].Biases())
	}
}

// Halve rounds the layers' weights so that a file holds them in 16 bits. Those of a value network first
// become the integers that it plays by, so that it plays as before.
func (n *Net) Halve() {
	for phase := range n.Phases() {
		for i, layer := range n.Phase(phase).Layers {
			weights := layer.Weights()
			for j, weight := range weights {
				if n.Value {
					scale := [...]float64{1 << kernel.SumBits, 1 << kernel.WeightBits}[i]
					weight = float32(math.Round(float64(weight)*scale) / scale)
				}
				weights[j] = tensors.Half(weight)
			}
		}
	}
}

// A Layer is fully connected. In the first layer the weights have a row for each
// input, so that inputs of zero can be skipped; in the others, for each output.
type Layer struct {
	In, Out int
	// Params is the weights and then the biases, of one phase after another.
	Params []float32
}

// Weights returns the layer's matrix, in its first phase.
func (l Layer) Weights() []float32 { return l.Params[:l.In*l.Out] }

// Biases returns the layer's biases, in its first phase.
func (l Layer) Biases() []float32 { return l.Params[l.In*l.Out:][:l.Out] }

func (l Layer) phaseSize() int { return (l.In + 1) * l.Out }

// Phases is the number of sets of weights. Only the value network of an
// [encode.Phaser] has several.
func (n *Net) Phases() int { return len(n.Layers[0].Params) / n.Layers[0].phaseSize() }

// Phase returns one phase as a Net of its own, whose weights are still n's.
func (n *Net) Phase(phase int) *Net {
	view := &Net{n.Value, slices.Clone(n.Layers), n.Values, n.Moves}
	for i, layer := range n.Layers {
		view.Layers[i].Params = layer.Params[phase*layer.phaseSize():][:layer.phaseSize()]
	}
	return view
}

// Activation describes the hidden units: each is its sum clamped to [0, ceiling], and
// in a value network then squared.
func (n *Net) Activation() (ceiling float32, squared bool) {
	if n.Value {
		return kernel.Ceiling, true
	}
	return math.MaxFloat32, false
}

// Limits gives for each of the Vectors the size that no weight or bias may pass. For a value
// network they ensure that no sum overflows in any position.
func (n *Net) Limits(enc encode.Encoder) []float32 {
	tables := slices.Repeat([]float32{pattern.Limit}, len(n.Tables()))
	if !n.Value {
		return append(slices.Repeat([]float32{math.MaxFloat32}, len(n.Layers)), tables...)
	}
	first := float32(math.MaxInt16/(enc.Shape().Active+1)) / (1 << kernel.SumBits)
	const mostOfUnit = kernel.Ceiling * kernel.Ceiling << (kernel.OutputBits - kernel.WeightBits)
	last := float32(min(math.MaxInt32/mostOfUnit/(n.Layers[0].Out+1), math.MaxInt16)) / (1 << kernel.WeightBits)
	return append([]float32{first, last}, tables...)
}
