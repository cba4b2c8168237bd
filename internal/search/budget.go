package search

import (
	"context"
	"math"
	"time"
)

const (
	// softFactor bounds how far a soft node limit is passed.
	softFactor = 8
	// pollNodes is how often the clock and the context are read.
	pollNodes = 512
)

// A budget counts nodes against the limits and the context.
type budget struct {
	limits   Limits
	done     <-chan struct{}
	began    time.Time // only with a limit of time
	deadline time.Time
	nodes    int64
	nextPoll int64
	maxNodes int64
	stopped  bool

	crew *crew // or nil for a search on one thread
	told int64 // the nodes that the crew knows of
}

func newBudget(ctx context.Context, limits Limits) budget {
	b := budget{limits: limits, done: ctx.Done(), nextPoll: math.MaxInt64, maxNodes: math.MaxInt64}
	if limits.Nodes > 0 {
		b.maxNodes = limits.Nodes
		if limits.Soft {
			b.maxNodes *= softFactor
		}
	}
	if most := PaceStretch * limits.Pace; most > 0 && (limits.Time == 0 || limits.Time > most) {
		b.limits.Time = most
	}
	if b.limits.Time > 0 {
		b.began = time.Now()
		b.deadline = b.began.Add(b.limits.Time)
	}
	return b
}

// hurry leaves a search one part in so many of its time, or of its pace, whatever it finds.
func (b *budget) hurry(parts time.Duration) {
	if b.limits.Pace > 0 {
		b.limits.Time, b.limits.Pace = min(b.limits.Time, b.limits.Pace), 0
	}
	b.deadline = b.began.Add(b.limits.Time / parts)
}

// share returns the budget of another thread of the same crew.
func (b *budget) share() budget {
	return budget{limits: b.limits, done: b.done, began: b.began, deadline: b.deadline, maxNodes: b.maxNodes, crew: b.crew}
}

// tally tells the crew of this thread's nodes, and returns those of all.
func (b *budget) tally() int64 {
	if b.crew == nil {
		return b.nodes
	}
	untold := b.nodes - b.told
	b.told = b.nodes
	return b.crew.nodes.Add(untold)
}

// count spends a node, and reports whether the search has been stopped.
func (b *budget) count() bool {
	if b.nodes++; b.nodes >= b.nextPoll {
		b.poll()
	}
	return b.stopped
}

func (b *budget) poll() {
	left := b.maxNodes - b.tally()
	b.stopped = b.stopped || left <= 0
	if b.crew != nil {
		left, b.stopped = left/b.crew.size, b.stopped || b.crew.halted.Load()
	}
	b.nextPoll = b.nodes + min(pollNodes, left)
	b.stopped = b.stopped || b.limits.Time > 0 && !time.Now().Before(b.deadline)
	select {
	case <-b.done:
		b.stopped = true
	default:
	}
}

// deepen reports whether another iteration may begin. The limits apply from its
// first call, so that the first iteration always yields a move.
func (b *budget) deepen() bool {
	b.poll()
	return !b.stopped && (b.limits.Nodes == 0 || b.tally() < b.limits.Nodes)
}
