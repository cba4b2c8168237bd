package mlp

import (
	"math/bits"

	"github.com/kingmaker/kingmaker/encode"
)

// Inputs maps features to the inputs of one network.
type Inputs struct {
	// Count is the number of inputs.
	Count int

	index []int32 // by feature
	value []float32
	seen  []uint64 // the features whose value is not 0
}

// ValueInputs returns the inputs of the value network: the features as they are.
func ValueInputs(e encode.Encoder) Inputs {
	return newInputs(e, func(feature int) (int, float32) { return feature, 1 })
}

// PolicyInputs returns the inputs of the policy network.
func PolicyInputs(e encode.Encoder) Inputs {
	if folder, ok := e.(encode.Folder); ok {
		return newInputs(e, folder.Fold)
	}
	return ValueInputs(e)
}

func newInputs(e encode.Encoder, fold func(int) (int, float32)) Inputs {
	in := Inputs{seen: make([]uint64, e.Shape().Words())}
	for feature := range e.Shape().Features {
		index, value := fold(feature)
		in.index, in.value = append(in.index, int32(index)), append(in.value, value)
		in.Count = max(in.Count, index+1)
		if value != 0 {
			in.seen[feature/64] |= 1 << (feature % 64)
		}
	}
	return in
}

// Append appends the index and value of each input that a feature set feeds.
func (in *Inputs) Append(index []int32, value []float32, set []uint64) ([]int32, []float32) {
	for w, word := range set {
		for word &= in.seen[w]; word != 0; word &= word - 1 {
			feature := 64*w + bits.TrailingZeros64(word)
			index, value = append(index, in.index[feature]), append(value, in.value[feature])
		}
	}
	return index, value
}
