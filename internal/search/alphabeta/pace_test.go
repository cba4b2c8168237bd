package alphabeta_test

import (
	"slices"
	"testing"
	"testing/synctest"
	"time"

	"github.com/kingmaker/kingmaker/internal/search"
	"github.com/kingmaker/kingmaker/internal/search/alphabeta"
	"github.com/kingmaker/kingmaker/internal/sys/seed"
	"github.com/kingmaker/kingmaker/rules"
)

// slowly gives each evaluation a microsecond of a bubble's clock, which nothing else moves.
type slowly struct{ alphabeta.Evaluator }

func (e slowly) Evaluate(s rules.State) int {
	time.Sleep(time.Microsecond)
	return e.Evaluator.Evaluate(s)
}

func timeSearch(t *testing.T, s *alphabeta.Searcher, record *rules.Record, limits search.Limits) (search.Result, time.Duration) {
	began := time.Now()
	return s.Search(t.Context(), record, limits, seed.Rand(1), nil), time.Since(began)
}

func TestPaceIsTheMeanOfAGame(t *testing.T) {
	const pace, lag = 4 * time.Millisecond, 512 * time.Microsecond
	for threads := 1; threads <= 2; threads++ {
		synctest.Test(t, func(t *testing.T) {
			record := checkersAfter(t, checkersStart)
			s := alphabeta.New(record.Game(), slowly{byHand{}}, 1<<20)
			if threads > 1 {
				s.AddThread(slowly{byHand{}})
			}
			var times []time.Duration
			var total time.Duration
			for len(times) < 50 && !record.Ended() {
				result, spent := timeSearch(t, s, record, search.Limits{Pace: pace})
				if !search.Decisive(result.Score) {
					times, total = append(times, spent), total+spent
				}
				if err := record.Play(result.Line[0]); err != nil {
					t.Fatal(err)
				}
			}
			mean, least, most := total/time.Duration(len(times)), slices.Min(times), slices.Max(times)
			if mean < pace*3/4 || mean > pace*5/4 || least > pace/2 || most < pace*3/2 || most > search.PaceStretch*pace+lag {
				t.Errorf("%d threads take from %v to %v, and %v on average", threads, least, most, mean)
			}
		})
	}
}

func TestTimeBoundsAPace(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		record := checkersAfter(t, checkersStart)
		s := alphabeta.New(record.Game(), slowly{byHand{}}, 1<<20)
		if _, spent := timeSearch(t, s, record, search.Limits{Pace: time.Second, Time: 5 * time.Millisecond}); spent.Truncate(time.Millisecond) != 5*time.Millisecond {
			t.Errorf("it takes %v", spent)
		}
	})
}
