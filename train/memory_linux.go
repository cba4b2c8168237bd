package train

import (
	"fmt"
	"os"
	"syscall"
)

// withinUlimit applies ulimit -v and -d.
func withinUlimit(limit uint64) uint64 {
	var mapped uint64 // Go reserves about a gigabyte of addresses at the start
	if statm, err := os.ReadFile("/proc/self/statm"); err == nil {
		_, _ = fmt.Sscan(string(statm), &mapped)
	}
	for resource, used := range map[int]uint64{syscall.RLIMIT_AS: mapped * uint64(os.Getpagesize()), syscall.RLIMIT_DATA: 0} {
		var r syscall.Rlimit
		if syscall.Getrlimit(resource, &r) == nil {
			limit = min(limit, max(r.Cur, used)-used)
		}
	}
	return limit
}
