// Package cputime reads how much processor time the process has used.
package cputime

import (
	"time"

	"golang.org/x/sys/windows"
)

// Used is the user and system time of all threads so far.
func Used() time.Duration {
	var created, exited, system, user windows.Filetime
	_ = windows.GetProcessTimes(windows.CurrentProcess(), &created, &exited, &system, &user) // fails only for a bad handle
	span := func(t windows.Filetime) time.Duration {
		return 100 * (time.Duration(t.HighDateTime)<<32 | time.Duration(t.LowDateTime))
	}
	return span(system) + span(user)
}
