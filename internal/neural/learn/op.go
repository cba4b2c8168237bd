package learn

import (
	"errors"
	"hash"
	"hash/fnv"
	"slices"

	"github.com/chewxy/hm"
	"gorgonia.org/gorgonia"
	"gorgonia.org/tensor"

	"github.com/kingmaker/kingmaker/internal/neural/kernel"
)

// An op is a gorgonia operation on float32 tensors. It writes into a tensor that
// it keeps, so that running a graph allocates none.
type op struct {
	// name is unique in its graph: gorgonia merges nodes that look alike.
	name    string
	compute func(out []float32, in [][]float32)
	// derive builds the gradient of each input, given that of the output.
	derive func(inputs gorgonia.Nodes, output, grad *gorgonia.Node) (gorgonia.Nodes, error)
	// inPlace has the op write over its last input, which nothing else may read. A slice then stays in the cache.
	inPlace bool

	types []hm.Type // the inputs', then the output's
	value gorgonia.Value
	out   []float32
	in    [][]float32
}

// apply adds the op to the graph of its inputs. An empty shape is a scalar.
func (o *op) apply(shape tensor.Shape, inputs ...*gorgonia.Node) (*gorgonia.Node, error) {
	switch {
	case len(shape) == 0:
		o.out = make([]float32, 1)
		o.value = (*gorgonia.F32)(&o.out[0])
	case o.inPlace:
		maker := inputs[len(inputs)-1].Op().(*op)
		o.out, o.value = maker.out, maker.value
	default:
		o.out = kernel.Aligned[float32](shape.TotalSize())
		o.value = tensor.New(tensor.WithShape(shape...), tensor.WithBacking(o.out))
	}
	for _, input := range inputs {
		o.types = append(o.types, input.Type())
	}
	o.types = append(o.types, gorgonia.TypeOf(o.value))
	return gorgonia.ApplyOp(o, inputs...)
}

func floats(v gorgonia.Value) []float32 {
	if scalar, ok := v.(*gorgonia.F32); ok {
		return []float32{float32(*scalar)}
	}
	return v.(*tensor.Dense).Float32s()
}

func (o *op) Do(inputs ...gorgonia.Value) (gorgonia.Value, error) {
	o.in = o.in[:0]
	for _, input := range inputs {
		o.in = append(o.in, floats(input))
	}
	o.compute(o.out, o.in)
	return o.value, nil
}

func (o *op) SymDiff(inputs gorgonia.Nodes, output, grad *gorgonia.Node) (gorgonia.Nodes, error) {
	if o.derive == nil {
		return nil, errors.New(o.name + " has no derivative")
	}
	return o.derive(inputs, output, grad)
}

func (o *op) InferShape(...gorgonia.DimSizer) (tensor.Shape, error) {
	return o.value.Shape().Clone(), nil
}

func (o *op) DiffWRT(inputs int) []bool { return slices.Repeat([]bool{o.derive != nil}, inputs) }
func (o *op) Arity() int                { return len(o.types) - 1 }
func (o *op) Type() hm.Type             { return hm.NewFnType(o.types...) }
func (o *op) ReturnsPtr() bool          { return false }
func (o *op) CallsExtern() bool         { return false }
func (o *op) OverwritesInput() int      { return -1 }
func (o *op) String() string            { return o.name }
func (o *op) WriteHash(h hash.Hash)     { h.Write([]byte(o.name)) }

func (o *op) Hashcode() uint32 {
	h := fnv.New32a()
	o.WriteHash(h)
	return h.Sum32()
}
