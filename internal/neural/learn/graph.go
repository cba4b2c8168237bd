package learn

import (
	"fmt"
	"sync"

	"gorgonia.org/gorgonia"
	"gorgonia.org/tensor"

	"github.com/kingmaker/kingmaker/internal/neural/kernel"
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
	execute func() error
	grads   gorgonia.Nodes // by the network's vectors
}

func newGraph(b *batch, capacity int, kernels *kernel.Set) (*graph, error) {
	building.Lock()
	defer building.Unlock()
	g, expression := &graph{batch: b}, gorgonia.NewGraph()
	var params gorgonia.Nodes
	for i, vector := range b.net.Vectors() {
		value := tensor.New(tensor.WithShape(len(vector)), tensor.WithBacking(vector))
		params = append(params, gorgonia.NodeFromAny(expression, value, gorgonia.WithName(fmt.Sprint("vector", i))))
	}
	logits, err := b.layers(params, capacity, kernels)
	if err != nil {
		return nil, err
	}
	cost, err := b.cost(logits, params[len(b.net.Layers):])
	if err != nil {
		return nil, err
	}
	if g.grads, err = gorgonia.Grad(cost, params...); err != nil {
		return nil, err
	}
	g.execute, err = compile(expression)
	return g, err
}

// layers adds the ops that lead from the inputs to the last layer's sums.
func (b *batch) layers(params gorgonia.Nodes, capacity int, kernels *kernel.Set) (*gorgonia.Node, error) {
	var layers []layer
	for i, weights := range b.net.Layers {
		layers = append(layers, layer{name: fmt.Sprintf("layer%d", i), in: weights.In, out: weights.Out, capacity: capacity, batch: b, kernels: kernels})
	}
	ceiling, squared := b.net.Activation()
	units, err := layers[0].sparse(params[0], ceiling)
	if err == nil && squared {
		units, err = layers[0].square(units)
	}
	last := len(layers) - 1
	for i := 1; i < last && err == nil; i++ {
		units, err = layers[i].hidden(params[i], units, ceiling)
	}
	if err != nil {
		return nil, err
	}
	return layers[last].dense(params[last], units, !b.net.Value)
}

// cost adds the ops of the pattern tables, and of the loss.
func (b *batch) cost(logits *gorgonia.Node, tables gorgonia.Nodes) (_ *gorgonia.Node, err error) {
	switch {
	case b.values != nil:
		logits, err = b.valueBags.lookUp("values", logits.Shape(), tables[0], logits)
	case b.moveTables != nil && !b.net.Value:
		logits, err = b.moveBags.lookUp("moves", logits.Shape(), tables[0], logits)
	}
	if err != nil {
		return nil, err
	}
	if !b.net.Value {
		return loss("loss", logits, b, policyLoss(), true, &b.tally)
	}
	cost, err := loss("loss", logits, b, valueLoss, false, &b.tally)
	if err != nil || b.moveTables == nil {
		return cost, err
	}
	guesses, err := b.moveBags.lookUp("moves", tensor.Shape{logits.Shape()[0], b.enc.Shape().Outputs}, tables[len(tables)-1], nil)
	if err != nil {
		return nil, err
	}
	guideCost, err := loss("guide", guesses, b, policyLoss(), true, &b.guideTally)
	if err != nil {
		return nil, err
	}
	return gorgonia.Add(cost, guideCost)
}

// run takes some samples forward and back, each with that share in the loss.
func (g *graph) run(samples Samples, share float32) error {
	if err := g.batch.encode(samples); err != nil {
		return err
	}
	g.batch.share = share
	return g.execute()
}

func (g *graph) gradient(vector int) []float32 { return floats(g.grads[vector].Value()) }
