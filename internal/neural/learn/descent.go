package learn

import (
	"fmt"
	"math"

	"github.com/kingmaker/kingmaker/encode"
	"github.com/kingmaker/kingmaker/internal/neural/kernel"
	"github.com/kingmaker/kingmaker/internal/neural/mlp"
	"github.com/kingmaker/kingmaker/internal/sys/parallel"
	"github.com/kingmaker/kingmaker/nn"
	"github.com/kingmaker/kingmaker/rules"
)

// A step is cut into slices by its size alone, and their gradients are summed in
// order, so that the weights do not depend on the number of workers.
const (
	sliceSize = 256 // large enough to hide the cost of starting a graph
	maxSlices = 16
)

// Slices is how many slices a step has, each with a gradient of its own.
func Slices(batchSize int) int { return min(max(batchSize/sliceSize, 1), maxSlices) }

// A descent improves a network of one phase in place, by Adam.
type descent struct {
	kind    nn.Kind
	net     *mlp.Net
	limits  []float32
	kernels *kernel.Set
	size    int // of a batch
	graphs  []*graph
	moments []moments // by layer
	tables  []*tableDescent
	steps   int
}

// moments are Adam's running means of a gradient and of its square.
type moments struct{ mean, square []float32 }

func newMoments(size int) moments {
	return moments{kernel.Aligned[float32](size), kernel.Aligned[float32](size)}
}

func newDescent(kind nn.Kind, net *mlp.Net, game rules.Game, enc encode.Encoder, batchSize int, kernels *kernel.Set) (*descent, error) {
	d := &descent{kind: kind, net: net, limits: net.Limits(enc), kernels: kernels, size: batchSize}
	for _, layer := range net.Layers {
		d.moments = append(d.moments, newMoments(len(layer.Params)))
	}
	for _, tables := range net.Tables() {
		d.tables = append(d.tables, newTableDescent(tables))
	}
	slices, encoding := Slices(batchSize), newEncoding(net, enc)
	for range slices {
		// Gorgonia would take a matrix of one row for a vector.
		g, err := newGraph(newBatch(game, encoding), batchSize/slices+2, kernels)
		if err != nil {
			return nil, fmt.Errorf("building the training graph: %w", err)
		}
		d.graphs = append(d.graphs, g)
	}
	return d, nil
}

func (d *descent) run(team *parallel.Team, batch Samples) (Tally, error) {
	n := batch.Len()
	err := team.Do(len(d.graphs), func(i int) error {
		from, to := n*i/len(d.graphs), n*(i+1)/len(d.graphs)
		return d.graphs[i].run(batch.Slice(from, to), 1/float32(n))
	})
	if err != nil {
		return Tally{}, err
	}
	tally := Tally{Samples: int64(n)}
	for _, g := range d.graphs {
		tally.Right += int64(g.batch.tally.right)
		tally.LossSum += float64(n) * float64(g.batch.tally.loss)
	}
	if math.IsNaN(tally.LossSum) || math.IsInf(tally.LossSum, 0) {
		return Tally{}, fmt.Errorf("the %s network's loss is not finite after %d steps: try a lower learning rate", d.kind, d.steps)
	}
	return tally, nil
}

// gradient sums a stretch of a vector's gradient over the slices, in the first one's memory.
func (d *descent) gradient(vector, from, to int) []float32 {
	sum := d.graphs[0].gradient(vector)[from:to]
	for _, g := range d.graphs[1:] {
		d.kernels.Add(sum, g.gradient(vector)[from:to])
	}
	return sum
}

// stretchSize is how many weights are summed and stepped at a time, while they are in the cache.
const stretchSize = 2048

func (d *descent) step(team *parallel.Team, rate, decay float64) error {
	const beta1, beta2 = 0.9, 0.99
	// Fresh moments give steps of full size in noisy directions, which would
	// shake a network that is already trained.
	const warmUpSteps = 16
	d.steps++
	t := float64(d.steps)
	rate *= min(1, t/warmUpSteps)
	keep := float32(max(0, 1-rate*decay))
	rate *= math.Sqrt(1-math.Pow(beta2, t)) / (1 - math.Pow(beta1, t))
	parts := team.Size()
	return team.Do(parts, func(part int) error {
		step := kernel.AdamStep{Rate: float32(rate), Beta1: beta1, Beta2: beta2, Epsilon: 1e-8, Floor: 1e-20, Keep: keep}
		for i := part; i < len(d.tables); i += parts {
			tables := d.tables[i]
			tables.step(d.kernels, step, d.gradient(len(d.net.Layers)+i, 0, len(tables.weights)), d.size)
		}
		for i, layer := range d.net.Layers {
			step.Limit = d.limits[i]
			for from := part * stretchSize; from < len(layer.Params); from += parts * stretchSize {
				to := min(from+stretchSize, len(layer.Params))
				d.kernels.Adam(layer.Params[from:to], d.moments[i].mean[from:], d.moments[i].square[from:], d.gradient(i, from, to), &step)
			}
		}
		return nil
	})
}
