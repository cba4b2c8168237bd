package train

import (
	"context"

	"github.com/kingmaker/kingmaker/internal/arena"
	"github.com/kingmaker/kingmaker/internal/neural/mlp"
	"github.com/kingmaker/kingmaker/nn"
)

// The gate keeps a network that training has wrecked from playing the next generation's games.
// No match that a run can afford tells a slightly worse network from a slightly better one, so
// it does not try: a wreck shows in a few games at one ply, and only a poor start earns more.
const (
	gateNodes = 1
	gateScore = 0.4
)

// gate publishes each of the generation's networks, unless it is measurably worse than the
// one that it would replace.
func (r *run) gate(ctx context.Context, g *Generation) error {
	last := r.state.last()
	g.ValuePublished, g.PolicyPublished = last.ValuePublished, last.PolicyPublished
	candidates := networks{nn.ValueKind: r.candidate(g, nn.ValueKind), nn.PolicyKind: r.candidate(g, nn.PolicyKind)}
	if err := checkIntegers(candidates[nn.ValueKind], r.Game); err != nil {
		return err
	}
	for kind, published := range map[nn.Kind]*int{nn.ValueKind: &g.ValuePublished, nn.PolicyKind: &g.PolicyPublished} {
		passed, err := r.passes(ctx, g, candidates[kind], r.state.published[kind])
		if err != nil {
			return err
		}
		if passed {
			r.state.published[kind], *published = candidates[kind], g.Generation
		}
	}
	return nil
}

func (r *run) passes(ctx context.Context, g *Generation, net, incumbent *nn.Network) (bool, error) {
	var result arena.Result
	for try, count := range [...]int{10, 20, 100} {
		// Each match has other openings, since those before were picked for having gone badly.
		var err error
		result, err = r.match(ctx, net, incumbent, gateNodes, count, r.matchSeed(g, forGate+uint64(try)))
		if err != nil || result.Score() >= gateScore {
			return err == nil, err
		}
	}
	return !measurablyWorse(result), nil
}

func measurablyWorse(result arena.Result) bool {
	lead, margin := result.Elo()
	return lead+margin < 0
}

// candidate is the published network moved part of the way to the learner. Such an
// average of generations is free of the noise in any one of them.
func (r *run) candidate(g *Generation, kind nn.Kind) *nn.Network {
	net, share := r.state.learners[kind].Clone(), float32(r.newShare(g))
	layers, incumbent := mlp.Of(net), *mlp.Of(r.state.published[kind])
	if incumbent.Layers[0].Out < layers.Layers[0].Out {
		incumbent.Widen(layers)
	}
	published := incumbent.Vectors()
	for i, limit := range layers.Limits(r.Game.EncoderOf(net)) {
		params := layers.Vectors()[i]
		for j, old := range published[i] {
			params[j] = max(-limit, min(old+share*(params[j]-old), limit)) // rounding could pass the limit
		}
	}
	layers.Round()
	return net
}
