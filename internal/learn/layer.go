package learn

import (
	"math"

	"gorgonia.org/gorgonia"
	"gorgonia.org/tensor"

	"github.com/kingmaker/kingmaker/internal/kernel"
)

// A layer builds the ops of one fully connected layer. Its parameters are one
// vector, laid out as in nn.Layer, and its output is a matrix with a row a sample.
type layer struct {
	name     string
	in, out  int
	capacity int // rows
	batch    *batch
	kernels  *kernel.Set
	// ceiling is that of the layer's ReLU, or 0 where it has none.
	ceiling float32
}

func (l layer) split(params []float32) (weights, biases []float32) {
	return params[:l.in*l.out], params[l.in*l.out:]
}

func rowOf(matrix []float32, width, i int) []float32 { return matrix[i*width:][:width] }

// activate applies the ReLU, if there is one.
func (l layer) activate(units []float32) {
	if l.ceiling > 0 {
		l.kernels.Clamp(units, l.ceiling)
	}
}

// deactivate takes a gradient back through the ReLU, if there is one.
func (l layer) deactivate(output, grad *gorgonia.Node) (*gorgonia.Node, error) {
	if l.ceiling == 0 {
		return grad, nil
	}
	gate := &op{name: l.name + ".gate", compute: func(out []float32, in [][]float32) {
		l.kernels.Gate(out[:len(l.batch.rows)*l.out], in[1], in[0], l.ceiling)
	}}
	return gate.apply(output.Shape(), output, grad)
}

// sparse is the first layer, which visits only the inputs that are not zero.
func (l layer) sparse(params *gorgonia.Node) (*gorgonia.Node, error) {
	forward := &op{name: l.name, compute: func(out []float32, in [][]float32) {
		weights, biases := l.split(in[0])
		for i := range l.batch.rows {
			units, r := rowOf(out, l.out, i), &l.batch.rows[i]
			copy(units, biases)
			l.kernels.Gather(units, weights, r.inputs, r.values)
			l.activate(units)
		}
	}}
	every, ones := count(l.capacity), []float32{1}
	byParams := &op{name: l.name + ".params", compute: func(out []float32, in [][]float32) {
		clear(out)
		weights, biases := l.split(out)
		for i := range l.batch.rows {
			r := &l.batch.rows[i]
			l.kernels.Scatter(rowOf(in[0], l.out, i), weights, r.inputs, r.values)
			l.kernels.Gather(biases, in[0], every[i:i+1], ones)
		}
	}}
	forward.derive = func(_ gorgonia.Nodes, output, grad *gorgonia.Node) (gorgonia.Nodes, error) {
		delta, err := l.deactivate(output, grad)
		if err != nil {
			return nil, err
		}
		node, err := byParams.apply(params.Shape(), delta)
		return gorgonia.Nodes{node}, err
	}
	return forward.apply(tensor.Shape{l.capacity, l.out}, params)
}

// dense is a later layer. With legalOnly it computes just the outputs that each
// sample lists, and puts them at the start of the sample's row.
func (l layer) dense(params, input *gorgonia.Node, legalOnly bool) (*gorgonia.Node, error) {
	all := count(l.out)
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
			for k, output := range outputs {
				units[k] = biases[output]
			}
			l.kernels.Dots(rowOf(in[1], l.in, i), weights, outputs, units)
			l.activate(units)
		}
	}}

	// live lists the outputs of a sample whose gradient is not zero.
	index, coef := make([]int32, l.out), make([]float32, l.out)
	live := func(delta []float32, i int) ([]int32, []float32) {
		n, row := 0, rowOf(delta, l.out, i)
		for k, output := range wanted(i) {
			index[n], coef[n] = output, row[k]
			n += nonZero(row[k])
		}
		return index[:n], coef[:n]
	}
	byParams := &op{name: l.name + ".params", compute: func(out []float32, in [][]float32) {
		clear(out)
		weights, biases := l.split(out)
		for i := range l.batch.rows {
			index, coef := live(in[0], i)
			l.kernels.Scatter(rowOf(in[1], l.in, i), weights, index, coef)
			for k, output := range index {
				biases[output] += coef[k]
			}
		}
	}}
	byInput := &op{name: l.name + ".input", compute: func(out []float32, in [][]float32) {
		weights, _ := l.split(in[1])
		for i := range l.batch.rows {
			index, coef := live(in[0], i)
			clear(rowOf(out, l.in, i))
			l.kernels.Gather(rowOf(out, l.in, i), weights, index, coef)
		}
	}}
	forward.derive = func(_ gorgonia.Nodes, output, grad *gorgonia.Node) (gorgonia.Nodes, error) {
		delta, err := l.deactivate(output, grad)
		if err != nil {
			return nil, err
		}
		paramsGrad, err := byParams.apply(params.Shape(), delta, input)
		if err != nil {
			return nil, err
		}
		inputGrad, err := byInput.apply(input.Shape(), delta, params)
		return gorgonia.Nodes{paramsGrad, inputGrad}, err
	}
	return forward.apply(tensor.Shape{l.capacity, l.out}, params, input)
}

// nonZero is 1 or 0. It has no branch, which would be mispredicted half the time.
func nonZero(x float32) int { return int((math.Float32bits(x)&^(1<<31) + (1<<31 - 1)) >> 31) }

// count returns 0, 1, … n-1.
func count(n int) []int32 {
	numbers := make([]int32, n)
	for i := range numbers {
		numbers[i] = int32(i)
	}
	return numbers
}
