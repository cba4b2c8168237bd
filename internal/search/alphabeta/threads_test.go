package alphabeta_test

import (
	"context"
	"slices"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/kingmaker/kingmaker/internal/search"
	"github.com/kingmaker/kingmaker/internal/search/alphabeta"
	"github.com/kingmaker/kingmaker/internal/sys/seed"
	"github.com/kingmaker/kingmaker/rules"
	"github.com/kingmaker/kingmaker/rules/checkers"
)

const threads = 4

func threaded(eval func() alphabeta.Evaluator) *alphabeta.Searcher {
	s := alphabeta.New(checkers.Game{}, eval(), 2<<20)
	for range threads - 1 {
		s.AddThread(eval())
	}
	return s
}

func threadedByHand() *alphabeta.Searcher {
	return threaded(func() alphabeta.Evaluator { return byHand{} })
}

// watched evaluates by hand, and calls a function first.
type watched func()

func (w watched) Evaluate(s rules.State) int {
	w()
	return byHand{}.Evaluate(s)
}

func TestThreadsFindWhatOneDoes(t *testing.T) {
	searcher, limits := threadedByHand(), search.Limits{Depth: 7, FullWidth: true}
	for _, position := range []string{checkersStart, "W:W18,26,30:B10,11,19", "W:W19,21,23,26,27,30:B3,6,7,10,12,14"} {
		record := checkersAfter(t, position)
		want, _ := searchByHand(t, record, limits)
		searcher.Clear()
		if got := searcher.Search(t.Context(), record, limits, seed.Rand(1), nil); got.Score != want.Score || got.Depth != want.Depth {
			t.Errorf("%s: got %+v, want %+v", position, got, want)
		}
	}
}

func TestThreadsShareTheNodes(t *testing.T) {
	value := shippedValue(t)
	record, searcher := checkersAfter(t, checkersStart), threaded(func() alphabeta.Evaluator { return value.Clone() })
	for _, limit := range []int64{1, 100, 3000, 60000} {
		var last search.Result
		result := searcher.Search(t.Context(), record, search.Limits{Nodes: limit}, seed.Rand(1), func(r search.Result) {
			if r.Depth <= last.Depth || r.Nodes < last.Nodes {
				t.Errorf("%+v is reported after %+v", r, last)
			}
			last = r
		})
		if result.Nodes < limit || result.Nodes > limit+threads*600 || last.Depth == 0 || result.Depth < last.Depth || result.Depth > last.Depth+1 {
			t.Errorf("a limit of %d gives %+v, after the report %+v", limit, result, last)
		}
		line := record.Clone()
		for _, m := range result.Line {
			if err := line.Play(m); err != nil {
				t.Error(err)
			}
		}
	}
}

// The search has no limit, and is cancelled when every thread has evaluated.
func TestThreadsAllWorkAndStop(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	var working, evaluations atomic.Int64
	searcher := threaded(func() alphabeta.Evaluator {
		begin := sync.OnceFunc(func() {
			if working.Add(1) == threads {
				cancel()
			}
		})
		return watched(func() { begin(); evaluations.Add(1) })
	})
	record := checkersAfter(t, checkersStart)
	if result := searcher.Search(ctx, record, search.Limits{}, seed.Rand(1), nil); result.Nodes < evaluations.Load() {
		t.Errorf("%d nodes are counted, for %d evaluations", result.Nodes, evaluations.Load())
	}
	if result := searcher.Search(t.Context(), record, search.Limits{Time: time.Millisecond}, seed.Rand(1), nil); !slices.Contains(record.Legal(), result.Line[0]) {
		t.Errorf("a timed search gives %+v", result)
	}
}

func TestThreadsPassOnAPanic(t *testing.T) {
	searcher := alphabeta.New(checkers.Game{}, byHand{}, 1<<16)
	searcher.AddThread(watched(func() { panic("broken") }))
	defer func() {
		if fault := recover(); fault != "broken" {
			t.Errorf("recovered %v", fault)
		}
	}()
	searcher.Search(t.Context(), checkersAfter(t, checkersStart), search.Limits{}, seed.Rand(1), nil)
}

func TestThreadsConvertByTheTables(t *testing.T) {
	e := newEnder(t)
	for range threads - 1 {
		e.searcher.AddThread(byHand{})
	}
	for range 3 {
		text, _ := e.draw(4, func(result, plies int) bool { return result > 0 && plies > 20 })
		e.finish(checkersAfter(t, text), 2000)
	}
}
