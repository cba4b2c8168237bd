package search

import (
	"context"
	"math"
	"time"
)

const (
	// PaceStretch is the most that a search passes [Limits.Pace] by, as a factor.
	PaceStretch = 5
	// softFactor bounds how far a soft node limit is passed.
	softFactor = 8
	// pollNodes is how often the clock and the context are read.
	pollNodes = 512
)

// A Budget counts nodes against the limits and the context.
type Budget struct {
	Limits   Limits
	done     <-chan struct{}
	began    time.Time // only with a limit of time
	deadline time.Time
	Nodes    int64 // of this thread
	nextPoll int64
	maxNodes int64
	Stopped  bool

	team *team // or nil for a search on one thread
	told int64 // the nodes that the team knows of
}

// NewBudget starts the clock. The cap of [PaceStretch] paces is applied here alone.
func NewBudget(ctx context.Context, limits Limits) Budget {
	b := Budget{Limits: limits, done: ctx.Done(), nextPoll: math.MaxInt64, maxNodes: math.MaxInt64}
	if limits.Nodes > 0 {
		b.maxNodes = limits.Nodes
		if limits.Soft {
			b.maxNodes *= softFactor
		}
	}
	if most := PaceStretch * limits.Pace; most > 0 && (limits.Time == 0 || limits.Time > most) {
		b.Limits.Time = most
	}
	if b.Limits.Time > 0 {
		b.began = time.Now()
		b.deadline = b.began.Add(b.Limits.Time)
	}
	return b
}

// Hurry leaves a search one part in so many of its time, or of its pace, whatever it finds.
func (b *Budget) Hurry(parts time.Duration) {
	if b.Limits.Pace > 0 {
		b.Limits.Time, b.Limits.Pace = min(b.Limits.Time, b.Limits.Pace), 0
	}
	b.deadline = b.began.Add(b.Limits.Time / parts)
}

// Tally tells the team of this thread's nodes, and returns those of all.
func (b *Budget) Tally() int64 {
	if b.team == nil {
		return b.Nodes
	}
	untold := b.Nodes - b.told
	b.told = b.Nodes
	return b.team.nodes.Add(untold)
}

// Count spends a node, and reports whether the search has been stopped.
func (b *Budget) Count() bool {
	if b.Nodes++; b.Nodes >= b.nextPoll {
		b.poll()
	}
	return b.Stopped
}

func (b *Budget) poll() {
	yield()
	left := b.maxNodes - b.Tally()
	b.Stopped = b.Stopped || left <= 0
	if b.team != nil {
		left, b.Stopped = left/b.team.size, b.Stopped || b.team.halted.Load()
	}
	b.nextPoll = b.Nodes + min(pollNodes, left)
	b.Stopped = b.Stopped || b.Limits.Time > 0 && !time.Now().Before(b.deadline)
	select {
	case <-b.done:
		b.Stopped = true
	default:
	}
}

// Deepen reports whether another iteration may begin. The limits apply from its
// first call, so that the first iteration always yields a move.
func (b *Budget) Deepen() bool {
	b.poll()
	return !b.Stopped && (b.Limits.Nodes == 0 || b.Tally() < b.Limits.Nodes)
}

// Exhausted reports whether the threads together have used all the nodes.
func (b *Budget) Exhausted() bool { return b.Tally() >= b.maxNodes }

// Elapsed is the time since the start of a search that has a limit of time.
func (b *Budget) Elapsed() time.Duration { return time.Since(b.began) }
