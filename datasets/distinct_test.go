package datasets

import (
	"math"
	"testing"

	"github.com/kingmaker/kingmaker/internal/sys/seed"
)

func TestCount(t *testing.T) {
	for different, tolerance := range map[uint64]float64{1: 0, 1000: 0, 3 * exactLimit: 0.01} {
		var c Distinct
		for i := range 2 * different {
			c.Add(seed.Derive(i % different))
		}
		if got := c.Count(math.MaxInt64); math.Abs(float64(got)/float64(different)-1) > tolerance || len(c.seen) > exactLimit {
			t.Errorf("counted %d of %d, holding %d", got, different, len(c.seen))
		}
	}
}
