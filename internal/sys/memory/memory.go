// Package memory says how much memory the system would let this process use.
package memory

import (
	"math"

	"github.com/pbnjay/memory"
)

// Limit is in bytes: the machine's memory, or less under a cap on the process or its container.
func Limit() int64 {
	limit := int64(memory.TotalMemory())
	if limit <= 0 { // the system does not say
		limit = math.MaxInt64
	}
	return capped(limit)
}
