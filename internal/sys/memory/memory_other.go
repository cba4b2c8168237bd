//go:build !linux

package memory

func capped(limit int64) int64 { return limit }
