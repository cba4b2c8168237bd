package train

import (
	"context"
	"fmt"
	"maps"
	"time"

	"github.com/kingmaker/kingmaker/datasets"
	"github.com/kingmaker/kingmaker/internal/players"
	"github.com/kingmaker/kingmaker/nn"
	"github.com/kingmaker/kingmaker/selfplay"
)

// Generation 0 is the classic recipe: simple bots play, and the policy network
// learns the winners' moves. The value network learns who won.

// firstFits are short, since these games have little to teach, and take only a share of
// the learning rate, since their noise would otherwise kill hidden units.
var firstFits = map[nn.Kind]struct {
	keep      datasets.Keep
	epochs    int
	rateShare float64
}{nn.PolicyKind: {datasets.Winners, 2, 0.5}, nn.ValueKind: {datasets.All, 1, 0.25}}

func (r *run) playFirst(ctx context.Context, g *Generation) error {
	if len(r.state.learners) == len(kinds) {
		return nil // the run starts from both networks
	}
	// No cluster plays these: they take a moment, and a bot's spec can name a command or a path.
	g.Games, g.TotalGames = int64(r.Settings.FirstGames), int64(r.Settings.FirstGames)
	job := selfplay.Job{
		Game: r.Game, Players: r.firstPlayers, Rotate: true, Openings: r.Openings, Games: g.Games, Seed: r.seedFor(g, forGames),
		Workers: r.Workers, Keep: datasets.All, Source: r.source(), Progress: r.progress(g),
	}
	began := time.Now()
	_, err := r.record(g, nil, func(save func(*datasets.Shard) error) error { return job.Play(ctx, save) })
	g.PlaySeconds = time.Since(began).Seconds()
	return err
}

func (r *run) seatFirstPlayers() error {
	for _, spec := range r.Settings.FirstBots {
		player, err := players.Load(r.Game, spec)
		if err != nil {
			return fmt.Errorf("first_bots: %w", err)
		}
		r.firstPlayers = append(r.firstPlayers, player)
	}
	return nil
}

func (r *run) fitFirst(ctx context.Context, g *Generation) error {
	shards, err := r.folder.Shards()
	if err != nil {
		return err
	}
	files := make([]datasets.File, len(shards))
	for i, shard := range shards {
		if files[i], err = datasets.Stat(shard.Path); err != nil {
			return err
		}
	}
	var epochs [len(kinds)][]Epoch
	err = r.fitBoth(ctx, g, func(ctx context.Context, k int) (net *nn.Network, err error) {
		if given := r.state.learners[kinds[k]]; given != nil {
			return given, nil
		}
		first := firstFits[kinds[k]]
		options := FitOptions{
			Game: r.Game, Files: files, Kind: kinds[k], Keep: first.keep, Epochs: first.epochs,
			Rate: first.rateShare * r.Settings.Rate, Seed: r.seedFor(g, forSamples), Workers: r.Workers,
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
