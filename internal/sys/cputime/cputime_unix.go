//go:build unix

// Package cputime reads how much processor time the process has used.
package cputime

import (
	"syscall"
	"time"
)

// Used is the user and system time of all threads so far.
func Used() time.Duration {
	var usage syscall.Rusage
	_ = syscall.Getrusage(syscall.RUSAGE_SELF, &usage) // fails only for bad arguments
	return time.Duration(usage.Utime.Nano() + usage.Stime.Nano())
}
