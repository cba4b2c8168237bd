// Package tensors turns floats into the bytes of a safetensors file, and back.
package tensors

import (
	"encoding/binary"
	"math"
	"slices"

	"github.com/nlpodyssey/safetensors"
	"github.com/x448/float16"
)

// Floats reads a tensor of floats of 16, 32 or 64 bits. For any other type it returns false.
func Floats(tensor safetensors.TensorView) (values []float32, ok bool) {
	var read func([]byte) float32
	switch tensor.DType() {
	case safetensors.F16:
		read = func(b []byte) float32 { return float16.Frombits(binary.LittleEndian.Uint16(b)).Float32() }
	case safetensors.F32:
		read = func(b []byte) float32 { return math.Float32frombits(binary.LittleEndian.Uint32(b)) }
	case safetensors.F64:
		read = func(b []byte) float32 { return float32(math.Float64frombits(binary.LittleEndian.Uint64(b))) }
	default:
		return nil, false
	}
	data, size := tensor.Data(), int(tensor.DType().Size())
	values = make([]float32, len(data)/size)
	for i := range values {
		values[i] = read(data[i*size:])
	}
	return values, true
}

// Bytes writes floats as F16, or else as F32.
func Bytes(values []float32, as safetensors.DType) []byte {
	data := make([]byte, 0, len(values)*int(as.Size()))
	for _, value := range values {
		if as == safetensors.F16 {
			data = binary.LittleEndian.AppendUint16(data, float16.Fromfloat32(value).Bits())
		} else {
			data = binary.LittleEndian.AppendUint32(data, math.Float32bits(value))
		}
	}
	return data
}

// Half is the nearest number that F16 can hold.
func Half(value float32) float32 { return float16.Fromfloat32(value).Float32() }

// AreHalves reports whether F16 holds all the values exactly.
func AreHalves(values []float32) bool {
	return !slices.ContainsFunc(values, func(value float32) bool { return Half(value) != value })
}
