package parallel

import (
	"errors"
	"fmt"
	"runtime"
	"sync/atomic"
)

// A Team does many rounds of jobs that take well under a millisecond. Waking a thread for each
// would cost as much as it gains, so between rounds the workers watch for the next for a moment
// before they sleep. Each prefers the same jobs every time, whose memory is still in its cache.
type Team struct {
	size  int
	round atomic.Pointer[round] // nil once the team has stopped
	wake  chan struct{}
}

type round struct {
	job    func(index int) error
	taken  []atomic.Bool
	errors []error
	left   atomic.Int64
}

// NewTeam starts all workers but one, which is the caller of Do. Stop must follow.
func NewTeam(workers int) *Team {
	t := &Team{size: max(workers, 1)}
	t.wake = make(chan struct{}, t.size-1)
	t.round.Store(new(round))
	for worker := 1; worker < t.size; worker++ {
		go t.serve(worker)
	}
	return t
}

// Size is the number of workers, which is at least 1.
func (t *Team) Size() int { return t.size }

// Do runs job for each index below count, and returns their failures and panics.
func (t *Team) Do(count int, job func(index int) error) error {
	r := &round{job: job, taken: make([]atomic.Bool, count), errors: make([]error, count)}
	r.left.Store(int64(count))
	t.round.Store(r)
	for range cap(t.wake) - len(t.wake) {
		t.wake <- struct{}{}
	}
	r.work(0)
	for r.left.Load() > 0 {
		runtime.Gosched()
	}
	return errors.Join(r.errors...)
}

// Stop ends the workers.
func (t *Team) Stop() {
	t.round.Store(nil)
	close(t.wake)
}

func (t *Team) serve(worker int) {
	const watchTurns = 1000 // about a tenth of a millisecond
	var done *round
	for idle := 0; ; idle++ {
		switch r := t.round.Load(); {
		case r == nil:
			return
		case r != done:
			r.work(worker * len(r.taken) / t.size)
			done, idle = r, 0
		case idle < watchTurns:
			runtime.Gosched()
		default:
			<-t.wake
		}
	}
}

// work does the jobs that nobody has taken, beginning at one of them.
func (r *round) work(first int) {
	for i := range r.taken {
		if index := (first + i) % len(r.taken); r.taken[index].CompareAndSwap(false, true) {
			r.run(index)
		}
	}
}

func (r *round) run(index int) {
	defer func() {
		if fault := recover(); fault != nil {
			r.errors[index] = fmt.Errorf("a worker crashed: %v", fault)
		}
		r.left.Add(-1)
	}()
	r.errors[index] = r.job(index)
}
