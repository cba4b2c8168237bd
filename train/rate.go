package train

import (
	"context"
	"math"

	"github.com/kingmaker/kingmaker/arena"
	"github.com/kingmaker/kingmaker/bots"
	"github.com/kingmaker/kingmaker/games"
	"github.com/kingmaker/kingmaker/internal/neural"
	"github.com/kingmaker/kingmaker/internal/run/rundir"
	"github.com/kingmaker/kingmaker/nn"
)

const (
	// ratingShare is the part of self-play's nodes that each of the value
	// network's two matches gets. With the policy's, they take under a tenth of
	// the run.
	ratingShare = 0.018
	// A policy's games cost next to nothing.
	policyShare = 0.1
	// A snapshot's rating enters every later one, so its match is longer: by a
	// factor, and to at least a share of a generation's games.
	snapshotFactor, snapshotShare = 4, 0.35
	fewestRounds                  = 10
)

// rate measures the generation's value network against the latest snapshot, and
// publishes each network unless it is measurably worse than the one it would replace.
func (r *run) rate(ctx context.Context, g *Generation) error {
	last, published := r.state.last(), r.state.published
	g.ValuePublished, g.PolicyPublished = last.ValuePublished, last.PolicyPublished
	value, policy := r.candidate(g, nn.ValueKind), r.candidate(g, nn.PolicyKind)
	if err := checkIntegers(value, r.Game); err != nil {
		return err
	}

	// Every match is at the nodes of generation 1, which keeps the scale the same.
	count := ratingShare * float64(g.Games) * float64(g.Nodes) / float64(r.Settings.Nodes)
	anchorCount := count
	if rundir.IsSnapshot(g.Generation) {
		anchorCount = max(snapshotFactor*count, snapshotShare*float64(g.Games))
	}
	anchor, anchorNet := r.anchor(g)
	result, err := r.match(ctx, g, value, anchorNet, anchorCount)
	if err != nil {
		return err
	}
	lead, margin := result.Elo()
	g.Anchor, g.Elo, g.EloError = anchor.Generation, anchor.Elo+lead, math.Hypot(anchor.EloError, margin)

	if anchor.Generation != last.ValuePublished {
		if result, err = r.match(ctx, g, value, published[nn.ValueKind], count); err != nil {
			return err
		}
	}
	if !measurablyWorse(result) {
		published[nn.ValueKind], g.ValuePublished = value, g.Generation
	}
	if result, err = r.match(ctx, g, policy, published[nn.PolicyKind], policyShare*float64(g.Games)); err != nil {
		return err
	}
	if !measurablyWorse(result) {
		published[nn.PolicyKind], g.PolicyPublished = policy, g.Generation
	}
	return nil
}

// candidate is the published network moved part of the way to the learner. Such an
// average of generations is free of the noise in any one of them.
func (r *run) candidate(g *Generation, kind nn.Kind) *nn.Network {
	net, share := r.state.learners[kind].Clone(), float32(r.newShare(g))
	for i, limit := range neural.Layers(net).Limits(r.Game.EncoderOf(net)) {
		params := neural.Layers(net).Layers[i].Params
		for j, old := range neural.Layers(r.state.published[kind]).Layers[i].Params {
			params[j] = max(-limit, min(old+share*(params[j]-old), limit)) // rounding could pass the limit
		}
	}
	return net
}

func measurablyWorse(result arena.Result) bool {
	lead, margin := result.Elo()
	return lead+margin < 0
}

// anchor returns the latest snapshot's value network or, where that is damaged,
// the published one.
func (r *run) anchor(g *Generation) (Generation, *nn.Network) {
	generation := g.Generation - 1
	for !rundir.IsSnapshot(generation) {
		generation &= generation - 1
	}
	net, err := r.Game.Model(nn.ValueKind, r.folder.SnapshotPath(generation, nn.ValueKind))
	if err != nil {
		r.notef("%v: rating against the published model instead", err)
		return r.state.History[r.state.last().ValuePublished], r.state.published[nn.ValueKind]
	}
	return r.state.History[r.state.History[generation].ValuePublished], net
}

// match plays a network against another of its kind.
func (r *run) match(ctx context.Context, g *Generation, net, opponent *nn.Network, count float64) (arena.Result, error) {
	m := arena.Match{Game: r.Game, Games: max(int(count), fewestRounds*len(r.Game.Rules.Seats())), Seed: r.seedFor(g, forRating), Workers: r.Workers}
	var err error
	if m.A, err = r.player(net); err != nil {
		return arena.Result{}, err
	}
	if m.B, err = r.player(opponent); err != nil {
		return arena.Result{}, err
	}
	return m.Play(ctx)
}

// player plays by a network at the nodes of generation 1.
func (r *run) player(net *nn.Network) (games.Player, error) {
	limits := bots.Limits{Nodes: int64(r.Settings.Nodes), Soft: true}
	factory, err := r.Game.NetworkBot(net, bots.SearchOptions{Limits: limits, Tables: r.tables})
	return games.Player{Name: string(net.Kind), New: factory}, err
}
