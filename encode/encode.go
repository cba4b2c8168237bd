// Package encode turns a position into network inputs and a move into network
// outputs. Each game has one file.
package encode

import (
	"math/bits"

	"github.com/kingmaker/kingmaker/rules"
)

// An Encoder shows one game to the networks, always from the mover's side. The
// trainer and the bots use the same one. It is safe for concurrent use, and does
// not allocate.
type Encoder interface {
	Shape() Shape
	// Features overwrites set, which has Shape().Words() words, with the facts
	// that hold in s: feature f is bit f%64 of word f/64. The search is fastest
	// when a move changes few of them.
	Features(set []uint64, s rules.State)
	// AppendOutputs appends the policy outputs whose sum scores a legal move.
	AppendOutputs(buf []int32, s rules.State, m rules.Move) []int32
}

// A Shape describes an encoding.
type Shape struct {
	// Name is stored in models, and changes whenever the encoding does.
	Name string
	// Features is the number of features, and Active the most that hold at once.
	Features, Active int
	// Outputs is the number of policy outputs.
	Outputs int
}

// Words is the length of a feature set.
func (s Shape) Words() int { return (s.Features + 63) / 64 }

// A Folder is an [Encoder] whose policy network has fewer inputs than there are
// features. Otherwise each feature is an input of its own, with value 1.
type Folder interface {
	// Fold gives the input that a feature feeds, and the value that it adds: 0
	// for a feature that the policy does not see.
	Fold(feature int) (input int, value float32)
}

// A Phaser is an [Encoder] whose value network has separate weights for each phase of
// the game. They cost the search next to nothing, but each learns only from its own
// positions, so they suit a game whose samples are cheap.
type Phaser interface {
	Phases() int
	// Phase is from 0 to Phases() − 1.
	Phase(s rules.State) int
}

// Inputs maps features to the inputs of one network.
type Inputs struct {
	// Count is the number of inputs.
	Count int

	index []int32 // by feature
	value []float32
	seen  []uint64 // the features whose value is not 0
}

// ValueInputs returns the inputs of the value network: the features as they are.
func ValueInputs(e Encoder) Inputs {
	return newInputs(e, func(feature int) (int, float32) { return feature, 1 })
}

// PolicyInputs returns the inputs of the policy network.
func PolicyInputs(e Encoder) Inputs {
	if folder, ok := e.(Folder); ok {
		return newInputs(e, folder.Fold)
	}
	return ValueInputs(e)
}

func newInputs(e Encoder, fold func(int) (int, float32)) Inputs {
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
