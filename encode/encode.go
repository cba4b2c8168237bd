// Package encode turns a position into network inputs and a move into network
// outputs. It holds the [Encoder] interface, and those of the built-in games that are not on the kit.
package encode

import "github.com/kingmaker/kingmaker/rules"

// An Encoder shows one game to the networks, always from the mover's side. The
// trainer and the bots use the same one. It is safe for concurrent use, and does
// not allocate.
type Encoder interface {
	// Shape is always the same.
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
	// The limits on a value network's weights rely on Active.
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
	// for a feature that the policy does not see. Inputs count from 0.
	Fold(feature int) (input int, value float32)
}

// A Phaser is an [Encoder] whose value network has separate weights for each phase of
// the game. They cost the search next to nothing, but each learns only from its own
// positions, so they suit a game whose samples are cheap.
type Phaser interface {
	// Phases is at least 1, and always the same.
	Phases() int
	// Phase is from 0 to Phases() − 1.
	Phase(s rules.State) int
}

// thermometer sets count low bits, of at most length.
func thermometer(count, length int) uint64 { return 1<<max(0, min(count, length)) - 1 }
