//go:build !js

// Package yield lets a long computation share its thread where nothing can interrupt it.
// That is so in WebAssembly, where no timer fires and no message arrives while Go code runs.
package yield

// Poll lets timers and messages through if it has not lately. Call it every few milliseconds.
// Outside WebAssembly it does nothing.
func Poll() {}
