package clock

import (
	"context"
	"sync"
	"time"
)

const (
	// A stopwatch looks at the time once a heartbeat. Where two looks are more than longestGap
	// apart, the process was not running between them.
	heartbeat  = 50 * time.Millisecond
	longestGap = 300 * time.Millisecond
)

// A Stopwatch measures the time for which this process has been running. It leaves out a
// suspension, as by Ctrl-Z or a closed laptop, which no player is to blame for. It is safe for
// concurrent use.
type Stopwatch struct {
	now func() time.Time

	mu      sync.Mutex
	last    time.Time
	elapsed time.Duration
	timer   *time.Timer // nil once stopped
}

// NewStopwatch starts one, which must be stopped.
func NewStopwatch() *Stopwatch { return newStopwatch(time.Now) }

func newStopwatch(now func() time.Time) *Stopwatch {
	s := &Stopwatch{now: now, last: now()}
	s.mu.Lock()
	defer s.mu.Unlock()
	s.timer = time.AfterFunc(heartbeat, s.beat)
	return s
}

func (s *Stopwatch) beat() {
	s.Elapsed()
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.timer != nil {
		s.timer.Reset(heartbeat)
	}
}

// Elapsed is the time since the start.
func (s *Stopwatch) Elapsed() time.Duration {
	s.mu.Lock()
	defer s.mu.Unlock()
	now := s.now()
	if gap := now.Sub(s.last); gap <= longestGap {
		s.elapsed += gap
	}
	s.last = now
	return s.elapsed
}

// Stop releases the stopwatch.
func (s *Stopwatch) Stop() {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.timer != nil {
		s.timer.Stop()
		s.timer = nil
	}
}

// WithTimeout is [context.WithTimeoutCause] by the time of a [Stopwatch].
func WithTimeout(parent context.Context, limit time.Duration, cause error) (context.Context, context.CancelFunc) {
	s := NewStopwatch()
	ctx, cancel := s.Until(parent, limit, cause)
	context.AfterFunc(ctx, s.Stop)
	return ctx, cancel
}

// Until ends a context with a cause when the stopwatch reaches a limit.
func (s *Stopwatch) Until(parent context.Context, limit time.Duration, cause error) (context.Context, context.CancelFunc) {
	ctx, cancel := context.WithCancelCause(parent)
	go func() {
		for left := limit - s.Elapsed(); left > 0; left = limit - s.Elapsed() {
			select {
			case <-ctx.Done():
				return
			case <-time.After(left):
			}
		}
		cancel(cause)
	}()
	return ctx, func() { cancel(nil) }
}
