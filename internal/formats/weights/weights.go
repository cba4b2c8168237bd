// Package weights makes a model of the plain tensors that another program has trained: a
// PyTorch state dict of linear layers, saved as safetensors.
package weights

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"strings"

	"github.com/kingmaker/kingmaker/encode"
	"github.com/kingmaker/kingmaker/games"
	"github.com/kingmaker/kingmaker/internal/neural/mlp"
	"github.com/kingmaker/kingmaker/internal/remedy"
	"github.com/kingmaker/kingmaker/nn"
)

// Import returns the network that a safetensors file holds, or says what does not fit. Its
// encoding is the first of the game's that has the layers' inputs and outputs. Unless empty,
// order names the layers from the inputs to the outputs. It is needed where several orders fit.
func Import(content []byte, d *games.Definition, kind nn.Kind, order []string) (*nn.Network, error) {
	layers, err := readLayers(content)
	if err == nil && len(order) > 0 {
		layers, err = pick(layers, order)
	}
	if err != nil {
		return nil, err
	}
	var misfit error
	for _, enc := range d.Encoders() {
		net, err := fitLayers(layers, len(order) > 0, d, kind, enc)
		if err == nil {
			return net, copyLayers(net, layers, enc)
		}
		if _, uncertain := errors.AsType[*remedy.Error](err); uncertain {
			return nil, err
		}
		misfit = cmp.Or(misfit, err)
	}
	return nil, misfit
}

// fitLayers puts the layers in order unless they are, and makes a network of their shape.
func fitLayers(layers []layer, ordered bool, d *games.Definition, kind nn.Kind, enc encode.Encoder) (*nn.Network, error) {
	smallest, err := nn.New(kind, d.Rules, enc, []int{1}, 0)
	if err != nil {
		return nil, err
	}
	inputs, outputs, phases := smallest.Sizes()[0], smallest.Sizes()[2], mlp.Of(smallest).Phases()
	orders := chains(nil, layers, inputs, outputs, ordered)
	if len(layers) < 2 || len(orders) == 0 {
		var shapes []string
		for _, l := range layers {
			shapes = append(shapes, fmt.Sprintf("%s takes %d and gives %d", l.weightName, l.in, l.out))
		}
		return nil, fmt.Errorf("a %s network of %s goes from %d inputs through hidden units to %d outputs, but %s; a weight's shape is [outputs, inputs]",
			kind, d.Rules.Name(), inputs, outputs, strings.Join(shapes, ", "))
	}
	order, err := choose(orders)
	if err != nil {
		return nil, err
	}
	copy(layers, order)
	var hidden []int
	for _, l := range layers {
		if l.phases != 1 && l.phases != phases {
			return nil, fmt.Errorf("%s has weights for %d phases, and a %s network of %s has %d", l.weightName, l.phases, kind, d.Rules.Name(), phases)
		}
		hidden = append(hidden, l.out)
	}
	return nn.New(kind, d.Rules, enc, hidden[:len(hidden)-1], 0)
}

func copyLayers(net *nn.Network, layers []layer, enc encode.Encoder) error {
	all := mlp.Of(net)
	for i, limit := range all.Limits(enc) {
		l := layers[i]
		if err := errors.Join(checkValues(l.weightName, l.weights, limit), checkValues(l.biasName, l.biases, limit)); err != nil {
			return err
		}
		for phase := range all.Phases() {
			l.copyTo(all.Phase(phase).Layers[i], phase%l.phases, i == 0)
		}
	}
	return nil
}

func checkValues(name string, values []float32, limit float32) error {
	var largest float32
	for _, value := range values {
		if math.IsNaN(float64(value)) || math.IsInf(float64(value), 0) {
			return fmt.Errorf("%s holds %v, which is no finite number", name, value)
		}
		largest = max(largest, value, -value)
	}
	if largest > limit {
		return fmt.Errorf("%s reaches ±%v, and its limit is ±%v, since a value network plays in integers: clamp it after each step of training", name, largest, limit)
	}
	return nil
}

// copyTo transposes the first layer, which an [mlp.Layer] holds with a row for each input.
func (l layer) copyTo(to mlp.Layer, phase int, first bool) {
	from, weights := l.weights[phase*l.in*l.out:][:l.in*l.out], to.Weights()
	copy(to.Biases(), l.biases[phase*l.out:])
	if !first {
		copy(weights, from)
		return
	}
	for i, weight := range from {
		weights[i%l.in*l.out+i/l.in] = weight
	}
}
