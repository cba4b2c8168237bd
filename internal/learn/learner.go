package learn

import (
	"context"
	"fmt"
	"math"

	"github.com/kingmaker/kingmaker/encode"
	"github.com/kingmaker/kingmaker/internal/kernel"
	"github.com/kingmaker/kingmaker/internal/parallel"
	"github.com/kingmaker/kingmaker/nn"
	"github.com/kingmaker/kingmaker/rules"
)

// A step is cut into slices by its size alone, and their gradients are summed in
// order, so that the weights do not depend on the number of workers.
const (
	sliceSize = 256 // large enough to hide the cost of starting a graph
	maxSlices = 16
)

// A Learner improves a network in place, by Adam.
type Learner struct {
	// Decay times the rate is the share of itself that a weight loses at each step.
	Decay float64

	net     *nn.Network
	limits  []float32
	kernels *kernel.Set
	workers int
	size    int // of a batch
	graphs  []*graph
	moments [][2][]float32 // by layer
	steps   int
}

// New returns a learner that takes batches of at most batchSize samples.
func New(net *nn.Network, game rules.Game, enc encode.Encoder, batchSize, workers int, kernels *kernel.Set) (*Learner, error) {
	l := &Learner{net: net, limits: net.Limits(enc), kernels: kernels, workers: workers, size: batchSize}
	for i, layer := range net.Layers {
		size := len(layer.Params)
		net.Layers[i].Params = append(kernel.Aligned[float32](size)[:0], layer.Params...)
		l.moments = append(l.moments, [2][]float32{kernel.Aligned[float32](size), kernel.Aligned[float32](size)})
	}
	slices := min(max(batchSize/sliceSize, 1), maxSlices)
	for range slices {
		// Gorgonia would take a matrix of one row for a vector.
		g, err := newGraph(net, newBatch(net.Kind, game, enc), batchSize/slices+2, kernels)
		if err != nil {
			return nil, fmt.Errorf("building the training graph: %w", err)
		}
		l.graphs = append(l.graphs, g)
	}
	return l, nil
}

// A Tally adds up how a network did on some samples.
type Tally struct {
	Samples, Right int64
	LossSum        float64
}

// Add counts other's samples too.
func (t *Tally) Add(other Tally) {
	t.Samples, t.Right, t.LossSum = t.Samples+other.Samples, t.Right+other.Right, t.LossSum+other.LossSum
}

// Loss is the mean loss, or 0 with no samples.
func (t Tally) Loss() float64 { return t.LossSum / float64(max(1, t.Samples)) }

// Accuracy is the share of samples that the network got right.
func (t Tally) Accuracy() float64 { return float64(t.Right) / float64(max(1, t.Samples)) }

// Train takes a step for each batch of the samples, in order. rate is asked before
// each, and told how many samples are done.
func (l *Learner) Train(ctx context.Context, samples Samples, rate func(done int) float64) (Tally, error) {
	var total Tally
	for done := 0; done < samples.Len(); done += l.size {
		batch := Samples{samples.Size, samples.Data[done*samples.Size : min(done+l.size, samples.Len())*samples.Size]}
		tally, err := l.run(ctx, batch)
		if err != nil {
			return total, err
		}
		total.Add(tally)
		if rate != nil {
			l.step(rate(done))
		}
	}
	return total, nil
}

// Measure is Train without the steps.
func (l *Learner) Measure(ctx context.Context, samples Samples) (Tally, error) {
	return l.Train(ctx, samples, nil)
}

func (l *Learner) run(ctx context.Context, batch Samples) (Tally, error) {
	n := batch.Len()
	err := parallel.For(ctx, l.workers, len(l.graphs), func(_ context.Context, _, i int) error {
		from, to := n*i/len(l.graphs), n*(i+1)/len(l.graphs)
		return l.graphs[i].run(Samples{batch.Size, batch.Data[from*batch.Size : to*batch.Size]}, 1/float32(n))
	})
	if err != nil {
		return Tally{}, err
	}
	tally := Tally{Samples: int64(n)}
	for _, g := range l.graphs {
		tally.Right += int64(g.batch.right)
		tally.LossSum += float64(n) * float64(floats(g.loss.Value())[0])
	}
	if math.IsNaN(tally.LossSum) || math.IsInf(tally.LossSum, 0) {
		return Tally{}, fmt.Errorf("the %s network's loss is not finite after %d steps: try a lower learning rate", l.net.Kind, l.steps)
	}
	return tally, nil
}

// gradient sums a layer's gradient over the slices, in the first one's memory.
func (l *Learner) gradient(layer int) []float32 {
	sum := l.graphs[0].gradient(layer)
	for _, g := range l.graphs[1:] {
		l.kernels.Add(sum, g.gradient(layer))
	}
	return sum
}

func (l *Learner) step(rate float64) {
	const beta1, beta2 = 0.9, 0.99
	// Fresh moments give steps of full size in noisy directions, which would
	// shake a network that is already trained.
	const warmUpSteps = 16
	l.steps++
	t := float64(l.steps)
	rate *= min(1, t/warmUpSteps)
	keep := float32(max(0, 1-rate*l.Decay))
	rate *= math.Sqrt(1-math.Pow(beta2, t)) / (1 - math.Pow(beta1, t))
	for i, layer := range l.net.Layers {
		step := kernel.AdamStep{Rate: float32(rate), Beta1: beta1, Beta2: beta2, Epsilon: 1e-8, Limit: l.limits[i], Floor: 1e-20, Keep: keep}
		l.kernels.Adam(layer.Params, l.moments[i][0], l.moments[i][1], l.gradient(i), &step)
	}
}
