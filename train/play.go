package train

import (
	"context"
	"fmt"
	"maps"
	"math"
	"slices"
	"sync"
	"time"

	"github.com/kingmaker/kingmaker/datasets"
	"github.com/kingmaker/kingmaker/internal/neural/graded"
	"github.com/kingmaker/kingmaker/nn"
	"github.com/kingmaker/kingmaker/selfplay"
)

// From this age on, a generation is played by the networks that were published two generations
// before it, so that it need not wait for the last one to be fitted. A younger run changes too fast.
const overlapAge = 8

// A playing is one generation's games, under way or done.
type playing struct {
	cancel context.CancelFunc
	done   chan struct{}

	// These are whole once it is done.
	generation Generation
	samples    window
	grades     graded.Positions
	tally      selfplay.Tally
	err        error
}

// play gets a generation's games, which may have begun already, and begins those of the next.
func (r *run) play(ctx context.Context, g *Generation) error {
	current, published := r.ahead, maps.Clone(r.state.published)
	if r.ahead = nil; current == nil {
		playedBy := published
		if r.state.next != nil {
			playedBy = r.state.next
		}
		current = r.beginPlaying(ctx, g.Generation, r.state.last().TotalGames, playedBy)
	}
	before := time.Now()
	if <-current.done; current.err != nil {
		return current.err
	}
	// Moving these charges the generation with the workers' time, and not with the wait for them.
	r.began, r.beganCPU = r.began.Add(min(current.tally.Idle, time.Since(before))), r.beganCPU-current.tally.CPU
	*g, r.window = current.generation, append(r.window, current.samples...)
	if err := r.addGrades(g.Generation, current.grades); err != nil {
		return err
	}
	if r.age(g)+1 >= overlapAge {
		r.state.next = published
		if (r.Workers > 1 || r.Actors != localActors{}) && r.goesOnAfterThis() {
			r.ahead = r.beginPlaying(ctx, g.Generation+1, g.TotalGames, published)
		}
	}
	return nil
}

// goesOnAfterThis expects the generation under way to take as long as the last.
func (r *run) goesOnAfterThis() bool {
	history := r.state.History
	next := history[len(history)-1]
	seconds, cpuSeconds := lastCost(history)
	next.Generation, next.Seconds, next.CPUSeconds = next.Generation+1, next.Seconds+seconds, next.CPUSeconds+cpuSeconds
	return !r.Finished(append(slices.Clip(history), next))
}

// dropUnmade ends any games that are being played ahead, and removes the shards of generations that were never made.
func (r *run) dropUnmade() error {
	if r.ahead != nil {
		r.ahead.cancel()
		<-r.ahead.done
	}
	return r.folder.DiscardFrom(max(1, len(r.state.History)))
}

// beginPlaying has the actors play a generation's games and lessons, and records the games.
func (r *run) beginPlaying(ctx context.Context, generation int, first int64, by networks) *playing {
	s, p := r.Settings, &playing{done: make(chan struct{}), generation: Generation{Generation: generation}}
	g := &p.generation
	g.Nodes, g.Games = r.grown(g, s.Nodes, s.NodeGrowth, s.MaxNodes), int64(r.grown(g, s.Games, s.GameGrowth, s.MaxGames))
	g.TotalGames = first + g.Games
	work := selfplay.Work{
		Terms: selfplay.Terms{
			Seed: r.seedFor(g, forGames), Nodes: g.Nodes, OpeningPlies: s.OpeningPlies, LongOpeningPlies: s.LongOpeningPlies,
			Adjudicate: s.Adjudicate, WinScore: float32(s.WinScore), Lessons: r.lessons(g),
		},
		Game: r.Game, Value: by[nn.ValueKind], Policy: by[nn.PolicyKind], Tables: r.tables, Openings: r.Openings,
		First: first, Games: g.Games, Workers: r.Workers, Cores: r.cores, Source: r.source(), Progress: r.progress(g),
	}
	ctx, p.cancel = context.WithCancel(ctx)
	go func() {
		defer close(p.done)
		defer p.cancel()
		began := time.Now()
		p.samples, p.err = r.record(g, work.Value, func(save func(*datasets.Shard) error) (err error) {
			p.grades, p.tally, err = r.Actors.Play(ctx, work, save)
			return err
		})
		g.PlaySeconds = max((time.Since(began) - p.tally.Idle).Seconds(), 1e-9)
		if len(p.tally.Games) > 0 {
			g.WorkerGamesPerSecond = map[string]float64{}
			for name, games := range p.tally.Games {
				g.WorkerGamesPerSecond[name] = math.Round(1000*float64(games)/g.PlaySeconds) / 1000
			}
		}
	}()
	return p
}

func (r *run) source() string { return fmt.Sprintf("train with seed %d", r.Seed) }

func (r *run) progress(g *Generation) func(done int64) {
	if r.Progress == nil {
		return nil
	}
	return func(done int64) { r.Progress(g.Generation, done, g.Games) }
}

// record puts the games of play into the run's shards. Unless value is nil, it returns their samples for that network.
func (r *run) record(g *Generation, value *nn.Network, play func(save func(*datasets.Shard) error) error) (samples window, err error) {
	var mu sync.Mutex
	var different datasets.Distinct
	draws := 0
	err = play(func(shard *datasets.Shard) (err error) {
		var b block
		if err = shard.Save(r.folder.ShardPath(g.Generation, shard.First)); err == nil && value != nil {
			b, err = r.newBlock(g.Generation, value, shard)
		}
		mu.Lock()
		defer mu.Unlock()
		if b.samples.Data != nil {
			samples.add(b)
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
	return samples, err
}

// localActors are this process's own threads.
type localActors struct{}

func (localActors) Begin(context.Context) error { return nil }

func (localActors) Play(ctx context.Context, work selfplay.Work, save func(*datasets.Shard) error) (grades graded.Positions, _ selfplay.Tally, err error) {
	job, err := work.Job()
	if err != nil {
		return nil, selfplay.Tally{}, err
	}
	grader, err := work.Grader()
	if err == nil {
		grades, err = grader.Grade(ctx, work.First, work.Games, work.Workers, work.Cores)
	}
	if err == nil {
		err = job.Play(ctx, save)
	}
	return grades, selfplay.Tally{}, err
}

func (localActors) End(bool) {}
