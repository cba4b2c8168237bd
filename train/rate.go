package train

import (
	"context"
	"math"

	"github.com/kingmaker/kingmaker/arena"
	"github.com/kingmaker/kingmaker/nn"
)

const (
	// ratingShare is the part of self-play's nodes that each of the value
	// network's two matches gets. With the policy's, they take under a tenth of
	// the run.
	ratingShare = 0.035
	// A policy's games cost next to nothing.
	policyShare = 0.1
	fewestGames = 12
)

// rate measures the new value network against the latest snapshot, and publishes
// each network unless it is measurably worse than the one it would replace.
func (r *run) rate(ctx context.Context, g *Generation) error {
	last := r.state.last()
	g.ValuePublished, g.PolicyPublished = last.ValuePublished, last.PolicyPublished
	// Every match is at the nodes of generation 1, which keeps the scale the same.
	count := ratingShare * float64(r.Settings.Games) * float64(g.Nodes) / float64(r.Settings.Nodes)

	anchor, net := r.anchor(g)
	result, err := r.match(ctx, g, net, count)
	if err != nil {
		return err
	}
	lead, margin := result.Elo()
	g.Anchor, g.Elo, g.EloError = anchor.Generation, anchor.Elo+lead, math.Hypot(anchor.EloError, margin)

	if anchor.Generation != last.ValuePublished {
		if result, err = r.match(ctx, g, r.state.published[nn.ValueKind], count); err != nil {
			return err
		}
	}
	if !measurablyWorse(result) {
		r.state.published[nn.ValueKind], g.ValuePublished = r.state.learners[nn.ValueKind], g.Generation
	}
	if result, err = r.match(ctx, g, r.state.published[nn.PolicyKind], policyShare*float64(r.Settings.Games)); err != nil {
		return err
	}
	if !measurablyWorse(result) {
		r.state.published[nn.PolicyKind], g.PolicyPublished = r.state.learners[nn.PolicyKind], g.Generation
	}
	return nil
}

func measurablyWorse(result arena.Result) bool {
	lead, margin := result.Elo()
	return lead+margin < 0
}

// anchor returns the latest snapshot's value network or, where that is damaged,
// the published one.
func (r *run) anchor(g *Generation) (Generation, *nn.Network) {
	generation := g.Generation - 1
	for !isSnapshot(generation) {
		generation &= generation - 1
	}
	net, err := r.Game.Model(nn.ValueKind, r.folder.snapshotPath(generation, nn.ValueKind))
	if err != nil {
		r.notef("%v: rating against the published model instead", err)
		return r.state.History[r.state.last().ValuePublished], r.state.published[nn.ValueKind]
	}
	return r.state.History[generation], net
}

// match plays the new network of the opponent's kind against it.
func (r *run) match(ctx context.Context, g *Generation, opponent *nn.Network, count float64) (arena.Result, error) {
	m := arena.Match{Game: r.Game, Games: max(int(count), fewestGames), Seed: r.seedFor(g, forRating), Workers: r.Workers}
	var err error
	if m.A, err = r.player(r.state.learners[opponent.Kind], r.Settings.Nodes); err != nil {
		return arena.Result{}, err
	}
	if m.B, err = r.player(opponent, r.Settings.Nodes); err != nil {
		return arena.Result{}, err
	}
	return m.Play(ctx)
}
