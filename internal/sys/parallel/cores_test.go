package parallel

import (
	"context"
	"sync/atomic"
	"testing"
	"testing/synctest"
)

func TestWorkersWaitForReservedCores(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		cores := NewCores(3)
		cores.Reserve(4)
		releases := []int{1, 3, 0}
		var admitted atomic.Int64
		end := make(chan struct{})
		defer close(end)
		go func() {
			_ = cores.For(t.Context(), 3, 3, func(context.Context, int, int) error { admitted.Add(1); <-end; return nil })
		}()
		for i, want := range []int64{0, 0, 3} {
			if synctest.Wait(); admitted.Load() != want {
				t.Errorf("after %d releases %d workers are at work, not %d", i, admitted.Load(), want)
			}
			cores.Reserve(-releases[i])
		}
	})
}

func TestNoJobWaitsForAReservedCore(t *testing.T) {
	synctest.Test(t, func(t *testing.T) { // which fails if it blocks
		cores, done := NewCores(2), 0
		cores.Reserve(1)
		if err := cores.For(t.Context(), 2, 5, func(context.Context, int, int) error { done++; return nil }); err != nil || done != 5 {
			t.Errorf("%d jobs are done: %v", done, err)
		}
	})
}
