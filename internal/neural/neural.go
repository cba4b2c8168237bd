// Package neural joins an [nn.Network] to the arithmetic that training and export do on it.
package neural

import (
	"github.com/kingmaker/kingmaker/internal/neural/mlp"
	"github.com/kingmaker/kingmaker/nn"
)

// Layers returns a network's layers, whose weights are still the network's own.
func Layers(net *nn.Network) *mlp.Net {
	layers, sizes := &mlp.Net{Value: net.Kind == nn.ValueKind}, net.Sizes()
	for i, params := range net.Parameters() {
		layers.Layers = append(layers.Layers, mlp.Layer{In: sizes[i], Out: sizes[i+1], Params: params})
	}
	return layers
}
