// Package learn is gradient descent on the two networks. Gorgonia differentiates
// and runs the graph; its ops are sparse layers on the kernels of package kernel.
package learn

import (
	"github.com/kingmaker/kingmaker/internal/neural/mlp"
	"github.com/kingmaker/kingmaker/nn"
	"github.com/kingmaker/kingmaker/rules"
)

// Samples are what one network learns from, packed end to end. Each is a position
// and then four-byte labels: a policy's move, or a value network's targets. Those are
// followed by the move too, if the network has move tables.
type Samples struct {
	Size int // of one, in bytes
	Data []byte
	// Graded says that the labels are regrets instead, as [PackGraded] describes.
	Graded bool
}

// NewSamples returns an empty set.
func NewSamples(kind nn.Kind, game rules.Game) Samples {
	labels := 1
	if kind == nn.ValueKind {
		labels = mlp.ValueOutputs(len(game.Seats()))
	}
	return Samples{Size: len(game.Start().AppendPacked(nil)) + 4*labels}
}

// Len is the number of samples.
func (s *Samples) Len() int { return len(s.Data) / s.Size }

// At returns one sample.
func (s *Samples) At(i int) []byte { return s.Data[i*s.Size:][:s.Size] }

// Slice returns the samples from one place up to another.
func (s *Samples) Slice(from, to int) Samples {
	return Samples{s.Size, s.Data[from*s.Size : to*s.Size], s.Graded}
}
