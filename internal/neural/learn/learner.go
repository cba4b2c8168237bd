package learn

import (
	"cmp"
	"context"
	"slices"

	"github.com/kingmaker/kingmaker/encode"
	"github.com/kingmaker/kingmaker/internal/neural/kernel"
	"github.com/kingmaker/kingmaker/internal/neural/mlp"
	"github.com/kingmaker/kingmaker/internal/sys/parallel"
	"github.com/kingmaker/kingmaker/nn"
	"github.com/kingmaker/kingmaker/rules"
)

// A Learner improves a network in place. Its phases share no weight, so each learns
// from its own samples, side by side with the others.
type Learner struct {
	// Decay times the rate is the share of itself that a weight loses at each step.
	Decay float64
	// Workers is how many threads Train may use. It can change between calls, and the weights do not depend on it.
	Workers int

	phases []*descent
	shares []Samples // by phase
	phaser encode.Phaser
	state  rules.State
}

// New returns a learner that takes batches of at most batchSize samples.
func New(net *nn.Network, game rules.Game, enc encode.Encoder, batchSize, workers int, kernels *kernel.Set) (*Learner, error) {
	all := mlp.Of(net)
	l := &Learner{shares: make([]Samples, all.Phases()), state: game.Start(), Workers: workers}
	l.phaser, _ = enc.(encode.Phaser)
	for phase := range all.Phases() {
		d, err := newDescent(net.Kind, all.Phase(phase), game, enc, batchSize, kernels)
		if err != nil {
			return nil, err
		}
		l.phases = append(l.phases, d)
	}
	return l, nil
}

// MostWorkers is how many threads Train can keep busy.
func (l *Learner) MostWorkers() int { return len(l.phases) * len(l.phases[0].graphs) }

// Train takes a step for each batch of the samples, in order. rate is asked before
// each, from any goroutine, and told about how many samples are done.
func (l *Learner) Train(ctx context.Context, samples Samples, rate func(done int) float64) (Tally, error) {
	shares, err := l.deal(samples)
	if err != nil {
		return Tally{}, err
	}
	order, tallies := kernel.Indices(len(shares)), make([]Tally, len(shares))
	slices.SortFunc(order, func(a, b int32) int { return cmp.Compare(shares[b].Len(), shares[a].Len()) })
	err = parallel.For(ctx, l.Workers, len(order), func(ctx context.Context, _, i int) (err error) {
		phase := order[i]
		tallies[phase], err = l.descend(ctx, l.phases[phase], shares[phase], samples.Len(), rate)
		return err
	})
	var total Tally
	for _, tally := range tallies {
		total.Add(tally)
	}
	return total, err
}

// descend trains one phase on its share of all the samples.
func (l *Learner) descend(ctx context.Context, d *descent, share Samples, all int, rate func(done int) float64) (total Tally, _ error) {
	team := parallel.NewTeam(min(l.Workers/len(l.phases), len(d.graphs)))
	defer team.Stop()
	n := share.Len()
	steps := (n + d.size - 1) / d.size // of equal size, since a small last one would be noisy
	for step := range steps {
		from, to := n*step/steps, n*(step+1)/steps
		tally, err := d.run(team, share.Slice(from, to))
		if err == nil && rate != nil {
			err = d.step(team, rate(int(int64(from)*int64(all)/int64(n))), l.Decay)
		}
		if err := cmp.Or(err, ctx.Err()); err != nil {
			return total, err
		}
		total.Add(tally)
	}
	if rate != nil {
		d.net.Round()
	}
	return total, nil
}

// Measure is Train without the steps.
func (l *Learner) Measure(ctx context.Context, samples Samples) (Tally, error) {
	return l.Train(ctx, samples, nil)
}

// deal sorts samples by phase.
func (l *Learner) deal(samples Samples) ([]Samples, error) {
	if len(l.phases) == 1 {
		return []Samples{samples}, nil
	}
	for phase, share := range l.shares {
		l.shares[phase] = Samples{Size: samples.Size, Data: share.Data[:0]}
	}
	positionSize := len(l.state.AppendPacked(nil))
	for i := range samples.Len() {
		if err := l.state.Unpack(samples.At(i)[:positionSize]); err != nil {
			return nil, err
		}
		share := &l.shares[l.phaser.Phase(l.state)]
		share.Data = append(share.Data, samples.At(i)...)
	}
	return l.shares, nil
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
