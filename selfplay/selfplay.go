// Package selfplay plays bots against each other into a dataset.
package selfplay

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"math/rand/v2"

	"github.com/kingmaker/kingmaker/datasets"
	"github.com/kingmaker/kingmaker/games"
	"github.com/kingmaker/kingmaker/internal/players"
	"github.com/kingmaker/kingmaker/internal/sys/parallel"
	"github.com/kingmaker/kingmaker/internal/sys/seed"
	"github.com/kingmaker/kingmaker/rules"
)

// A Job is some games to play. Each game depends on the seed and its own number
// alone, so the shards are the same on any number of workers.
type Job struct {
	Game *games.Definition
	// Players take the seats in order, beginning again if there are more seats.
	Players []players.Player
	// Rotate moves every player on by a seat with each game.
	Rotate bool
	// Openings, unless empty, are the lines that the games begin with. Each is played once
	// before any is played again. They must leave a game to play, and are not changed.
	Openings []*rules.Record
	// Opening, unless nil, draws the number of random plies that begin a game, after its line.
	Opening func(*rand.Rand) int
	// Adjudicate is the share of two-seat games that end once the searches agree
	// on the result: a win at a score of WinScore, or a draw that makes no progress.
	Adjudicate float64
	WinScore   float32
	// Tables, unless nil, end those games as soon as they know the result, and the
	// others if it is a draw: only a win leaves something to learn about finishing.
	Tables rules.Tables
	// First is the first game's number, and Games how many to play.
	First, Games int64
	Seed         uint64
	// Workers is how many threads to play on; 0 means 1.
	Workers int
	// Cores, unless nil, hold a thread back between games while its core is needed elsewhere.
	Cores *parallel.Cores
	// Keep and Source go into the shards' header. An empty Keep is [datasets.All].
	Keep   datasets.Keep
	Source string
	// Progress, unless nil, is told now and then how many games are done.
	Progress func(done int64)
}

// Play plays the games, and hands each shard to save: on a worker, so perhaps two
// at once, and only for the length of the call. When ctx ends or a bot fails, the
// games that were finished in order are saved before it returns. With a nil save, the
// games are played and not recorded.
func (j Job) Play(ctx context.Context, save func(*datasets.Shard) error) error {
	if len(j.Players) == 0 {
		return errors.New("self-play needs a player")
	}
	if j.Adjudicate > 0 && !(j.WinScore > 0.5) {
		return fmt.Errorf("adjudication needs a WinScore above 0.5, not %v", j.WinScore)
	}
	j.Keep = cmp.Or(j.Keep, datasets.All)
	if _, err := datasets.ParseKeep(string(j.Keep)); err != nil {
		return err
	}
	collector := newCollector(&j, save)
	workers := make([]*worker, max(1, j.Workers))
	err := j.Cores.For(ctx, j.Workers, int(j.Games), func(ctx context.Context, thread, index int) error {
		if workers[thread] == nil {
			workers[thread] = &worker{job: &j, record: j.Game.NewRecord(nil), seats: len(j.Game.Rules.Seats())}
		}
		w, number := workers[thread], j.First+int64(index)
		outcome, err := w.play(ctx, number)
		if err != nil {
			return fmt.Errorf("game %d: %w", number, err)
		}
		if save == nil {
			collector.skip()
			return nil
		}
		single := collector.newSingle(number)
		single.Add(w.record, outcome, w.notes)
		return collector.add(single)
	})
	if flushErr := collector.flush(); flushErr != nil {
		return flushErr
	}
	return err
}

// line goes through the openings in long strides, so that a few games sample a whole sorted file.
func (j *Job) line(number int64) *rules.Record {
	const stride = 2654435761 // a prime above any count, so that every line is reached
	count := uint64(len(j.Openings))
	return j.Openings[(seed.Derive(j.Seed)%count+uint64(number)%count*stride)%count]
}
