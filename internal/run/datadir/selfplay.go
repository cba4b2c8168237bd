package datadir

import (
	"context"
	"fmt"
	"sync"
	"time"

	"github.com/kingmaker/kingmaker/datasets"
	"github.com/kingmaker/kingmaker/internal/remedy"
	"github.com/kingmaker/kingmaker/internal/sys/atomicfile"
	"github.com/kingmaker/kingmaker/selfplay"
)

// A Recording is self-play into a folder. It goes on with the games that the same job left there.
type Recording struct {
	// Job's Source tells its games from those of others. Its Progress counts only the games still to play.
	Job selfplay.Job
	Dir string
	// Force replaces the folder's games, once all the new ones are there.
	Force bool
	// Begin is told, before any game is played, how many are there already.
	Begin func(have int64)
}

// Totals count the whole dataset, but the rate only the games of this call.
type Totals struct {
	Games          int64   `json:"games"`
	Rows           int64   `json:"rows"`
	Seconds        float64 `json:"seconds"`
	GamesPerSecond float64 `json:"games_per_second"`
	// Staged says that the games are not yet in place of the old ones.
	Staged bool `json:"-"`
	// Repeats says that several games were played, and that at most one distinct game was kept.
	Repeats bool `json:"-"`
}

// Play returns the games that are kept with an error, too.
func (r Recording) Play(ctx context.Context) (Totals, error) {
	old, release, err := lock(r.Dir)
	if err != nil {
		return Totals{}, err
	}
	defer release()
	if !r.Force || len(old) == 0 {
		return r.fill(ctx, r.Dir, old)
	}
	stage, staged, err := r.stage()
	if err != nil {
		return Totals{}, err
	}
	totals, err := r.fill(ctx, stage.Dir(), staged)
	if totals.Staged = err != nil; totals.Staged {
		return totals, err
	}
	if totals.Rows == 0 {
		stage.Discard()
		return Totals{}, fmt.Errorf("no move was kept, so %s still holds its old games", r.Dir)
	}
	return totals, stage.Commit(old)
}

// stage keeps the shards that the same job has staged, and discards those of other work.
func (r Recording) stage() (stage atomicfile.Stage, staged []string, err error) {
	if stage, err = atomicfile.ResumeStage(r.Dir); err != nil {
		return stage, nil, err
	}
	if staged, err = datasets.Paths(stage.Dir()); err == nil {
		_, _, err = findGaps(r.Job, staged)
	}
	if err == nil && len(staged) > 0 {
		return stage, staged, nil
	}
	stage, err = atomicfile.NewStage(r.Dir)
	return stage, nil, err
}

// fill plays those games that the existing shards of a folder lack.
func (r Recording) fill(ctx context.Context, dir string, existing []string) (Totals, error) {
	totals, gaps, err := findGaps(r.Job, existing)
	if err != nil {
		return Totals{}, err
	}
	began, resumed := time.Now(), totals.Games
	r.Begin(resumed)
	var mu sync.Mutex
	var distinct datasets.Distinct
	for _, gap := range gaps {
		job, before := r.Job, totals.Games-resumed
		job.First, job.Games = gap[0], gap[1]-gap[0]
		job.Progress = func(done int64) { r.Job.Progress(before + done) }
		err := job.Play(ctx, func(shard *datasets.Shard) error {
			if err := shard.Save(datasets.ShardPath(dir, shard.First)); err != nil {
				return err
			}
			mu.Lock()
			defer mu.Unlock()
			totals.Games, totals.Rows = totals.Games+shard.Played, totals.Rows+int64(shard.Len())
			for i := 0; i < len(shard.Games) && distinct.Count(2) < 2; i++ {
				distinct.Add(shard.Games[i].Hash)
			}
			return nil
		})
		if err != nil {
			return totals, err
		}
	}
	totals.Seconds = time.Since(began).Seconds()
	totals.GamesPerSecond = float64(totals.Games-resumed) / max(totals.Seconds, 1e-9)
	totals.Repeats = totals.Games-resumed > 1 && distinct.Count(2) < 2
	return totals, nil
}

// findGaps counts the shards that an earlier call of the same job left, and lists
// the spans of game numbers that are still to play.
func findGaps(job selfplay.Job, paths []string) (have Totals, gaps [][2]int64, err error) {
	next := int64(0)
	for _, path := range paths {
		file, err := datasets.Stat(path)
		switch {
		case err != nil:
			return have, nil, fmt.Errorf("%w: delete it to have its games played again", err)
		case file.Game != job.Game.Rules.Name() || file.Keep != job.Keep || file.Source != job.Source:
			return have, nil, remedy.Replace.For(fmt.Errorf("%s holds other games (%s, keep %s, %s)", path, file.Game, file.Keep, file.Source))
		case file.First+file.Played > job.Games:
			return have, nil, remedy.Replace.For(fmt.Errorf("%s goes beyond the %d games asked for", path, job.Games))
		case file.First > next:
			gaps = append(gaps, [2]int64{next, file.First})
		}
		next = file.First + file.Played
		have.Games, have.Rows = have.Games+file.Played, have.Rows+file.Rows
	}
	return have, append(gaps, [2]int64{next, job.Games}), nil
}
