//go:build !linux

package alphabeta

func newBuckets(count int) []bucket { return make([]bucket, count) }
