package search

import (
	"sync"
	"sync/atomic"
)

// A crew is what the threads of one search share of its budget.
type crew struct {
	size   int64
	nodes  atomic.Int64 // as far as the threads have told them
	halted atomic.Bool
}

// together runs work for each thread, numbered from 0, which is the caller's own. A
// panic halts the others, and reaches the caller when all have returned.
func (c *crew) together(work func(thread int)) {
	var helpers sync.WaitGroup
	var first atomic.Pointer[any]
	run := func(thread int) {
		defer func() {
			if fault := recover(); fault != nil {
				first.CompareAndSwap(nil, &fault)
				c.halted.Store(true)
			}
		}()
		work(thread)
	}
	for thread := 1; thread < int(c.size); thread++ {
		helpers.Go(func() { run(thread) })
	}
	run(0)
	helpers.Wait()
	if fault := first.Load(); fault != nil {
		panic(*fault)
	}
}
