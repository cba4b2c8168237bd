package train

import (
	"context"
	"fmt"
	"slices"
	"sync"

	"github.com/kingmaker/kingmaker/bots"
	"github.com/kingmaker/kingmaker/datasets"
	"github.com/kingmaker/kingmaker/games"
	"github.com/kingmaker/kingmaker/internal/distinct"
	"github.com/kingmaker/kingmaker/nn"
	"github.com/kingmaker/kingmaker/selfplay"
)

// play has the published value network play itself, and records the games.
func (r *run) play(ctx context.Context, g *Generation) error {
	g.Nodes = r.nodes(g)
	player, err := r.player(r.state.published[nn.ValueKind], g.Nodes)
	if err != nil {
		return err
	}
	return r.record(ctx, g, selfplay.Job{
		Players: []games.Player{player}, Opening: r.openingPlies, First: r.state.last().TotalGames, Games: int64(r.games(g)),
		Adjudicate: r.Settings.Adjudicate, WinScore: float32(r.Settings.WinScore), Tables: r.tables,
	})
}

// player plays by a network, with a budget that no clock enters.
func (r *run) player(net *nn.Network, nodes int) (games.Player, error) {
	factory, err := r.Game.NetworkBot(net, bots.SearchOptions{Limits: bots.Limits{Nodes: int64(nodes), Soft: true}, Tables: r.tables})
	return games.Player{Name: fmt.Sprintf("search:nodes=%d", nodes), New: factory}, err
}

// record plays a job into the run's shards and, after generation 0, its window.
func (r *run) record(ctx context.Context, g *Generation, job selfplay.Job) error {
	job.Game, job.Keep, job.Seed, job.Workers = r.Game, datasets.All, r.seedFor(g, forGames), r.Workers
	job.Source = fmt.Sprintf("train with seed %d", r.Seed)
	if r.Progress != nil {
		job.Progress = func(done int64) { r.Progress(g.Generation, done, job.Games) }
	}
	var mu sync.Mutex
	var different distinct.Counter
	draws := 0
	err := job.Play(ctx, func(shard *datasets.Shard) (err error) {
		var b block
		if err = shard.Save(r.folder.shardPath(g.Generation, shard.First)); err == nil && g.Generation > 0 {
			b, err = r.newBlock(g.Generation, shard)
		}
		mu.Lock()
		defer mu.Unlock()
		if b.samples != nil {
			r.window.add(b)
		}
		g.Rows += int64(shard.Len())
		for _, game := range shard.Games {
			different.Add(game.Hash)
			if results := game.Results[:shard.Seats]; slices.Min(results) == slices.Max(results) {
				draws++
			}
		}
		return err
	})
	g.Games, g.TotalGames = job.Games, job.First+job.Games
	g.DrawRate, g.GameLength = float64(draws)/float64(g.Games), float64(g.Rows)/float64(g.Games)
	g.DistinctShare = float64(different.Count(g.Games)) / float64(g.Games)
	return err
}
