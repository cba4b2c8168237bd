//go:build !linux

package search

func newBuckets(count int) []bucket { return make([]bucket, count) }
