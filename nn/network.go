// Package nn holds the policy and value networks: their weights, their file and
// their use in play.
package nn

import (
	"fmt"
	"maps"
	"math"
	"slices"

	"github.com/kingmaker/kingmaker/encode"
	"github.com/kingmaker/kingmaker/internal/kernel"
	"github.com/kingmaker/kingmaker/internal/seed"
	"github.com/kingmaker/kingmaker/rules"
)

// A Kind says what a network computes.
type Kind string

// The kinds of network.
const (
	// PolicyKind scores moves: inputs → hidden → outputs.
	PolicyKind Kind = "policy"
	// ValueKind gives the logit of each seat's expected score, counted from the
	// mover: features → hidden → outputs. Two seats need only one output.
	ValueKind Kind = "value"
)

// FileName is what a network of this kind is called in a run's folder.
func (k Kind) FileName() string { return string(k) + ".safetensors" }

// The widest hidden layers.
const (
	maxPolicyHidden = 8192
	maxValueHidden  = 1024
)

// A Network is a model's float weights, and what it says about itself.
type Network struct {
	Kind     Kind
	Game     string // the game's name, with its options
	Encoding string
	Layers   []Layer
	// Training says how the weights came about.
	Training map[string]string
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
func (n *Network) Phases() int { return len(n.Layers[0].Params) / n.Layers[0].phaseSize() }

// Phase returns one phase as a network of its own, whose weights are still n's.
func (n *Network) Phase(phase int) *Network {
	view := *n
	view.Layers = slices.Clone(n.Layers)
	for i, layer := range n.Layers {
		view.Layers[i].Params = layer.Params[phase*layer.phaseSize():][:layer.phaseSize()]
	}
	return &view
}

func phaseCount(kind Kind, enc encode.Encoder) int {
	if phaser, ok := enc.(encode.Phaser); ok && kind == ValueKind {
		return phaser.Phases()
	}
	return 1
}

// New returns a network with random weights, drawn from a seed.
func New(kind Kind, game rules.Game, enc encode.Encoder, hidden int, weightSeed uint64) (*Network, error) {
	sizes, err := layerSizes(kind, game, enc, hidden)
	if err != nil {
		return nil, err
	}
	n := &Network{Kind: kind, Game: game.Name(), Encoding: enc.Shape().Name}
	rng := seed.Rand(weightSeed)
	for i, out := range sizes[1:] {
		layer := Layer{In: sizes[i], Out: out, Params: make([]float32, (sizes[i]+1)*out)}
		fanIn := layer.In
		if i == 0 {
			fanIn = enc.Shape().Active
		}
		for j := range layer.Weights() {
			layer.Params[j] = (2*rng.Float32() - 1) / float32(math.Sqrt(float64(fanIn)))
		}
		layer.Params = slices.Repeat(layer.Params, phaseCount(kind, enc))
		n.Layers = append(n.Layers, layer)
	}
	return n, nil
}

func layerSizes(kind Kind, game rules.Game, enc encode.Encoder, hidden int) ([]int, error) {
	var sizes []int
	var widest int
	switch kind {
	case PolicyKind:
		sizes, widest = []int{encode.PolicyInputs(enc).Count, hidden, enc.Shape().Outputs}, maxPolicyHidden
	case ValueKind:
		outputs := len(game.Seats())
		if outputs == 2 {
			outputs = 1
		}
		sizes, widest = []int{enc.Shape().Features, hidden, outputs}, maxValueHidden
	default:
		return nil, fmt.Errorf("unknown kind of network %q: choose policy or value", kind)
	}
	if hidden < 1 || hidden > widest {
		return nil, fmt.Errorf("a %s network has 1 to %d hidden units, not %d", kind, widest, hidden)
	}
	return sizes, nil
}

// Sizes lists the number of inputs and then the width of each layer.
func (n *Network) Sizes() []int {
	var sizes []int
	for i, layer := range n.Layers {
		if i == 0 {
			sizes = append(sizes, layer.In)
		}
		sizes = append(sizes, layer.Out)
	}
	return sizes
}

// Clone returns an independent copy.
func (n *Network) Clone() *Network {
	c := *n
	c.Training, c.Layers = maps.Clone(n.Training), slices.Clone(n.Layers)
	for i := range c.Layers {
		c.Layers[i].Params = slices.Clone(c.Layers[i].Params)
	}
	return &c
}

// Check reports why the network is not one of this kind for this game.
func (n *Network) Check(kind Kind, game rules.Game, enc encode.Encoder) error {
	switch {
	case n.Game != game.Name():
		return fmt.Errorf("it is a model of %s, not of %s", n.Game, game.Name())
	case n.Kind != kind:
		return fmt.Errorf("it is a %s network, and a %s network is needed", n.Kind, kind)
	case n.Encoding != enc.Shape().Name:
		return fmt.Errorf("it uses the encoding %q, not %q", n.Encoding, enc.Shape().Name)
	case len(n.Layers) == 0:
		return fmt.Errorf("it has no layers")
	}
	want, err := layerSizes(kind, game, enc, n.Layers[0].Out)
	if err == nil && !slices.Equal(n.Sizes(), want) {
		err = fmt.Errorf("its layer sizes are %v, not %v", n.Sizes(), want)
	}
	if phases := phaseCount(kind, enc); err == nil && n.Phases() != phases {
		err = fmt.Errorf("it has weights for %d phases, not %d", n.Phases(), phases)
	}
	return err
}

// Activation describes the hidden units: each is its sum clamped to [0, ceiling], and
// in a value network then squared.
func (n *Network) Activation() (ceiling float32, squared bool) {
	if n.Kind == ValueKind {
		return kernel.Ceiling, true
	}
	return math.MaxFloat32, false
}

// Limits gives, by layer, the size that no weight or bias may pass. For a value
// network they ensure that no sum overflows in any position.
func (n *Network) Limits(enc encode.Encoder) []float32 {
	if n.Kind != ValueKind {
		return []float32{math.MaxFloat32, math.MaxFloat32}
	}
	first := float32(math.MaxInt16/(enc.Shape().Active+1)) / (1 << kernel.SumBits)
	const mostOfUnit = kernel.Ceiling * kernel.Ceiling << (kernel.OutputBits - kernel.WeightBits)
	last := float32(min(math.MaxInt32/mostOfUnit/(n.Layers[0].Out+1), math.MaxInt16)) / (1 << kernel.WeightBits)
	return []float32{first, last}
}
