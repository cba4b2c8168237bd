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

// A shift is a worker's time with one session of one coordinator.
type shift struct {
	worker *worker
	store  store
	kit    *kit
	// Only the worker's loop uses these.
	began, heard time.Time
	told         bool

	ctx      context.Context
	cancel   context.CancelCauseFunc
	routines sync.WaitGroup
	// lead is how long before the end of a job its thread asks for the next.
	lead time.Duration

	mu     sync.Mutex
	closed int
	inHand map[*job]context.CancelFunc
	stuck  string // as in a hello

	// fetching is held while the model is, so that all threads share one download.
	fetching        sync.Mutex
	prepared        prepared
	failedDownloads int // rounds in a row
}

// A refusal is a coordinator's reason for turning a worker away.
type refusal struct{ error }

func (w *worker) beginShift(ctx context.Context, run runName, b beacon) *shift {
	s := &shift{worker: w, store: store{link: w.link, run: run, session: b.Session}, began: time.Now(), inHand: map[*job]context.CancelFunc{}}
	s.ctx, s.cancel = context.WithCancelCause(ctx)
	s.routines.Go(func() { s.attend(b.Game) })
	return s
}

func (s *shift) end() {
	s.cancel(nil)
	s.routines.Wait()
}

func (s *shift) refused() error {
	if r, ok := errors.AsType[refusal](context.Cause(s.ctx)); ok {
		return r
	}
	return nil
}

// attend asks for admission, sets the threads to work, and then shows that it is alive.
func (s *shift) attend(game string) {
	w, subject := s.worker, s.store.run.subject("hello")
	h := hello{Protocol: protocol, Version: w.Version, Name: w.Name, Worker: w.id, Threads: w.Threads}
	var err error
	if s.kit, err = w.kit(s.ctx, game); err != nil {
		h.Unable = fmt.Sprintf("it cannot play %s (%v)", game, err)
	} else {
		h.Plays = s.kit.plays
	}
	greet := func(ctx context.Context) error {
		_, err := s.ask(ctx, subject, h)
		return err
	}
	if s.ctx.Err() != nil || retry(s.ctx, greet) != nil {
		return
	}
	if h.Unable != "" { // whatever a coordinator may say
		s.cancel(refusal{errors.New(h.Unable)})
		return
	}
	defer func() {
		h.Leaving = true
		_ = w.link.PublishMsg(w.key.sign(subject, h)) // or else its silence tells
	}()
	s.routines.Go(s.startThreads)
	for sleep(s.ctx, pulse) {
		s.mu.Lock()
		h.Stuck = s.stuck
		s.mu.Unlock()
		ctx, cancel := context.WithTimeout(s.ctx, pulse)
		_ = greet(ctx) // the beacons say whether the coordinator is there
		cancel()
	}
}

// startThreads finds the run's streams, and sets the threads to work.
func (s *shift) startThreads() {
	w := s.worker
	var queue jetstream.Consumer
	err := retry(s.ctx, func(ctx context.Context) (err error) {
		if s.store.objects, err = w.link.js.ObjectStore(ctx, s.store.run.bucket()); err == nil {
			queue, err = w.link.js.Consumer(ctx, s.store.run.queue(), s.store.session)
		}
		if denial := s.readDenial(); err != nil && denial != nil {
			s.setStuck("the model or the jobs", denial)
		}
		return err
	})
	if err != nil {
		return
	}
	s.lead = s.roundTrip()
	w.Notef("playing %s for %s, on %s", s.kit.plays.Game, s.store.run, plural(w.Threads, "thread"))
	for range w.Threads {
		s.routines.Go(func() { s.pull(queue) })
	}
}

// roundTrip is the best of a few, since a busy moment is no property of the network.
func (s *shift) roundTrip() time.Duration {
	best := longestJob
	for i := 0; i < 3 && s.ctx.Err() == nil; i++ {
		ctx, cancel := context.WithTimeout(s.ctx, longestJob)
		if began := time.Now(); s.worker.link.FlushWithContext(ctx) == nil {
			best = min(best, time.Since(began))
		}
		cancel()
	}
	return best
}

// ask sends the coordinator a signed message. A refusal ends the shift.
func (s *shift) ask(ctx context.Context, subject string, message any) (v verdict, err error) {
	reply, err := s.worker.link.RequestMsgWithContext(ctx, s.worker.key.sign(subject, message))
	if err == nil {
		err = json.Unmarshal(reply.Data, &v)
	}
	if v.Refusal != "" {
		err = refusal{errors.New(v.Refusal)}
		s.cancel(err)
	}
	return v, err
}

// pull feeds one thread. It asks for a job one round trip before the last one ends,
// and no sooner: a job that waits here is one that an idle thread elsewhere cannot have.
func (s *shift) pull(queue jetstream.Consumer) {
	// A thread whose results do not get through must stop at its share of the jobs
	// that are out. It would else gather them all, and no other would have any.
	held := make(chan struct{}, depth)
	for s.ctx.Err() == nil {
		held <- struct{}{} // the end of the shift ends every job, and so this wait
		// The server answers the moment that it has a job. The request expires only
		// so that one which a restart or an election has lost is made again.
		ctx, cancel := context.WithTimeout(s.ctx, 3*pulse)
		began := time.Now()
		msg, err := queue.Next(jetstream.FetchContext(ctx))
		if cancel(); err != nil {
			<-held
			if denial := s.readDenial(); denial != nil {
				s.setStuck("the model or the jobs", denial)
			}
			sleep(s.ctx, pulse/4-time.Since(began))
			continue
		}
		ready := make(chan struct{})
		s.routines.Go(func() {
			s.handle(msg, queue.CachedInfo().Config.AckWait, sync.OnceFunc(func() { close(ready) }))
			<-held
		})
		<-ready
	}
}

// during returns a context that ends when the job's round does.
func (s *shift) during(j *job) (ctx context.Context, release func()) {
	ctx, cancel := context.WithCancel(s.ctx)
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.inHand[j] = cancel; j.Round <= s.closed {
		cancel()
	}
	return ctx, func() {
		cancel()
		s.mu.Lock()
		defer s.mu.Unlock()
		delete(s.inHand, j)
	}
}

// closeRounds stops work on games that others have finished.
func (s *shift) closeRounds(closed int) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.closed = max(s.closed, closed)
	for j, cancel := range s.inHand {
		if j.Round <= s.closed {
			cancel()
		}
	}
}
