package cluster

import (
	"slices"
	"testing"
	"time"

	"pgregory.net/rapid"
)

// Jobs come back in any order, twice or never, while workers come and go.
func TestTheLedgerTakesEachGameOnce(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		l := ledger{all: span{rapid.Int64Range(0, 1e9).Draw(t, "first"), rapid.Int64Range(1, 300).Draw(t, "games")}}
		perGame, now := time.Duration(rapid.Int64Range(1e3, 1e9).Draw(t, "timing")), time.Unix(0, 0)
		l.timing.add(1, perGame, 0)
		taken := make([]int, l.all.Games)
		var sent []span
		deliver := func(s span) {
			if o := l.find(s); o != nil {
				l.complete(o, now, perGame*time.Duration(s.Games))
				for game := range s.Games {
					taken[s.First-l.all.First+game]++
				}
			}
		}
		for range rapid.IntRange(0, 30).Draw(t, "steps") {
			now = now.Add(time.Duration(rapid.Int64Range(0, 1e9).Draw(t, "wait")))
			jobs, _ := l.schedule(now, rapid.IntRange(0, 8).Draw(t, "threads"))
			if sent = append(sent, jobs...); len(sent) > 0 {
				deliver(rapid.SampledFrom(sent).Draw(t, "result"))
			}
		}
		// The rest of those are lost, and a worker that is sound takes over.
		for _, o := range l.owed {
			o.lost = true
		}
		for range l.all.Games {
			jobs, _ := l.schedule(now, 1)
			for _, s := range jobs {
				deliver(s)
			}
		}
		if !l.done() || slices.Min(taken) != 1 || slices.Max(taken) != 1 {
			t.Fatalf("games were taken %v times", taken)
		}
	})
}

// simulate returns how long threads with some times for a game take over 4,000, on a
// clock that ticks in milliseconds.
func simulate(perGame ...time.Duration) time.Duration {
	l, start := ledger{all: span{0, 4000}}, time.Unix(0, 0)
	active, ends := make([]span, len(perGame)), make([]time.Time, len(perGame))
	var queue []span
	now := start
	for ; !l.done(); now = now.Add(time.Millisecond) {
		jobs, _ := l.schedule(now, len(perGame))
		queue = append(queue, jobs...)
		for i, each := range perGame {
			if now.Before(ends[i]) {
				continue
			}
			if o := l.find(active[i]); o != nil {
				l.complete(o, now, time.Duration(o.Games)*each)
				queue = slices.DeleteFunc(queue, func(s span) bool { return s == o.span })
			}
			if len(queue) > 0 {
				active[i], queue = queue[0], queue[1:]
				ends[i] = now.Add(time.Duration(active[i].Games) * each)
			}
		}
	}
	return now.Sub(start)
}

func TestThreadsEndTogether(t *testing.T) {
	const fast = 2 * time.Millisecond
	for _, c := range []struct {
		perGame []time.Duration
		slack   float64
	}{
		{[]time.Duration{fast, fast}, 1.01},
		{[]time.Duration{fast, fast, 3 * fast}, 1.05},
		{[]time.Duration{fast, fast, 50 * fast}, 1.1},
		{[]time.Duration{fast, fast, time.Hour}, 1.1},
		{slices.Repeat([]time.Duration{fast}, 16), 1.05},
	} {
		var rate float64
		for _, each := range c.perGame {
			rate += 1 / each.Seconds()
		}
		if got, ideal := simulate(c.perGame...).Seconds(), 4000/rate; got > c.slack*ideal {
			t.Errorf("%v take %.3f s, and could take %.3f", c.perGame, got, ideal)
		}
	}
}
