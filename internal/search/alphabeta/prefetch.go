//go:build (amd64 || arm64) && !purego

package alphabeta

// prefetch starts to bring a bucket into the processor's cache.
//
//go:noescape
func prefetch(b *bucket)
