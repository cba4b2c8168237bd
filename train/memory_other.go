//go:build !linux

package train

func withinUlimit(limit uint64) uint64 { return limit }
