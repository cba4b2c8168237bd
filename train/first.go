package train

import (
	"context"
	"fmt"
	"maps"

	"github.com/kingmaker/kingmaker/datasets"
	"github.com/kingmaker/kingmaker/nn"
	"github.com/kingmaker/kingmaker/selfplay"
)

// Generation 0 is the classic recipe: simple bots play, and the policy network
// learns the winners' moves. The value network learns who won.

// firstEpochs are few, since these games have little to teach.
var firstEpochs = map[nn.Kind]int{nn.PolicyKind: 2, nn.ValueKind: 1}

// firstRateShare lowers the rates: these games are mostly noise, which at the full
// rate kills a third of the hidden units.
const firstRateShare = 0.25

func (r *run) playFirst(ctx context.Context, g *Generation) error {
	if len(r.state.learners) == len(kinds) {
		return nil // the run starts from both networks
	}
	return r.record(ctx, g, selfplay.Job{Players: r.firstPlayers, Rotate: true, Games: int64(r.Settings.FirstGames)})
}

func (r *run) seatFirstPlayers() error {
	for _, spec := range r.Settings.FirstBots {
		player, err := r.Game.Player(spec)
		if err != nil {
			return fmt.Errorf("first_bots: %w", err)
		}
		r.firstPlayers = append(r.firstPlayers, player)
	}
	return nil
}

func (r *run) fitFirst(ctx context.Context, g *Generation) error {
	shards, err := r.folder.shards()
	if err != nil {
		return err
	}
	files := make([]datasets.File, len(shards))
	for i, shard := range shards {
		if files[i], err = datasets.Stat(shard.path); err != nil {
			return err
		}
	}
	var epochs [len(kinds)][]Epoch
	err = r.fitBoth(ctx, g, func(ctx context.Context, k int) (net *nn.Network, err error) {
		if given := r.state.learners[kinds[k]]; given != nil {
			return given, nil
		}
		options := FitOptions{Game: r.Game, Files: files, Kind: kinds[k], Epochs: firstEpochs[kinds[k]], Seed: r.seedFor(g, forSamples), Workers: r.Workers}
		options.Rate = firstRateShare * r.Settings.Rate
		if kinds[k] == nn.PolicyKind {
			options.Keep, options.Rate = datasets.Winners, firstRateShare*r.Settings.PolicyRate
		}
		if net, epochs[k], err = fit(ctx, options, r.Settings); err == nil {
			last := epochs[k][len(epochs[k])-1]
			g.noteLosses(kinds[k], last.Loss, last.HeldOutLoss, last.HeldOutAccuracy)
		}
		return net, err
	})
	for k, kind := range kinds {
		for _, epoch := range epochs[k] {
			if r.OnEpoch != nil {
				r.OnEpoch(kind, epoch)
			}
		}
	}
	return err
}

// rateFirst has no one to play against: generation 0 is the zero of the scale.
func (r *run) rateFirst(context.Context, *Generation) error {
	r.state.published = maps.Clone(r.state.learners)
	return nil
}
