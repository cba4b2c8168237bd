package train

import (
	"context"
	"encoding/json"
	"strconv"

	"github.com/kingmaker/kingmaker/internal/neural/kernel"
	"github.com/kingmaker/kingmaker/internal/neural/learn"
	"github.com/kingmaker/kingmaker/internal/sys/parallel"
	"github.com/kingmaker/kingmaker/internal/sys/seed"
	"github.com/kingmaker/kingmaker/nn"
)

// fit moves the window on, and has both networks learn from it.
func (r *run) fit(ctx context.Context, g *Generation) error {
	for _, kind := range kinds {
		_, bytes := r.window.since(g.Generation).size(kind)
		g.SampleBytes += bytes
	}
	g.WindowStart = r.windowStart(*g, 1)
	r.window = r.window.since(g.WindowStart)
	return r.fitBoth(ctx, g, func(ctx context.Context, k int) (*nn.Network, error) {
		net := r.state.learners[kinds[k]].Clone()
		return net, r.improve(ctx, g, net)
	})
}

// fitBoth makes the generation's two networks side by side, so that one works
// while the other waits for the last slice of a step.
func (r *run) fitBoth(ctx context.Context, g *Generation, fit func(ctx context.Context, k int) (*nn.Network, error)) error {
	var nets [len(kinds)]*nn.Network
	err := parallel.For(ctx, r.Workers, len(kinds), func(ctx context.Context, _, k int) (err error) {
		if nets[k], err = fit(ctx, k); err != nil {
			return err
		}
		nets[k].Training, err = r.describe(g)
		return err
	})
	if err == nil {
		r.state.learners = networks{kinds[0]: nets[0], kinds[1]: nets[1]}
	}
	return err
}

// A lesson is what one network learns from in a generation, and how.
type lesson struct {
	from          window
	tries, batch  int
	samples, rate float64
}

func (r *run) lesson(g *Generation, kind nn.Kind, added int) lesson {
	s := r.Settings
	if kind == nn.ValueKind {
		return lesson{r.window.since(r.windowStart(*g, s.Window)), 1, s.Batch, s.Reuse * float64(added), s.Rate}
	}
	// Old samples have been drawn in many generations already, so new ones are
	// favoured; and more of a young run's few would only be memorised.
	const tries, mostOfWindow = 3, 0.3
	held, _ := r.window.size(kind)
	samples := min(r.policyReuse(g)*float64(added), max(mostOfWindow*float64(held), float64(added)))
	return lesson{r.window, tries, s.PolicyBatch, samples, s.PolicyRate}
}

// improve trains a network on samples drawn from the window.
func (r *run) improve(ctx context.Context, g *Generation, net *nn.Network) error {
	const freshSamples, batchesAtOnce = 4096, 64
	newest := r.window.since(g.Generation)
	added, _ := newest.size(net.Kind)
	if added == 0 {
		return nil
	}
	plan := r.lesson(g, net.Kind, added)
	learner, err := learn.New(net, r.Game.Rules, r.Game.EncoderOf(net), plan.batch, r.Workers, kernel.Best())
	if err != nil {
		return err
	}
	learner.Decay = r.Settings.WeightDecay
	rng, samples := seed.Rand(r.seedFor(g, forSamples)), learn.NewSamples(net.Kind, r.Game.Rules)
	newest.draw(&samples, net.Kind, freshSamples, 1, rng)
	fresh, err := learner.Measure(ctx, samples)
	if err != nil {
		return err
	}
	total := int(plan.samples/float64(plan.batch)+1) * plan.batch
	var trained learn.Tally
	for before := 0; before < total; before += samples.Len() {
		plan.from.draw(&samples, net.Kind, min(total-before, batchesAtOnce*plan.batch), plan.tries, rng)
		tally, err := learner.Train(ctx, samples, func(done int) float64 {
			return r.peakRate(g, plan.rate) * (1 - float64(before+done)/float64(total))
		})
		if err != nil {
			return err
		}
		trained.Add(tally)
	}
	g.noteLosses(net.Kind, trained.Loss(), fresh.Loss(), fresh.Accuracy())
	return nil
}

func (g *Generation) noteLosses(kind nn.Kind, loss, freshLoss, accuracy float64) {
	if kind == nn.ValueKind {
		g.ValueLoss, g.ValueFreshLoss = loss, freshLoss
	} else {
		g.PolicyLoss, g.PolicyFreshLoss, g.PolicyAccuracy = loss, freshLoss, accuracy
	}
}

// describe returns what a model file says about its training: nothing that could
// differ between two runs that make the same weights.
func (r *run) describe(g *Generation) (map[string]string, error) {
	shaping := r.Settings
	shaping.DiskMB = 0
	settings, err := json.Marshal(shaping)
	training := map[string]string{
		"method": "self-play", "seed": strconv.FormatUint(r.Seed, 10), "settings": string(settings),
		"generation": strconv.Itoa(g.Generation), "age": strconv.Itoa(r.age(g)), "games": strconv.FormatInt(g.TotalGames, 10),
	}
	if r.tables != nil {
		training["tables"] = r.tables.Name()
	}
	if r.state.From != "" {
		training["from"] = r.state.From
	}
	return training, err
}
