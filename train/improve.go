package train

import (
	"context"
	"encoding/json"
	"strconv"

	"github.com/kingmaker/kingmaker/internal/neural/kernel"
	"github.com/kingmaker/kingmaker/internal/neural/learn"
	"github.com/kingmaker/kingmaker/internal/neural/mlp"
	"github.com/kingmaker/kingmaker/internal/sys/parallel"
	"github.com/kingmaker/kingmaker/internal/sys/seed"
	"github.com/kingmaker/kingmaker/nn"
)

// fit moves the window on, and has both networks learn.
func (r *run) fit(ctx context.Context, g *Generation) error {
	added, bytes := r.window.since(g.Generation).size()
	g.SampleBytes = bytes
	g.WindowStart = r.windowStart(*g)
	r.window = r.window.since(g.WindowStart)
	return r.fitBoth(ctx, g, func(ctx context.Context, k int) (*nn.Network, error) {
		net := r.state.learners[kinds[k]].Clone()
		switch {
		case added == 0:
			return net, nil
		case net.Kind == nn.PolicyKind:
			return net, r.improvePolicy(ctx, g, net, added)
		}
		return net, r.improveValue(ctx, g, net, added)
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

// improveValue trains a value network on the games of self-play.
func (r *run) improveValue(ctx context.Context, g *Generation, net *nn.Network, added int) error {
	s := r.Settings
	if units := r.valueHidden(g); units > net.Sizes()[1] {
		wider, err := nn.New(net.Kind, r.Game.Rules, r.Game.EncoderOf(net), []int{units}, r.seedFor(g, forWidening))
		if err != nil {
			return err
		}
		mlp.Of(net).Widen(mlp.Of(wider))
	}
	return r.improve(ctx, g, net, fitPlan{r.window, s.Reuse * float64(added), s.Batch, s.Rate})
}

// improvePolicy trains a policy network on positions that it has reached itself, whose moves
// a value network has graded.
func (r *run) improvePolicy(ctx context.Context, g *Generation, net *nn.Network, added int) error {
	if len(r.grades.since(g.Generation)) == 0 {
		return nil
	}
	s, count := r.Settings, r.policyReuse(g)*float64(added)
	// More passes over a young run's few would only memorise them.
	const mostPasses = 2
	held, _ := r.grades.size()
	return r.improve(ctx, g, net, fitPlan{r.grades, min(count, mostPasses*float64(held)), s.PolicyBatch, s.PolicyRate})
}

// A fitPlan is what one network learns from in a generation, and how.
type fitPlan struct {
	from    window
	samples float64
	batch   int
	rate    float64 // at the start of the run
}

// improve tests a network on the newest samples, and then trains it on samples drawn from all.
func (r *run) improve(ctx context.Context, g *Generation, net *nn.Network, plan fitPlan) error {
	const freshSamples, batchesAtOnce = 4096, 64
	// Adam starts afresh, and its rate falls to nothing, so a few large steps learn little. Games then
	// get shorter, which leaves fewer samples still.
	const fewestSteps, smallestBatch = 128, 64
	plan.batch = min(plan.batch, max(smallestBatch, int(plan.samples)/fewestSteps))
	learner, err := learn.New(net, r.Game.Rules, r.Game.EncoderOf(net), plan.batch, 1, kernel.Best())
	if err != nil {
		return err
	}
	learner.Decay = r.Settings.WeightDecay
	claim := r.claimCores()
	defer claim.release()
	rng := seed.Rand(r.seedFor(g, forSamples))
	var samples learn.Samples
	plan.from.since(g.Generation).draw(&samples, freshSamples, rng)
	fresh, err := learner.Measure(ctx, samples)
	if err != nil {
		return err
	}
	total := int(plan.samples/float64(plan.batch)+1) * plan.batch
	var trained learn.Tally
	for before := 0; before < total; before += samples.Len() {
		// A fit gains less from more threads than the games do.
		learner.Workers = claim.threads(r.Workers/3, learner.MostWorkers())
		plan.from.draw(&samples, min(total-before, batchesAtOnce*plan.batch), rng)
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
	if r.state.Openings != "" {
		training["openings"] = r.state.Openings
	}
	if r.state.From != "" {
		training["from"] = r.state.From
	}
	return training, err
}
