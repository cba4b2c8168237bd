package train

import (
	"cmp"
	"math"

	"github.com/KimMachineGun/automemlimit/memlimit"
	"github.com/pbnjay/memory"
)

// memoryLimit is in bytes: the machine's memory, or less under a cap on the process or its container.
func memoryLimit() int64 {
	limit := cmp.Or(memory.TotalMemory(), math.MaxInt64) // 0 where the system does not say
	if capped, err := memlimit.FromCgroup(); err == nil {
		limit = min(limit, capped)
	}
	return int64(withinUlimit(limit))
}
