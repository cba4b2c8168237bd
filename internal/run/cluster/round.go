package cluster

import (
	"context"
	"errors"
	"maps"
	"sync"
	"sync/atomic"
	"time"

	"github.com/nats-io/nats.go/jetstream"
	"golang.org/x/sync/errgroup"

	"github.com/kingmaker/kingmaker/datasets"
	"github.com/kingmaker/kingmaker/internal/formats/openings"
	"github.com/kingmaker/kingmaker/internal/neural/graded"
	"github.com/kingmaker/kingmaker/internal/run/distill"
	"github.com/kingmaker/kingmaker/selfplay"
)

// stallTime is how long a round goes without a result before it looks into why.
const stallTime = 2 * time.Second

// A round is the playing of one generation.
type round struct {
	ctx     context.Context // ends with it
	job     job             // but for its span
	local   selfplay.Job
	grader  *distill.Grader
	grades  graded.Positions  // only collect adds to them
	inputs  map[string][]byte // the objects that its jobs name
	fetched atomic.Int64      // bytes of transcripts
	idle    time.Duration     // only collect counts it

	mu        sync.Mutex
	ledger    ledger
	accepted  map[int64]part // by first game, until all before it are in
	done      int64          // games accepted
	tally     selfplay.Tally
	nextAudit time.Time
	failure   error
}

// A part is what one job has made.
type part struct {
	*datasets.Shard
	grades graded.Positions
}

// message is the job for some of the round's games, as it is queued.
func (r *round) message(games span) []byte {
	j := r.job
	j.span = games
	return marshal(j)
}

// Play has the workers play a generation, and waits for as long as that takes.
func (c *Coordinator) Play(ctx context.Context, work selfplay.Work, save func(*datasets.Shard) error) (_ graded.Positions, _ selfplay.Tally, err error) {
	ctx, cancel := context.WithCancelCause(ctx)
	defer cancel(nil)
	defer context.AfterFunc(c.link.lost, func() { cancel(context.Cause(c.link.lost)) })()
	saves, ctx := errgroup.WithContext(ctx)
	r := &round{
		ctx: ctx, job: job{Round: int(c.closed.Load()) + 1, Terms: work.Terms, Floats: floats()},
		ledger:   ledger{all: span{work.First, work.Games}, timing: c.timing},
		accepted: map[int64]part{}, tally: selfplay.Tally{Games: map[string]int64{}},
	}
	if err := r.prepare(work); err != nil {
		return nil, selfplay.Tally{}, err
	}
	c.cleanup.Wait()
	c.round.Store(r)
	err = c.collect(r, func(shard *datasets.Shard) { saves.Go(func() error { return save(shard) }) })
	c.round.Store(nil)
	c.closed.Add(1)
	c.announce()
	c.cleanup.Go(func() { // while the networks learn
		ctx, cancel := context.WithTimeout(context.Background(), requestTimeout)
		defer cancel()
		_ = c.store.empty(ctx) // or else the next round's does it
	})
	if saveErr := saves.Wait(); saveErr != nil {
		err = saveErr
	}
	r.mu.Lock()
	defer r.mu.Unlock()
	c.timing = r.ledger.timing
	return r.grades, selfplay.Tally{Games: maps.Clone(r.tally.Games), CPU: r.tally.CPU, Idle: r.idle}, err
}

// prepare readies the work for the coordinator's checks, and its inputs for the workers.
func (r *round) prepare(work selfplay.Work) (err error) {
	if r.local, err = work.Job(); err != nil {
		return err
	}
	if r.grader, err = work.Grader(); err != nil {
		return err
	}
	r.inputs = map[string][]byte{}
	add := func(prefix string, content []byte) (checksum string) {
		if len(content) > 0 {
			checksum = digest(content)
			r.inputs[prefix+checksum] = content
		}
		return checksum
	}
	var policy []byte
	model, err := work.Value.MarshalBinary()
	if err == nil && work.Lessons.Every > 0 {
		policy, err = work.Policy.MarshalBinary()
	}
	r.job.Model, r.job.Policy, r.job.Openings = add(modelPrefix, model), add(modelPrefix, policy), add(openingsPrefix, openings.Pack(work.Openings))
	return err
}

