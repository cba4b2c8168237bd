// Package nn holds the policy and value networks: their file and their use in play.
// Package train fits them.
package nn

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"math"
	"os"
	"path/filepath"
	"slices"

	"github.com/kingmaker/kingmaker/encode"
	"github.com/kingmaker/kingmaker/internal/neural/kernel"
	"github.com/kingmaker/kingmaker/internal/neural/mlp"
	"github.com/kingmaker/kingmaker/internal/sys/seed"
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

// File is the model of this kind in a run's folder, or path itself if that is no folder.
func (k Kind) File(path string) string {
	if info, err := os.Stat(path); err == nil && info.IsDir() {
		return filepath.Join(path, k.FileName())
	}
	return path
}

// The widest hidden layers.
const (
	maxPolicyHidden = 8192
	maxValueHidden  = 1024
)

// maxPolicyLayers is the most hidden layers of a policy network. A value network has one.
const maxPolicyLayers = 4

// A Network is a model: its weights, and what it says about itself. Make one with
// [New] or [Load], and play by it with [NewPolicy] or [NewValue].
type Network struct {
	Kind Kind
	// Game is the game's name with its options, and Encoding that of its [encode.Shape].
	Game, Encoding string
	// Training says how the weights came about. Its keys may differ between versions.
	Training map[string]string

	holder //nolint:unused // mlp.Of reaches it
}

type holder = mlp.Holder //nolint:unused // likewise

func (n *Network) layers() *mlp.Net { return mlp.Of(n) }

var errNoWeights = errors.New("the network has no weights: make it with New or Load")

func phaseCount(kind Kind, enc encode.Encoder) int {
	if phaser, ok := enc.(encode.Phaser); ok && kind == ValueKind {
		return phaser.Phases()
	}
	return 1
}

// New returns a network with hidden layers of these widths, and random weights drawn from a seed.
// A policy network may have up to four hidden layers, and a value network has one.
func New(kind Kind, game rules.Game, enc encode.Encoder, hidden []int, weightSeed uint64) (*Network, error) {
	sizes, err := layerSizes(kind, game, enc, hidden)
	if err != nil {
		return nil, err
	}
	n := &Network{Kind: kind, Game: game.Name(), Encoding: enc.Shape().Name}
	net, rng := n.layers(), seed.Rand(weightSeed)
	net.Value = kind == ValueKind
	for i, out := range sizes[1:] {
		layer := mlp.Layer{In: sizes[i], Out: out, Params: make([]float32, (sizes[i]+1)*out)}
		fanIn := layer.In
		if i == 0 {
			fanIn = enc.Shape().Active
		}
		for j := range layer.Weights() {
			layer.Params[j] = (2*rng.Float32() - 1) / float32(math.Sqrt(float64(fanIn)))
		}
		layer.Params = aligned(slices.Repeat(layer.Params, phaseCount(kind, enc)))
		net.Layers = append(net.Layers, layer)
	}
	return n, nil
}

func layerSizes(kind Kind, game rules.Game, enc encode.Encoder, hidden []int) ([]int, error) {
	var inputs, outputs, widest, deepest int
	switch kind {
	case PolicyKind:
		inputs, outputs, widest, deepest = mlp.PolicyInputs(enc).Count, enc.Shape().Outputs, maxPolicyHidden, maxPolicyLayers
	case ValueKind:
		inputs, outputs, widest, deepest = enc.Shape().Features, mlp.ValueOutputs(len(game.Seats())), maxValueHidden, 1
	default:
		return nil, fmt.Errorf("unknown kind of network %q: choose policy or value", kind)
	}
	if len(hidden) < 1 || len(hidden) > deepest {
		return nil, fmt.Errorf("a %s network cannot have %d hidden layers: the most is %d", kind, len(hidden), deepest)
	}
	for _, units := range hidden {
		if units < 1 || units > widest {
			return nil, fmt.Errorf("a %s network has 1 to %d hidden units, not %d", kind, widest, units)
		}
	}
	return slices.Concat([]int{inputs}, hidden, []int{outputs}), nil
}

// Sizes lists the number of inputs and then the width of each layer.
func (n *Network) Sizes() []int {
	var sizes []int
	for i, layer := range n.layers().Layers {
		if i == 0 {
			sizes = append(sizes, layer.In)
		}
		sizes = append(sizes, layer.Out)
	}
	return sizes
}

// aligned copies parameters to where the kernels read them fastest.
func aligned(params []float32) []float32 {
	return append(kernel.Aligned[float32](len(params))[:0], params...)
}

// Clone returns an independent copy.
func (n *Network) Clone() *Network {
	c := *n
	layers := slices.Clone(n.layers().Layers)
	for i := range layers {
		layers[i].Params = aligned(layers[i].Params)
	}
	c.Training, c.layers().Layers = maps.Clone(n.Training), layers
	c.layers().Values, c.layers().Moves = n.layers().Values.Clone(), n.layers().Moves.Clone()
	return &c
}

// Check returns nil if the network is of this kind, game and encoding, and otherwise
// an error that says how it differs.
func (n *Network) Check(kind Kind, game rules.Game, enc encode.Encoder) error {
	net := n.layers()
	switch {
	case len(net.Layers) == 0:
		return errNoWeights
	case n.Game != game.Name():
		return fmt.Errorf("it is a model of %s, not of %s", n.Game, game.Name())
	case n.Kind != kind:
		return fmt.Errorf("it is a %s network, and a %s network is needed", n.Kind, kind)
	case n.Encoding != enc.Shape().Name:
		return fmt.Errorf("it uses the encoding %q, not %q", n.Encoding, enc.Shape().Name)
	}
	want, err := layerSizes(kind, game, enc, n.Sizes()[1:len(net.Layers)])
	if err == nil && !slices.Equal(n.Sizes(), want) {
		err = fmt.Errorf("its layer sizes are %v, not %v", n.Sizes(), want)
	}
	if phases := phaseCount(kind, enc); err == nil && net.Phases() != phases {
		err = fmt.Errorf("it has weights for %d phases, not %d", net.Phases(), phases)
	}
	for _, tables := range net.Tables() {
		err = cmp.Or(err, tables.Check(enc))
	}
	return err
}
