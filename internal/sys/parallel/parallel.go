// Package parallel spreads numbered jobs over workers.
package parallel

import (
	"context"
	"fmt"
	"sync/atomic"

	"golang.org/x/sync/errgroup"
)

// For runs job for each index below count, begun in rising order, on workers that
// are numbered from 0. The first failure or panic ends the other jobs' context,
// and is returned.
func For(ctx context.Context, workers, count int, job func(ctx context.Context, worker, index int) error) error {
	group, ctx := errgroup.WithContext(ctx)
	var next atomic.Int64
	for worker := range min(max(workers, 1), count) {
		group.Go(func() (err error) {
			defer func() {
				if fault := recover(); fault != nil {
					err = fmt.Errorf("a worker crashed: %v", fault)
				}
			}()
			for err == nil {
				index := int(next.Add(1)) - 1
				if index >= count {
					break
				}
				if err = ctx.Err(); err == nil {
					err = job(ctx, worker, index)
				}
			}
			return err
		})
	}
	return group.Wait()
}