// collect keeps the queue stocked, and joins the results into shards in the order of their games.
func (c *Coordinator) collect(r *round, save func(*datasets.Shard)) error {
	for name := range r.inputs {
		_ = c.upload(r, name) // without it no results come, and repair finds out why
	}
	var open *datasets.Shard
	next, heard, said, before := r.local.First, time.Now(), "", int64(0)
	for {
		threads, turn := c.roster.threads(), time.Now()
		r.mu.Lock()
		jobs, wait := r.ledger.schedule(time.Now(), threads)
		var ready []*datasets.Shard
		for made := r.accepted[next]; made.Shard != nil; made = r.accepted[next] {
			delete(r.accepted, next)
			ready, next, r.grades = append(ready, made.Shard), next+made.Played, append(r.grades, made.grades...)
		}
		done, failure, accepted := r.ledger.done(), r.failure, r.done
		r.mu.Unlock()
		if failure != nil {
			return failure
		}
		for _, games := range jobs {
			// One that is not stored is found missing by repair, or falls overdue.
			_, _ = c.link.js.PublishAsync(c.store.jobSubject(r.job.Round, games), r.message(games))
		}
		for i, shard := range ready {
			if open == nil {
				open = shard
			} else {
				open.Append(shard)
			}
			if open.Len() >= datasets.ShardRows || done && i == len(ready)-1 {
				save(open)
				open = nil
			}
		}
		switch {
		case done:
			return nil
		case accepted > before:
			heard, said, before = time.Now(), "", accepted
		case time.Since(heard) > stallTime:
			if trouble := c.diagnose(r, threads); trouble != said && r.ctx.Err() == nil {
				said = trouble
				if trouble != "" {
					c.options.Notef("%s", trouble)
				}
			}
			heard, wait = time.Now(), 0
		}
		select {
		case <-c.changed:
		case <-time.After(wait):
		case <-r.ctx.Done():
			return context.Cause(r.ctx)
		}
		if threads == 0 {
			r.idle += time.Since(turn)
		}
	}
}

// upload stores one of the round's inputs, with a deadline that grows to suit a slow link.
func (c *Coordinator) upload(r *round, name string) error {
	ctx, cancel := context.WithTimeout(r.ctx, c.uploadTime)
	defer cancel()
	err := c.store.put(ctx, name, r.inputs[name])
	if ctx.Err() != nil {
		c.uploadTime = min(2*c.uploadTime, longestTimeout)
	}
	return err
}

// diagnose repairs what it can of a round that has gone quiet, and describes the rest.
func (c *Coordinator) diagnose(r *round, threads int) string {
	if err := c.repair(r); err != nil {
		return "waiting for JetStream: " + err.Error()
	}
	if threads == 0 {
		return "waiting for a worker to join"
	}
	return ""
}

// repair puts back what the server has lost, as a lone one does when it restarts.
func (c *Coordinator) repair(r *round) error {
	ctx, cancel := context.WithTimeout(r.ctx, requestTimeout)
	defer cancel()
	if err := c.store.ensure(ctx); err != nil {
		return err
	}
	for name := range r.inputs {
		_, err := c.store.objects.GetInfo(ctx, name)
		if errors.Is(err, jetstream.ErrObjectNotFound) {
			err = c.upload(r, name)
		}
		if err != nil {
			return err
		}
	}
	// Info writes to its handle, so it gets one of its own.
	queue, err := c.link.js.Stream(ctx, c.store.run.queue())
	if err != nil {
		return err
	}
	info, err := queue.Info(ctx, jetstream.WithSubjectFilter(">"))
	if err != nil {
		return err
	}
	r.mu.Lock()
	defer r.mu.Unlock()
	for _, o := range r.ledger.owed {
		o.lost = o.lost || info.State.Subjects[c.store.jobSubject(r.job.Round, o.span)] == 0
		// Only a few jobs are copied at a time. If a stuck worker has those copies, the
		// jobs before them stay, and so they would never come to the head and fall due.
		if o.copies > 0 && o.began.IsZero() {
			o.began = time.Now()
		}
	}
	return nil
}
