package train

import (
	"fmt"

	"github.com/kingmaker/kingmaker/internal/neural/learn"
	"github.com/kingmaker/kingmaker/internal/neural/mlp"
	"github.com/kingmaker/kingmaker/nn"
)

// learningBytes estimates the memory that it takes to train a network in batches of some size.
func learningBytes(net *nn.Network, batch int) int64 {
	// A step is cut into slices, each with a gradient of its own. Beside those there are the
	// weights and Adam's two moments. Each sample has a sum and two gradients for each unit.
	const otherCopies = 3
	layers, perUnit := mlp.Of(net), int64(3)
	if layers.Value || len(layers.Layers) > 2 {
		perUnit += 2 // a square or a clamp, and its gradient
	}
	var floats int64
	for _, vector := range layers.Vectors() {
		floats += int64(len(vector)) * int64(learn.Slices(batch)+otherCopies)
	}
	for _, tables := range layers.Tables() {
		// At most, a sample picks a weight for each place of each window.
		floats += int64(batch) * int64(len(tables.Windows)*max(tables.Outputs, len(tables.Windows[0])))
	}
	for _, layer := range layers.Layers {
		floats += int64(layers.Phases()) * int64(batch) * int64(layer.Out) * perUnit
	}
	return 4 * floats
}

// checkMemory refuses work that would end the program, since Go cannot recover from running out.
func checkMemory(needed int64) error {
	if limit := memoryLimit(); needed > limit {
		return fmt.Errorf("layers this wide in batches this large need about %.1f GB of memory, and this program may use %.1f GB: choose a smaller batch or fewer hidden units",
			float64(needed)/1e9, float64(limit)/1e9)
	}
	return nil
}

// checkMemory is for a run that goes on from c, and fits its two networks side by side.
func (r *run) checkMemory(c *checkpoint) error {
	s, needed := r.Settings, int64(0)
	for kind, size := range map[nn.Kind]struct{ hidden, batch int }{
		nn.PolicyKind: {s.Hidden, max(s.Batch, s.PolicyBatch)}, nn.ValueKind: {r.valueHidden(&Generation{Generation: maxAge}), s.Batch},
	} {
		net := c.learners[kind]
		if net == nil || net.Sizes()[1] < size.hidden {
			var err error
			if net, err = newNetwork(kind, r.Game, []int{size.hidden}, s, 0); err != nil {
				return err
			}
		}
		needed += learningBytes(net, size.batch)
	}
	return checkMemory(needed)
}
