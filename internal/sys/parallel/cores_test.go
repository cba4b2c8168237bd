package parallel

import (
	"sync/atomic"
	"testing"
	"testing/synctest"
)

func TestWorkersWaitForReservedCores(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		cores := NewCores(3)
		releases := []func(){cores.Reserve(1), cores.Reserve(3), func() {}}
		var admitted atomic.Int64
		for worker := range 3 {
			go func() {
				if cores.Await(t.Context(), worker) == nil {
					admitted.Add(1)
				}
			}()
		}
		for i, want := range []int64{0, 0, 3} {
			if synctest.Wait(); admitted.Load() != want {
				t.Errorf("after %d releases %d workers are at work, not %d", i, admitted.Load(), want)
			}
			releases[i]()
		}
	})
}
