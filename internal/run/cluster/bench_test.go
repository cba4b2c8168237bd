package cluster

import (
	"context"
	"fmt"
	"slices"
	"sync/atomic"
	"testing"
	"time"

	"github.com/kingmaker/kingmaker/datasets"
	"github.com/kingmaker/kingmaker/internal/dev/gametest"
	"github.com/kingmaker/kingmaker/internal/sys/cputime"
	"github.com/kingmaker/kingmaker/selfplay"
)

// BenchmarkIntake has 100 workers, each with its own connection over loopback, send
// generations of 4,000 real games that were played beforehand. The coordinator checks
// them and writes their shards. The workers take no time over a game, or sleep for
// as long as one takes. The CPU time includes the server's and theirs.
func BenchmarkIntake(b *testing.B) {
	const workers = 100
	work := someWork(b, "checkers", 4000)
	local, played := gametest.Must(work.Job()), make([]transcript, work.Games)
	for i := range played {
		played[i] = gametest.Must(transcribe(b.Context(), forSpan(local, span{work.First + int64(i), 1})))
	}
	for _, perGame := range []time.Duration{0, 4 * time.Millisecond} {
		b.Run(fmt.Sprint(perGame, "_a_game"), func(b *testing.B) {
			s, dir := begin(b, Options{}), b.TempDir()
			var jobs, bytes atomic.Int64
			for i := range workers {
				startWorker(b, s.access, "", fmt.Sprint("worker", i), func(w *worker) {
					w.setups["checkers"] = s.setup
					w.play = func(ctx context.Context, j selfplay.Job) (transcript, error) {
						sleep(ctx, time.Duration(j.Games)*perGame)
						t := slices.Concat(played[j.First-work.First:][:j.Games]...)
						jobs.Add(1)
						bytes.Add(int64(len(t)))
						return t, nil
					}
				})
			}
			eventually(b, "the workers", func() bool { return s.roster.threads() == workers })
			generation := func() {
				if _, _, err := s.Play(b.Context(), work, func(shard *datasets.Shard) error { return shard.Save(datasets.ShardPath(dir, shard.First)) }); err != nil {
					b.Fatal(err)
				}
			}
			generation() // in which they fetch the model
			jobs.Store(0)
			bytes.Store(0)
			cpu := cputime.Used()
			for b.Loop() {
				generation()
			}
			seconds, games := b.Elapsed().Seconds(), float64(b.N)*float64(work.Games)
			b.ReportMetric(float64(jobs.Load())/seconds, "jobs/s")
			b.ReportMetric(float64(bytes.Load())/1e6/seconds, "MB/s")
			b.ReportMetric(games/seconds, "games/s")
			b.ReportMetric(float64((cputime.Used()-cpu).Microseconds())/games, "CPU-µs/game")
			b.ReportMetric(float64(jobs.Load())/float64(b.N), "jobs/generation")
		})
	}
}
