package export

import (
	"fmt"

	"github.com/kingmaker/kingmaker/internal/neural/pattern"
)

const onnxInt64 = 7 // TensorProto.INT64

// appendTables adds pattern tables to some sums, which are so many wide, and returns the name of the result.
func appendTables(g message, tables *pattern.Reader, sums string, width int) (message, string) {
	count := 0
	fresh := func() string { count++; return fmt.Sprint("patterns.", count) }
	constant := func(values []float32, shape ...int) string {
		name := fresh()
		g = g.bytes(graphInitializer, onnxTensor(name, values, shape...))
		return name
	}
	number := func(value int) string { return constant([]float32{float32(value)}) }
	apply := func(operator string, arguments ...string) string {
		name := fresh()
		node := onnxNode(operator, name, arguments...)
		if operator == "Cast" {
			node = withAttribute(node, "to", onnxInt64)
		}
		g = g.bytes(graphNode, node)
		return name
	}
	m := tables.Matrices()
	features, windows := len(m.Filled), len(m.Starts)
	cursors := apply("Gemm", "inputs", constant(m.Steps, features, windows), constant(m.Starts, windows))
	for _, bound := range tables.Phases {
		filled := apply("MatMul", "inputs", constant(m.Filled, features, 1))
		reached := apply("Clip", apply("Sub", filled, number(int(bound)-1)), number(0), number(1))
		cursors = apply("Add", cursors, apply("Mul", reached, number(m.PhaseSize)))
	}
	weights := constant(m.Weights, len(m.Weights))
	for _, tap := range m.Taps {
		picked := apply("Gather", weights, apply("Cast", apply("Add", cursors, number(tap.Offset))))
		sums = apply("Gemm", picked, constant(tap.Sums, windows, width), sums)
	}
	return g, sums
}
