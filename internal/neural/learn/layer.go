package learn

import (
	"gorgonia.org/gorgonia"
	"gorgonia.org/tensor"

	"github.com/kingmaker/kingmaker/internal/neural/kernel"
)

// A layer builds the ops of one fully connected layer. Its parameters are one
// vector, laid out as in mlp.Layer, and its output is a matrix with a row a sample.
type layer struct {
	name     string
	in, out  int
	capacity int // rows
	batch    *batch
	kernels  *kernel.Set
}

func (l layer) split(params []float32) (weights, biases []float32) {
	return params[:l.in*l.out], params[l.in*l.out:]
}

func rowOf(matrix []float32, width, i int) []float32 { return matrix[i*width:][:width] }

// used is the part of a matrix of the layer's units that the batch fills.
func (l layer) used(units []float32) []float32 { return units[:len(l.batch.rows)*l.out] }

// sparse is the first hidden layer, which visits only the inputs that are not zero, and
// clamps its sums to [0, ceiling].
func (l layer) sparse(params *gorgonia.Node, ceiling float32) (*gorgonia.Node, error) {
	forward := &op{name: l.name, compute: func(out []float32, in [][]float32) {
		l.kernels.Multiply(out, &l.batch.inputs, in[0], l.out)
		l.kernels.Clamp(l.used(out), ceiling)
	}}
	var transposed kernel.Sparse
	byParams := &op{name: l.name + ".params", compute: func(out []float32, in [][]float32) {
		transposed.Transpose(&l.batch.inputs, l.in+1)
		l.kernels.Multiply(out, &transposed, in[0], l.out)
	}}
	forward.derive = func(_ gorgonia.Nodes, output, grad *gorgonia.Node) (gorgonia.Nodes, error) {
		delta, err := l.gate(output, grad, ceiling)
		if err != nil {
			return nil, err
		}
		node, err := byParams.apply(params.Shape(), delta)
		return gorgonia.Nodes{node}, err
	}
	return forward.apply(tensor.Shape{l.capacity, l.out}, params)
}

// square squares the layer's units.
func (l layer) square(units *gorgonia.Node) (*gorgonia.Node, error) {
	forward := &op{name: l.name + ".square", compute: func(out []float32, in [][]float32) {
		l.kernels.Product(l.used(out), in[0], in[0], 1)
	}}
	backward := &op{name: l.name + ".square.input", inPlace: true, compute: func(out []float32, in [][]float32) {
		l.kernels.Product(l.used(out), in[0], in[1], 2)
	}}
	forward.derive = func(_ gorgonia.Nodes, _, grad *gorgonia.Node) (gorgonia.Nodes, error) {
		node, err := backward.apply(units.Shape(), units, grad)
		return gorgonia.Nodes{node}, err
	}
	return forward.apply(units.Shape(), units)
}

// hidden is a further hidden layer.
func (l layer) hidden(params, input *gorgonia.Node, ceiling float32) (*gorgonia.Node, error) {
	sums, err := l.dense(params, input, false)
	if err != nil {
		return nil, err
	}
	forward := &op{name: l.name + ".clamp", compute: func(out []float32, in [][]float32) {
		copy(l.used(out), in[0])
		l.kernels.Clamp(l.used(out), ceiling)
	}}
	forward.derive = func(_ gorgonia.Nodes, output, grad *gorgonia.Node) (gorgonia.Nodes, error) {
		node, err := l.gate(output, grad, ceiling)
		return gorgonia.Nodes{node}, err
	}
	return forward.apply(sums.Shape(), sums)
}

// gate passes a gradient back through the clamp that gave output.
func (l layer) gate(output, grad *gorgonia.Node, ceiling float32) (*gorgonia.Node, error) {
	gate := &op{name: l.name + ".gate", inPlace: true, compute: func(out []float32, in [][]float32) {
		l.kernels.Gate(l.used(out), in[1], in[0], ceiling)
	}}
	return gate.apply(output.Shape(), output, grad)
}

// dense gives a layer's sums. With legalOnly it computes just the outputs that each
// sample lists, and puts them at the start of the sample's row.
func (l layer) dense(params, input *gorgonia.Node, legalOnly bool) (*gorgonia.Node, error) {
	all := kernel.Indices(l.out)
	wanted := func(i int) []int32 {
		if legalOnly {
			return l.batch.rows[i].outputs
		}
		return all
	}
	forward := &op{name: l.name, compute: func(out []float32, in [][]float32) {
		weights, biases := l.split(in[0])
		for i := range l.batch.rows {
			outputs := wanted(i)
			units := rowOf(out, l.out, i)[:len(outputs)]
			if !legalOnly {
				copy(units, biases)
			} else {
				for k, output := range outputs {
					units[k] = biases[output]
				}
			}
			l.kernels.Dots(rowOf(in[1], l.in, i), weights, outputs, units)
		}
	}}

	// live is the gradient by the outputs. The second op reuses it from the first.
	var live, transposed kernel.Sparse
	byInput := &op{name: l.name + ".input", compute: func(out []float32, in [][]float32) {
		live.Reset()
		for i := range l.batch.rows {
			live.AppendNonZero(wanted(i), rowOf(in[0], l.out, i))
		}
		weights, _ := l.split(in[1])
		l.kernels.Multiply(out, &live, weights, l.in)
	}}
	byParams := &op{name: l.name + ".params", compute: func(out []float32, in [][]float32) {
		weights, biases := l.split(out)
		transposed.Transpose(&live, l.out)
		l.kernels.Multiply(weights, &transposed, in[0], l.in)
		for output := range biases {
			var sum float32
			for _, g := range transposed.Row(output) {
				sum += g
			}
			biases[output] = sum
		}
	}}
	forward.derive = func(_ gorgonia.Nodes, _, grad *gorgonia.Node) (gorgonia.Nodes, error) {
		inputGrad, err := byInput.apply(input.Shape(), grad, params)
		if err != nil {
			return nil, err
		}
		paramsGrad, err := byParams.apply(params.Shape(), input, inputGrad) // the last only to come after it
		return gorgonia.Nodes{paramsGrad, inputGrad}, err
	}
	return forward.apply(tensor.Shape{l.capacity, l.out}, params, input)
}
