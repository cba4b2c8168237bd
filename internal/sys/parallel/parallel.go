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
	return (*Cores)(nil).For(ctx, workers, count, job)
}

// For is the function [For] on the cores that are not reserved, or on all if c is nil. A worker
// waits for its core before it takes a job, so that no job waits while another core is free.
func (c *Cores) For(ctx context.Context, workers, count int, job func(ctx context.Context, worker, index int) error) error {
	group, ctx := errgroup.WithContext(ctx)
	untaken, allTaken := context.WithCancel(ctx)
	defer allTaken()
	var next atomic.Int64
	for worker := range min(max(workers, 1), count) {
		group.Go(func() (err error) {
			defer func() {
				if fault := recover(); fault != nil {
					err = fmt.Errorf("a worker crashed: %v", fault)
				}
			}()
			for err == nil {
				c.await(untaken, worker)
				index := int(next.Add(1)) - 1
				if index >= count {
					allTaken()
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
