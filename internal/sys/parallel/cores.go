package parallel

import (
	"context"
	"sync"
)

// Cores are shared between urgent work, which reserves some, and work that fills the rest. It is safe for concurrent use.
type Cores struct {
	mu    sync.Mutex
	free  int
	freed chan struct{} // closed when free has grown
}

// NewCores has none reserved.
func NewCores(count int) *Cores { return &Cores{free: max(count, 1), freed: make(chan struct{})} }

// Reserve takes some cores from the filling work, or with a negative count gives them back. It never waits.
func (c *Cores) Reserve(count int) {
	c.mu.Lock()
	defer c.mu.Unlock()
	if c.free -= count; count < 0 {
		close(c.freed)
		c.freed = make(chan struct{})
	}
}

// await returns when ctx ends, or there is a core for a worker of the filling work, which are numbered from 0.
func (c *Cores) await(ctx context.Context, worker int) {
	for c != nil {
		c.mu.Lock()
		free, freed := c.free, c.freed
		c.mu.Unlock()
		if worker < free {
			return
		}
		select {
		case <-freed:
		case <-ctx.Done():
			return
		}
	}
}
