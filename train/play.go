package train

import (
	"context"
	"fmt"
	"math"
	"slices"
	"sync"
	"time"

	"github.com/kingmaker/kingmaker/datasets"
	"github.com/kingmaker/kingmaker/nn"
	"github.com/kingmaker/kingmaker/selfplay"
)

// play has the actors play the published value network against itself, and records the games.
func (r *run) play(ctx context.Context, g *Generation) error {
	s := r.Settings
	g.Nodes, g.Games = r.grown(g, s.Nodes, s.NodeGrowth, s.MaxNodes), int64(r.grown(g, s.Games, s.GameGrowth, s.MaxGames))
	work := selfplay.Work{
		Terms: selfplay.Terms{
			Seed: r.seedFor(g, forGames), Nodes: g.Nodes, OpeningPlies: s.OpeningPlies, LongOpeningPlies: s.LongOpeningPlies,
			Adjudicate: s.Adjudicate, WinScore: float32(s.WinScore),
		},
		Game: r.Game, Value: r.state.published[nn.ValueKind], Tables: r.tables, Openings: r.Openings,
		First: r.state.last().TotalGames, Games: g.Games, Workers: r.Workers, Source: r.source(), Progress: r.progress(g),
	}
	g.TotalGames = work.First + g.Games
	return r.record(g, func(save func(*datasets.Shard) error) error {
		before := time.Since(r.began)
		tally, err := r.Actors.Play(ctx, work, save)
		// Moving these charges the generation with the workers' time, and not with the wait for them.
		r.began, r.beganCPU = r.began.Add(tally.Idle), r.beganCPU-tally.CPU
		if seconds := max((time.Since(r.began) - before).Seconds(), 1e-9); len(tally.Games) > 0 {
			g.WorkerGamesPerSecond = map[string]float64{}
			for name, games := range tally.Games {
				g.WorkerGamesPerSecond[name] = math.Round(1000*float64(games)/seconds) / 1000
			}
		}
		return err
	})
}

func (r *run) source() string { return fmt.Sprintf("train with seed %d", r.Seed) }

func (r *run) progress(g *Generation) func(done int64) {
	if r.Progress == nil {
		return nil
	}
	return func(done int64) { r.Progress(g.Generation, done, g.Games) }
}

// record puts the games of play into the run's shards and, after generation 0, its window.
func (r *run) record(g *Generation, play func(save func(*datasets.Shard) error) error) error {
	var mu sync.Mutex
	var different datasets.Distinct
	draws := 0
	err := play(func(shard *datasets.Shard) (err error) {
		var b block
		if err = shard.Save(r.folder.ShardPath(g.Generation, shard.First)); err == nil && g.Generation > 0 {
			b, err = r.newBlock(g.Generation, shard)
		}
		mu.Lock()
		defer mu.Unlock()
		if b.samples.Data != nil {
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
	g.DrawRate, g.GameLength = float64(draws)/float64(g.Games), float64(g.Rows)/float64(g.Games)
	g.DistinctShare = float64(different.Count(g.Games)) / float64(g.Games)
	return err
}

// localActors are this process's own threads.
type localActors struct{}

func (localActors) Begin(context.Context) error { return nil }

func (localActors) Play(ctx context.Context, work selfplay.Work, save func(*datasets.Shard) error) (selfplay.Tally, error) {
	job, err := work.Job()
	if err != nil {
		return selfplay.Tally{}, err
	}
	return selfplay.Tally{}, job.Play(ctx, save)
}

func (localActors) End(bool) {}
