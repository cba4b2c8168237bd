package train

import (
	"context"
	"math"

	"github.com/kingmaker/kingmaker/bots"
	"github.com/kingmaker/kingmaker/internal/arena"
	"github.com/kingmaker/kingmaker/internal/players"
	"github.com/kingmaker/kingmaker/internal/run/rating"
	"github.com/kingmaker/kingmaker/internal/run/rundir"
	"github.com/kingmaker/kingmaker/internal/stats"
	"github.com/kingmaker/kingmaker/internal/sys/seed"
	"github.com/kingmaker/kingmaker/nn"
)

const (
	// A generation is rated at the nodes of its self-play, but at no fewer than ratingNodes: a
	// shallower search blunders so often that it hides half the gap between two networks. A run
	// that can afford only one ply is rated at one.
	ratingNodes = 64
	// ratingShare is the part of self-play's nodes that the match gets, if its games are as long.
	// They are longer, since none is adjudicated, and rating comes to about a twentieth of a run,
	// or a tenth of its first seconds, when most generations are snapshots.
	ratingShare = 0.03
	// maxRatingGames is enough where every generation plays so many, and lets the share fall in a long run.
	maxRatingGames = 200
	// A snapshot's rating enters every later one, so its match is longer.
	snapshotFactor = 4
)

// The matches of a generation.
const (
	forCurve uint64 = iota
	forGate         // and those after it
)

func (r *run) matchSeed(g *Generation, match uint64) uint64 {
	return seed.Derive(r.seedFor(g, forRating), match)
}

// rate decides which networks are published, and then has the value network play a snapshot
// and fits the run's curve again. Nothing in the models depends on that match.
func (r *run) rate(ctx context.Context, g *Generation) error {
	anchor, anchorNet := r.anchor(g)
	if err := r.gate(ctx, g); err != nil {
		return err
	}
	nodes, count := ratingMatch(g)
	result, err := r.match(ctx, r.state.published[nn.ValueKind], anchorNet, nodes, count, r.matchSeed(g, forCurve))
	if err != nil {
		return err
	}
	g.Anchor, g.AnchorRounds = anchor, result.Rounds
	fitCurve(r.state.History, g)
	return nil
}

// ratingMatch gives the nodes a move and the games of a generation's match for the curve.
func ratingMatch(g *Generation) (nodes, count int) {
	nodes = max(g.Nodes, ratingNodes)
	if g.Nodes == 1 {
		nodes = 1
	}
	affordable := min(ratingShare*float64(g.Games)*float64(g.Nodes)/float64(nodes), maxRatingGames)
	if rundir.IsSnapshot(g.Generation) {
		affordable *= snapshotFactor
	}
	return nodes, max(1, int(affordable))
}

// anchor returns the generation and the value network of a snapshot: the latest, or in turn
// the one before while that is still near, which ties the curve together across a snapshot.
func (r *run) anchor(g *Generation) (int, *nn.Network) {
	generation := g.Generation - 1
	for !rundir.IsSnapshot(generation) {
		generation &= generation - 1
	}
	if g.Generation%2 == 0 && 2*g.Generation <= 3*generation {
		generation /= 2
	}
	net, err := r.Game.Model(nn.ValueKind, r.folder.SnapshotPath(generation, nn.ValueKind))
	if err != nil {
		r.notef("%v: rating against the published model instead", err)
		return r.state.last().ValuePublished, r.state.published[nn.ValueKind]
	}
	return r.state.History[generation].ValuePublished, net
}

// match plays a network against another of its kind.
func (r *run) match(ctx context.Context, net, opponent *nn.Network, nodes, count int, matchSeed uint64) (arena.Result, error) {
	var sides [2]players.Player
	for i, net := range []*nn.Network{net, opponent} {
		factory, err := r.Game.NetworkBot(net, bots.SearchOptions{Limits: bots.Limits{Nodes: int64(nodes), Soft: true}, Tables: r.tables})
		if err != nil {
			return arena.Result{}, err
		}
		sides[i] = players.Named(string(net.Kind), factory)
	}
	claim := r.claimCores()
	defer claim.release()
	return arena.Match{Game: r.Game, A: sides[0], B: sides[1], Games: count, Seed: matchSeed, Workers: claim.threads(r.Workers/2, count)}.Play(ctx)
}

// fitCurve rates a new generation, and revises those before it, from all their matches.
// Generations that did not record their rounds keep their ratings, which count as evidence.
func fitCurve(history []Generation, g *Generation) {
	curve := rating.NewCurve(g.Generation)
	all := []*Generation{g}
	for i := 1; i < len(history); i++ {
		all = append(all, &history[i])
	}
	for _, h := range all {
		if anchor := history[h.Anchor]; h.AnchorRounds != nil {
			curve.Add(h.ValuePublished, h.Anchor, h.AnchorRounds)
		} else if h.ValuePublished == h.Generation {
			margin := math.Sqrt(h.EloError*h.EloError - anchor.EloError*anchor.EloError)
			curve.AddLead(h.Generation, h.Anchor, stats.Estimate{Elo: h.Elo - anchor.Elo, Margin: margin})
		}
	}
	g.DoublingFrom = halfway(history)
	gain := curve.Fit(g.DoublingFrom, g.Generation)
	g.DoublingElo, g.DoublingEloError = gain.Elo, gain.Margin
	for _, h := range all {
		if h.AnchorRounds != nil {
			lead := curve.Lead(h.ValuePublished, 0)
			h.Elo, h.EloError = lead.Elo, lead.Margin
		}
	}
}

// halfway is the generation that is nearest to half the CPU time at which the next will end.
func halfway(history []Generation) (generation int) {
	last := len(history) - 1
	end := history[last].CPUSeconds
	if last > 0 {
		end += history[last].CPUSeconds - history[last-1].CPUSeconds
	}
	for generation < last && history[generation].CPUSeconds+history[generation+1].CPUSeconds < end {
		generation++
	}
	return generation
}
