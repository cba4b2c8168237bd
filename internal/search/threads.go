package search

import (
	"sync"
	"sync/atomic"
)

// A team is what the threads of one search share of its budget.
type team struct {
	size   int64
	nodes  atomic.Int64 // as far as the threads have told them
	halted atomic.Bool
}

// Divide readies the budget for so many threads, each of which but the first then
// takes its own from Share.
func (b *Budget) Divide(threads int) { b.team = &team{size: int64(threads)} }

// Share returns the budget of another thread of the same search.
func (b *Budget) Share() Budget {
	return Budget{Limits: b.Limits, done: b.done, began: b.began, deadline: b.deadline, maxNodes: b.maxNodes, team: b.team}
}

// Halt stops the other threads at their next poll.
func (b *Budget) Halt() { b.team.halted.Store(true) }

// Together runs work for each thread, numbered from 0, which is the caller's own. A
// panic halts the others, and reaches the caller when all have returned.
func (b *Budget) Together(work func(thread int)) {
	if b.team == nil {
		work(0)
		return
	}
	var helpers sync.WaitGroup
	var first atomic.Pointer[any]
	run := func(thread int) {
		defer func() {
			if fault := recover(); fault != nil {
				first.CompareAndSwap(nil, &fault)
				b.Halt()
			}
		}()
		work(thread)
	}
	for thread := 1; thread < int(b.team.size); thread++ {
		helpers.Go(func() { run(thread) })
	}
	run(0)
	helpers.Wait()
	if fault := first.Load(); fault != nil {
		panic(*fault)
	}
}
