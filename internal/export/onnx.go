package export

import (
	"encoding/binary"
	"fmt"
	"math"

	"google.golang.org/protobuf/encoding/protowire"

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
// matrix of floats with a row for each position.
func ONNX(net *nn.Network) []byte {
	const irVersion, producer, graph, opset, metadata = 1, 2, 7, 8, 14 // ModelProto
	const version, key, value = 2, 1, 2                                // OperatorSetIdProto, StringStringEntryProto
	model := message{}.number(irVersion, onnxIR).text(producer, "kingmaker").
		bytes(graph, onnxGraph(net)).bytes(opset, message{}.number(version, onnxOpset))
	for _, pair := range [][2]string{{"kind", string(net.Kind)}, {"game", net.Game}, {"encoding", net.Encoding}, {"sha256", net.Checksum()}} {
		model = model.bytes(metadata, message{}.text(key, pair[0]).text(value, pair[1]))
	}
	return model
}

func onnxGraph(net *nn.Network) message {
	const node, name, initializer, input, output = 1, 2, 5, 11, 12 // GraphProto
	g := message{}.text(name, string(net.Kind))
	clipped := net.Ceiling() < math.MaxFloat32
	if clipped {
		g = g.bytes(initializer, onnxTensor("floor", []float32{0})).bytes(initializer, onnxTensor("ceiling", []float32{net.Ceiling()}))
	}
	from, last := "inputs", len(net.Layers)-1
	for i, layer := range net.Layers {
		prefix := fmt.Sprintf("layer%d.", i)
		sums, shape, transposed := prefix+"sums", []int{layer.Out, layer.In}, 1
		if i == 0 { // the first layer has a row for each input
			shape, transposed = []int{layer.In, layer.Out}, 0
		}
		if i == last {
			sums = "outputs"
		}
		g = g.bytes(initializer, onnxTensor(prefix+"weight", layer.Weights(), shape...)).
			bytes(initializer, onnxTensor(prefix+"bias", layer.Biases(), layer.Out)).
			bytes(node, withAttribute(onnxNode("Gemm", sums, from, prefix+"weight", prefix+"bias"), "transB", transposed))
		switch from = prefix + "units"; {
		case i == last:
		case clipped:
			g = g.bytes(node, onnxNode("Clip", from, sums, "floor", "ceiling"))
		default:
			g = g.bytes(node, onnxNode("Relu", from, sums))
		}
	}
	return g.bytes(input, onnxMatrix("inputs", net.Layers[0].In)).bytes(output, onnxMatrix("outputs", net.Layers[last].Out))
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
