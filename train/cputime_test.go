package train

import (
	"testing"
	"time"
)

func TestARunEndsNearestToItsCPUTime(t *testing.T) {
	history := []Generation{{CPUSeconds: 6}, {Generation: 1, CPUSeconds: 8}, {Generation: 2, CPUSeconds: 12}}
	for _, c := range []struct {
		generations, limit int
		finished           bool
	}{{1, 5, true}, {1, 7, false}, {2, 10, false}, {3, 13, true}, {3, 15, false}} {
		r := &run{state: &checkpoint{History: history[:c.generations]}}
		if r.CPUTime = time.Duration(c.limit) * time.Second; r.finished() != c.finished {
			t.Errorf("%+v: finished is %v", c, r.finished())
		}
	}
}
