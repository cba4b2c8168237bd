package learn

import (
	"fmt"
	"sync"

	"gorgonia.org/gorgonia"
	"gorgonia.org/tensor"

	"github.com/kingmaker/kingmaker/internal/neural/kernel"
	"github.com/kingmaker/kingmaker/internal/neural/mlp"
)

// building serialises the making of graphs, which gorgonia cannot do in parallel.
var building sync.Mutex

// A graph computes the loss and gradients of one slice of each step. All graphs of
// a network read its weights in place.
//
// No op may refer to the graph: the machine has a finalizer, so a cycle through it
// would never be freed.
type graph struct {
	batch   *batch
	machine gorgonia.VM
	loss    *gorgonia.Node
	grads   gorgonia.Nodes // by layer
}

func newGraph(net *mlp.Net, b *batch, capacity int, kernels *kernel.Set) (*graph, error) {
	building.Lock()
	defer building.Unlock()
	g, expression := &graph{batch: b}, gorgonia.NewGraph()
	var params gorgonia.Nodes
	var layers []layer
	for i, weights := range net.Layers {
		l := layer{name: fmt.Sprintf("layer%d", i), in: weights.In, out: weights.Out, capacity: capacity, batch: b, kernels: kernels}
		value := tensor.New(tensor.WithShape(len(weights.Params)), tensor.WithBacking(weights.Params))
		layers, params = append(layers, l), append(params, gorgonia.NodeFromAny(expression, value, gorgonia.WithName(l.name+".weights")))
	}
	ceiling, squared := net.Activation()
	units, err := layers[0].sparse(params[0], ceiling)
	if err == nil && squared {
		units, err = layers[0].square(units)
	}
	last := len(layers) - 1
	for i := 1; i < last && err == nil; i++ {
		units, err = layers[i].hidden(params[i], units, ceiling)
	}
	if err == nil {
		units, err = layers[last].dense(params[last], units, !net.Value)
	}
	if err != nil {
		return nil, err
	}
	sample := valueLoss
	if !net.Value {
		sample = policyLoss()
	}
	if g.loss, err = loss(units, b, sample); err != nil {
		return nil, err
	}
	if g.grads, err = gorgonia.Grad(g.loss, params...); err != nil {
		return nil, err
	}
	g.machine = gorgonia.NewTapeMachine(expression)
	return g, nil
}

// run takes some samples forward and back, each with that share in the loss.
func (g *graph) run(samples Samples, share float32) error {
	if err := g.batch.encode(samples); err != nil {
		return err
	}
	g.batch.share = share
	g.machine.Reset()
	return g.machine.RunAll()
}

func (g *graph) gradient(layer int) []float32 { return floats(g.grads[layer].Value()) }
