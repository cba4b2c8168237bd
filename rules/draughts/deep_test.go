//go:build integration

package draughts_test

import "testing"

func TestPerftDeep(t *testing.T) { checkPerft(t, func(count uint64) bool { return count >= shallow }) }
