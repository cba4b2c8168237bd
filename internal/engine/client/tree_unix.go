//go:build unix

package client

import (
	"os/exec"
	"syscall"
)

// startTree starts cmd in a process group of its own, out of reach of the
// terminal's Ctrl-C, and returns what kills that group.
//
// The group's leader is a guard that waits on a pipe from this process. The pipe
// closes however we end, even by kill -9, and the guard then kills its group.
func startTree(cmd *exec.Cmd) (kill func(), err error) {
	guard := exec.Command("/bin/sh", "-c", "read line; kill -s KILL 0")
	guard.SysProcAttr = &syscall.SysProcAttr{Setpgid: true}
	if _, err := guard.StdinPipe(); err != nil {
		return nil, err
	}
	group := 0 // on a system without a shell, cmd leads the group
	if guard.Start() == nil {
		group = guard.Process.Pid
	}
	kill = func() {
		if group > 0 {
			_ = syscall.Kill(-group, syscall.SIGKILL) // it may be empty by now
		}
		_ = guard.Wait()
	}
	cmd.SysProcAttr = &syscall.SysProcAttr{Setpgid: true, Pgid: group}
	if err := cmd.Start(); err != nil {
		kill()
		return nil, err
	}
	if group == 0 {
		group = cmd.Process.Pid
	}
	return kill, nil
}
