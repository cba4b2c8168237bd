package memory

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"syscall"
)

// capped applies ulimit -v and -d, and the limits of the process's control group and its parents.
func capped(limit int64) int64 {
	mapped, _ := numberIn("/proc/self/statm") // Go reserves about a gigabyte of addresses at the start
	for resource, used := range map[int]int64{syscall.RLIMIT_AS: mapped * int64(os.Getpagesize()), syscall.RLIMIT_DATA: 0} {
		var r syscall.Rlimit
		if syscall.Getrlimit(resource, &r) == nil && r.Cur < uint64(limit)+uint64(used) {
			limit = max(0, int64(r.Cur)-used)
		}
	}
	groups, _ := os.ReadFile("/proc/self/cgroup") // without it, the root is a container's own group
	_, group, _ := strings.Cut(string(groups), "0::")
	paths := []string{"/sys/fs/cgroup/memory/memory.limit_in_bytes", "/sys/fs/cgroup/memory.max"}
	for group = filepath.Join("/", strings.TrimSpace(group)); group != "/"; group = filepath.Dir(group) {
		paths = append(paths, filepath.Join("/sys/fs/cgroup", group, "memory.max"))
	}
	for _, path := range paths {
		if most, err := numberIn(path); err == nil {
			limit = min(limit, most)
		}
	}
	return limit
}

// numberIn reads the number that a file begins with.
func numberIn(path string) (number int64, err error) {
	content, err := os.ReadFile(path)
	if err == nil {
		_, err = fmt.Sscan(string(content), &number)
	}
	return number, err
}
