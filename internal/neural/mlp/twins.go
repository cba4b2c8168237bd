package mlp

import (
	"iter"
	"slices"

	"github.com/kingmaker/kingmaker/encode"
)

// Twins pair the weights of a value network's first layer. The second half of the hidden
// units has the weights of the first, with the features of the two sides swapped.
type Twins struct {
	rows  []int // the twin of each feature and of the biases, or -1
	width int
}

// TwinsOf returns nil unless the encoder is an [encode.Swapper], and the network a value
// network whose units can be halved.
func TwinsOf(net *Net, enc encode.Encoder) *Twins {
	swapper, ok := enc.(encode.Swapper)
	first := net.Layers[0]
	if !ok || !net.Value || first.Out%2 != 0 {
		return nil
	}
	t := &Twins{width: first.Out}
	for feature := range first.In {
		t.rows = append(t.rows, swapper.Swap(feature))
	}
	t.rows = append(t.rows, first.In)
	return t
}

// Pairs yields the stretches of one phase's parameters, or of their gradient, that are twins.
func (t *Twins) Pairs(params []float32) iter.Seq2[[]float32, []float32] {
	half := t.width / 2
	return func(yield func(a, b []float32) bool) {
		for row, twin := range t.rows {
			if twin >= 0 && !yield(params[row*t.width:][:half], params[twin*t.width+half:][:half]) {
				return
			}
		}
	}
}

// Tied reports whether all twins are equal, as they are in a network that began so.
func (t *Twins) Tied(params []float32) bool {
	for a, b := range t.Pairs(params) {
		if !slices.Equal(a, b) {
			return false
		}
	}
	return true
}
