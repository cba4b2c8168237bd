package cluster

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"sync"
	"time"

	"github.com/nats-io/nats.go/jetstream"
)

// A membership is a worker's time with one session of one coordinator.
type membership struct {
	worker *worker
	store  store
	setup  *setup
	// Only the worker's loop uses these.
	began, heard time.Time
	told         bool

	ctx      context.Context
	cancel   context.CancelCauseFunc
	routines sync.WaitGroup
	// prefetch is how long before the end of a job its thread asks for the next.
	prefetch time.Duration

	mu     sync.Mutex
	closed int
	active map[*job]context.CancelFunc
	stuck  string // as in a hello

	// fetching is held while the model is, so that all threads share one download.
	fetching        sync.Mutex
	prepared        prepared
	failedDownloads int // rounds in a row
}

// A refusal is a coordinator's reason for turning a worker away.
type refusal struct{ error }

func (w *worker) join(ctx context.Context, run runName, b beacon) *membership {
	m := &membership{worker: w, store: store{link: w.link, run: run, session: b.Session}, began: time.Now(), active: map[*job]context.CancelFunc{}}
	m.ctx, m.cancel = context.WithCancelCause(ctx)
	m.routines.Go(func() { m.takePart(b.Game) })
	return m
}

func (m *membership) end() {
	m.cancel(nil)
	m.routines.Wait()
}

func (m *membership) refused() error {
	if r, ok := errors.AsType[refusal](context.Cause(m.ctx)); ok {
		return r
	}
	return nil
}

// takePart asks for admission, sets the threads to work, and then shows that it is alive.
func (m *membership) takePart(game string) {
	w, subject := m.worker, m.store.run.subject("hello")
	h := hello{Protocol: protocol, Version: w.Version, Name: w.Name, Worker: w.id, Threads: w.Threads}
	var err error
	if m.setup, err = w.setup(m.ctx, game); err != nil {
		h.Unable = fmt.Sprintf("it cannot play %s (%v)", game, err)
	} else {
		h.Plays = m.setup.plays
	}
	sayHello := func(ctx context.Context) error {
		_, err := m.ask(ctx, subject, h)
		return err
	}
	if m.ctx.Err() != nil || retry(m.ctx, sayHello) != nil {
		return
	}
	if h.Unable != "" { // whatever a coordinator may say
		m.cancel(refusal{errors.New(h.Unable)})
		return
	}
	defer func() {
		h.Leaving = true
		_ = w.link.PublishMsg(w.key.sign(subject, h)) // or else its silence tells
	}()
	m.routines.Go(m.startThreads)
	for sleep(m.ctx, heartbeat) {
		m.mu.Lock()
		h.Stuck = m.stuck
		m.mu.Unlock()
		ctx, cancel := context.WithTimeout(m.ctx, heartbeat)
		_ = sayHello(ctx) // the beacons say whether the coordinator is there
		cancel()
	}
}

// startThreads finds the run's streams, and sets the threads to work.
func (m *membership) startThreads() {
	w := m.worker
	var queue jetstream.Consumer
	err := retry(m.ctx, func(ctx context.Context) (err error) {
		if m.store.objects, err = w.link.js.ObjectStore(ctx, m.store.run.bucket()); err == nil {
			queue, err = w.link.js.Consumer(ctx, m.store.run.queue(), m.store.session)
		}
		if denial := m.readDenial(); err != nil && denial != nil {
			m.setStuck("the model or the jobs", denial)
		}
		return err
	})
	if err != nil {
		return
	}
	m.prefetch = m.roundTrip()
	w.Notef("playing %s for %s, on %s", m.setup.plays.Game, m.store.run, plural(w.Threads, "thread"))
	for range w.Threads {
		m.routines.Go(func() { m.pull(queue) })
	}
}

// roundTrip is the best of a few, since a busy moment is no property of the network.
func (m *membership) roundTrip() time.Duration {
	best := longestJob
	for i := 0; i < 3 && m.ctx.Err() == nil; i++ {
		ctx, cancel := context.WithTimeout(m.ctx, longestJob)
		if began := time.Now(); m.worker.link.FlushWithContext(ctx) == nil {
			best = min(best, time.Since(began))
		}
		cancel()
	}
	return best
}

// ask sends the coordinator a signed message. A refusal ends the membership.
func (m *membership) ask(ctx context.Context, subject string, message any) (resp response, err error) {
	reply, err := m.worker.link.RequestMsgWithContext(ctx, m.worker.key.sign(subject, message))
	if err == nil {
		err = json.Unmarshal(reply.Data, &resp)
	}
	if resp.Refusal != "" {
		err = refusal{errors.New(resp.Refusal)}
		m.cancel(err)
	}
	return resp, err
}

// pull feeds one thread. It asks for a job one round trip before the last one ends,
// and no sooner: a job that waits here is one that an idle thread elsewhere cannot have.
func (m *membership) pull(queue jetstream.Consumer) {
	// A thread whose results do not get through must stop at its share of the jobs
	// that are out. It would else gather them all, and no other would have any.
	held := make(chan struct{}, jobsPerThread)
	for m.ctx.Err() == nil {
		held <- struct{}{} // the end of the membership ends every job, and so this wait
		// The server answers the moment that it has a job. The request expires only
		// so that one which a restart or an election has lost is made again.
		ctx, cancel := context.WithTimeout(m.ctx, 3*heartbeat)
		began := time.Now()
		msg, err := queue.Next(jetstream.FetchContext(ctx))
		cancel()
		if err != nil {
			<-held
			if denial := m.readDenial(); denial != nil {
				m.setStuck("the model or the jobs", denial)
			}
			sleep(m.ctx, heartbeat/4-time.Since(began))
			continue
		}
		ready := make(chan struct{})
		m.routines.Go(func() {
			m.handle(msg, queue.CachedInfo().Config.AckWait, sync.OnceFunc(func() { close(ready) }))
			<-held
		})
		<-ready
	}
}

// during returns a context that ends when the job's round does.
func (m *membership) during(j *job) (ctx context.Context, release func()) {
	ctx, cancel := context.WithCancel(m.ctx)
	m.mu.Lock()
	defer m.mu.Unlock()
	m.active[j] = cancel
	if j.Round <= m.closed {
		cancel()
	}
	return ctx, func() {
		cancel()
		m.mu.Lock()
		defer m.mu.Unlock()
		delete(m.active, j)
	}
}

// closeRounds stops work on games that others have finished.
func (m *membership) closeRounds(closed int) {
	m.mu.Lock()
	defer m.mu.Unlock()
	m.closed = max(m.closed, closed)
	for j, cancel := range m.active {
		if j.Round <= m.closed {
			cancel()
		}
	}
}
