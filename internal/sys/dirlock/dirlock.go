// Package dirlock gives one process at a time a folder to write in.
package dirlock

import (
	"context"
	"fmt"
	"os"
	"path/filepath"
	"time"

	"github.com/gofrs/flock"

	"github.com/kingmaker/kingmaker/internal/sys/atomicfile"
)

// Name is the lock's file, which stays in the folder.
const Name = ".lock"

// Take makes a folder if need be, locks it, and clears away what a killed writer
// left there. The system frees the lock when its holder dies.
func Take(dir string) (release func(), err error) { return take(dir, (*flock.Flock).TryLock) }

// Wait is Take, but waits for a folder that is in use until ctx ends.
func Wait(ctx context.Context, dir string) (release func(), err error) {
	return take(dir, func(lock *flock.Flock) (bool, error) { return lock.TryLockContext(ctx, 20*time.Millisecond) })
}

func take(dir string, try func(*flock.Flock) (bool, error)) (release func(), err error) {
	if err := os.MkdirAll(dir, 0o777); err != nil {
		return nil, fmt.Errorf("cannot make the folder: %w", err)
	}
	lock := flock.New(filepath.Join(dir, Name))
	taken, err := try(lock)
	if err != nil {
		return nil, fmt.Errorf("cannot write in %s: %w", dir, err)
	}
	if !taken {
		return nil, fmt.Errorf("%s is in use by another process: stop that one, or choose another folder", dir)
	}
	atomicfile.Sweep(dir)
	if err := atomicfile.Finish(dir); err != nil {
		_ = lock.Unlock()
		return nil, err
	}
	return func() { _ = lock.Unlock() }, nil
}
