package export

import (
	"encoding/binary"
	"fmt"
	"math"

	"google.golang.org/protobuf/encoding/protowire"

	"github.com/kingmaker/kingmaker/encode"
	"github.com/kingmaker/kingmaker/internal/neural/mlp"
	"github.com/kingmaker/kingmaker/nn"
)

// The oldest versions that have all that the graph needs, for the widest reach.
const (
	onnxIR    = 7
	onnxOpset = 13
	onnxFloat = 1 // TensorProto.FLOAT
	onnxInt   = 2 // AttributeProto.INT
)

// ONNX returns a network as an ONNX model, from "inputs" to "outputs", each a
// matrix of floats with a row for each position. The outputs of several phases
// stand side by side. Only a network with pattern tables needs its encoder.
func ONNX(net *nn.Network, enc encode.Encoder) []byte {
	const irVersion, producer, graph, opset, metadata = 1, 2, 7, 8, 14 // ModelProto
	const version, key, value = 2, 1, 2                                // OperatorSetIdProto, StringStringEntryProto
	model := message{}.number(irVersion, onnxIR).text(producer, "kingmaker").
		bytes(graph, onnxGraph(net.Kind, mlp.Of(net), enc)).bytes(opset, message{}.number(version, onnxOpset))
	for _, pair := range [][2]string{{"kind", string(net.Kind)}, {"game", net.Game}, {"encoding", net.Encoding}, {"sha256", net.Checksum()}} {
		model = model.bytes(metadata, message{}.text(key, pair[0]).text(value, pair[1]))
	}
	return model
}

// The fields of GraphProto.
const graphNode, graphName, graphInitializer, graphInput, graphOutput = 1, 2, 5, 11, 12

func onnxGraph(kind nn.Kind, net *mlp.Net, enc encode.Encoder) message {
	g := message{}.text(graphName, string(kind))
	var results []string
	for phase := range net.Phases() {
		results = append(results, fmt.Sprintf("phase%d", phase))
		g = appendPhase(g, net.Phase(phase), results[phase])
	}
	tables := net.Moves
	if net.Value {
		tables = net.Values // its move tables serve only the search
	}
	if tables != nil {
		g, results[0] = appendTables(g, tables.NewReader(enc), results[0], net.Layers[len(net.Layers)-1].Out)
	}
	return g.bytes(graphNode, withAttribute(onnxNode("Concat", "outputs", results...), "axis", 1)).
		bytes(graphInput, onnxMatrix("inputs", net.Layers[0].In)).
		bytes(graphOutput, onnxMatrix("outputs", net.Phases()*net.Layers[len(net.Layers)-1].Out))
}

// appendPhase adds the way from the inputs to one phase's outputs, which it calls name.
func appendPhase(g message, net *mlp.Net, name string) message {
	constant := func(label string, values []float32, shape ...int) string {
		g = g.bytes(graphInitializer, onnxTensor(name+label, values, shape...))
		return name + label
	}
	apply := func(operator, label string, arguments ...string) string {
		g = g.bytes(graphNode, onnxNode(operator, name+label, arguments...))
		return name + label
	}
	units := "inputs"
	for i, layer := range net.Layers {
		label := fmt.Sprintf(".layer%d", i)
		rows, columns, transposed := layer.Out, layer.In, 1
		if i == 0 { // which has a row for each input
			rows, columns, transposed = layer.In, layer.Out, 0
		}
		sums, last := name+label+".sums", i == len(net.Layers)-1
		if last {
			sums = name
		}
		weights, biases := constant(label+".weight", layer.Weights(), rows, columns), constant(label+".bias", layer.Biases(), layer.Out)
		g = g.bytes(graphNode, withAttribute(onnxNode("Gemm", sums, units, weights, biases), "transB", transposed))
		switch ceiling, squared := net.Activation(); {
		case last:
		case squared:
			units = apply("Clip", label+".clamped", sums, constant(label+".floor", []float32{0}), constant(label+".ceiling", []float32{ceiling}))
			units = apply("Mul", label+".units", units, units)
		default:
			units = apply("Relu", label+".units", sums)
		}
	}
	return g
}

func onnxNode(operator, result string, arguments ...string) message {
	const input, output, name, opType = 1, 2, 3, 4 // NodeProto
	var m message
	for _, argument := range arguments {
		m = m.text(input, argument)
	}
	return m.text(output, result).text(name, result).text(opType, operator)
}

func withAttribute(node message, key string, value int) message {
	const attribute, name, integer, kind = 5, 1, 3, 20 // NodeProto, AttributeProto
	return node.bytes(attribute, message{}.text(name, key).number(integer, value).number(kind, onnxInt))
}

func onnxTensor(label string, values []float32, shape ...int) message {
	const dims, dataType, name, rawData = 1, 2, 8, 9 // TensorProto
	var m message
	for _, size := range shape {
		m = m.number(dims, size)
	}
	raw := make([]byte, 0, 4*len(values))
	for _, value := range values {
		raw = binary.LittleEndian.AppendUint32(raw, math.Float32bits(value))
	}
	return m.number(dataType, onnxFloat).text(name, label).bytes(rawData, raw)
}

// onnxMatrix declares floats in any number of rows.
func onnxMatrix(label string, columns int) message {
	const name, kind, tensorType, elemType, shape = 1, 2, 1, 1, 2 // ValueInfoProto, TypeProto and its Tensor
	const dim, dimValue, dimParam = 1, 1, 2                       // TensorShapeProto and its Dimension
	dims := message{}.bytes(dim, message{}.text(dimParam, "batch")).bytes(dim, message{}.number(dimValue, columns))
	tensor := message{}.number(elemType, onnxFloat).bytes(shape, dims)
	return message{}.text(name, label).bytes(kind, message{}.bytes(tensorType, tensor))
}

// A message is an encoded protocol buffer. The few of onnx.proto that are needed
// here do not warrant its generated code.
type message []byte

func (m message) number(field protowire.Number, value int) message {
	return protowire.AppendVarint(protowire.AppendTag(m, field, protowire.VarintType), uint64(value))
}

func (m message) bytes(field protowire.Number, value []byte) message {
	return protowire.AppendBytes(protowire.AppendTag(m, field, protowire.BytesType), value)
}

func (m message) text(field protowire.Number, value string) message {
	return m.bytes(field, []byte(value))
}
