//go:build !purego

package kernel

import "testing"

func TestNEONIsInUse(t *testing.T) {
	if name := Best().Name; name != "neon" {
		t.Errorf("the %s kernels are in use", name)
	}
}
