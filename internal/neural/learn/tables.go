package learn

import (
	"math"

	"gorgonia.org/gorgonia"
	"gorgonia.org/tensor"

	"github.com/kingmaker/kingmaker/internal/neural/kernel"
	"github.com/kingmaker/kingmaker/internal/neural/pattern"
)

// bags say which weights of some pattern tables a batch picks: there is a bag for each
// output of each row, and the weights in it are summed.
type bags struct {
	indices []int32
	ends    []int32 // of each bag among the indices
	rowEnds []int32 // of each row among the bags
}

func (b *bags) reset()  { b.indices, b.ends, b.rowEnds = b.indices[:0], b.ends[:0], b.rowEnds[:0] }
func (b *bags) endBag() { b.ends = append(b.ends, int32(len(b.indices))) }
func (b *bags) endRow() { b.rowEnds = append(b.rowEnds, int32(len(b.ends))) }

// each visits every bag, with its place in a matrix of some width.
func (b *bags) each(width int, visit func(place int, indices []int32)) {
	bag, start := int32(0), int32(0)
	for row, rowEnd := range b.rowEnds {
		for place := row * width; bag < rowEnd; place, bag = place+1, bag+1 {
			visit(place, b.indices[start:b.ends[bag]])
			start = b.ends[bag]
		}
	}
}

// lookUp is the op that sums the bags, on top of a matrix of the same shape unless that is nil.
func (b *bags) lookUp(name string, shape tensor.Shape, weights, base *gorgonia.Node) (*gorgonia.Node, error) {
	forward := &op{name: name, compute: func(out []float32, in [][]float32) {
		b.each(shape[1], func(place int, indices []int32) {
			if out[place] = gather(in[0], indices); len(in) > 1 {
				out[place] += in[1][place]
			}
		})
	}}
	backward := &op{name: name + ".weights", compute: func(out []float32, in [][]float32) {
		clear(out)
		b.each(shape[1], func(place int, indices []int32) {
			if g := in[0][place]; g != 0 {
				for _, i := range indices {
					out[i] += g
				}
			}
		})
	}}
	forward.derive = func(inputs gorgonia.Nodes, _, grad *gorgonia.Node) (gorgonia.Nodes, error) {
		node, err := backward.apply(weights.Shape(), grad)
		return gorgonia.Nodes{node, grad}[:len(inputs)], err
	}
	if base == nil {
		return forward.apply(shape, weights)
	}
	return forward.apply(shape, weights, base)
}

// gather keeps four sums, so that an addition need not wait for the one before.
func gather(weights []float32, indices []int32) float32 {
	var a, b, c, d float32
	for ; len(indices) >= 4; indices = indices[4:] {
		a, b, c, d = a+weights[indices[0]], b+weights[indices[1]], c+weights[indices[2]], d+weights[indices[3]]
	}
	for _, i := range indices {
		a += weights[i]
	}
	return a + b + (c + d)
}

// A tableDescent steps one set of pattern tables. Each of their groups has a weight that all
// its tables share. Only its steps are kept, by being added to each of them.
type tableDescent struct {
	weights []float32
	own     moments
	groups  []pattern.Group
	shared  []moments // by group
	// share is the tables' multiple of the learning rate.
	share float32
	// prior is Adam's epsilon, for a gradient that is summed over a batch. It is so large that a
	// pattern which is seldom seen moves by its error, and not by a full step.
	prior        float32
	grad, change []float32 // of a group
}

// The tables' rates are multiples of the layers', and a table's own weight gets a part of that.
const (
	valuesRate  = 1.5
	valuesPrior = 0.5
	movesRate   = 3.0
	movesPrior  = 0.4
	ownRate     = 0.5
)

func newTableDescent(tables *pattern.Tables) *tableDescent {
	d := &tableDescent{weights: tables.Weights, own: newMoments(len(tables.Weights)), groups: tables.Groups()}
	if d.share, d.prior = valuesRate, valuesPrior; tables.Outputs == 0 {
		d.share, d.prior = movesRate, movesPrior
	}
	largest := 0
	for _, group := range d.groups {
		d.shared, largest = append(d.shared, newMoments(group.Size)), max(largest, group.Size)
	}
	d.grad, d.change = make([]float32, largest), make([]float32, largest)
	return d
}

// step takes a gradient that is the mean over a batch of some size.
func (d *tableDescent) step(kernels *kernel.Set, step kernel.AdamStep, grad []float32, batchSize int) {
	step.Rate, step.Epsilon, step.Keep, step.Limit = step.Rate*d.share, d.prior/float32(batchSize), 1, math.MaxFloat32
	for i, group := range d.groups {
		sum, change := d.grad[:group.Size], d.change[:group.Size]
		clear(sum)
		clear(change)
		for _, start := range group.Starts {
			kernels.Add(sum, grad[start:])
		}
		kernels.Adam(change, d.shared[i].mean, d.shared[i].square, sum, &step)
		for _, start := range group.Starts {
			kernels.Add(d.weights[start:][:group.Size], change)
		}
	}
	step.Rate, step.Limit = step.Rate*ownRate, pattern.Limit
	kernels.Adam(d.weights, d.own.mean, d.own.square, grad, &step)
}
