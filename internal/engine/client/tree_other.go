//go:build !unix && !windows

package client

import (
	"errors"
	"os/exec"
)

func startTree(*exec.Cmd) (kill func(), err error) {
	return nil, errors.New("this system cannot run other programs")
}
