//go:build !(amd64 || arm64) || purego

package alphabeta

func prefetch(*bucket) {}
