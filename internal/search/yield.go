//go:build !js

package search

// yield lets timers and messages through, where nothing else can interrupt a long search. That is
// so only in WebAssembly, where no timer fires and no message arrives while Go code runs.
func yield() {}
