package roster

import (
	"context"
	"sync"
)

// A lazy value is made once, in the background, so that those who wait can give up.
// After a failure the next caller tries again.
type lazy[T any] struct {
	make func() (T, error)

	mu      sync.Mutex
	attempt *attempt[T]
}

type attempt[T any] struct {
	done  chan struct{}
	value T
	err   error
}

func (l *lazy[T]) get(ctx context.Context) (value T, err error) {
	l.mu.Lock()
	if l.attempt == nil {
		l.attempt = &attempt[T]{done: make(chan struct{})}
		go l.try(l.attempt)
	}
	a := l.attempt
	l.mu.Unlock()
	select {
	case <-a.done:
		return a.value, a.err
	case <-ctx.Done():
		return value, ctx.Err()
	}
}

func (l *lazy[T]) try(a *attempt[T]) {
	defer close(a.done)
	a.err = catchPanic(func() (err error) {
		a.value, err = l.make()
		return err
	})
	if a.err != nil {
		l.mu.Lock()
		l.attempt = nil
		l.mu.Unlock()
	}
}
