package cluster

import (
	"cmp"
	"context"
	"crypto/rand"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"os"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"time"

	"github.com/nats-io/nats.go"

	"github.com/kingmaker/kingmaker/games"
	"github.com/kingmaker/kingmaker/selfplay"
)

// WorkerOptions describe a worker.
type WorkerOptions struct {
	Access  Access
	Catalog games.Catalog
	// Run is the one run to work for, until it finishes. If it is empty the worker
	// serves all on the server, for good.
	Run string
	// Name is empty for that of the machine.
	Name    string
	Threads int
	// Wait is for a server that cannot be reached at first. One that is lost later is
	// always waited for.
	Wait    bool
	Version string
	// Notef is called from any goroutine.
	Notef func(format string, args ...any)
}

// Work plays jobs until its run finishes, ctx ends or it is turned away, and returns
// how many games it played.
func Work(ctx context.Context, o WorkerOptions) (int64, error) {
	if o.Name == "" {
		host, _ := os.Hostname() // the fallback will do
		host, _, _ = strings.Cut(host, ".")
		o.Name = nameFrom(host, "worker")
	}
	l, err := o.Access.connect(o.Name, o.Notef)
	if o.Wait && errors.Is(err, errUnreachable) {
		o.Notef("%v; waiting", err)
		for errors.Is(err, errUnreachable) && sleep(ctx, pulse) {
			l, err = o.Access.connect(o.Name, o.Notef)
		}
	}
	if err != nil {
		return 0, err
	}
	defer l.Close()
	w := newWorker(o, l)
	err = w.serve(ctx)
	_ = l.FlushTimeout(pulse) // its goodbye, without which it is missed a little later
	return w.played.Load(), err
}

type worker struct {
	WorkerOptions
	link *link
	id   string
	key  key
	// slots has room for a job on each thread, whichever runs they are of.
	slots           chan struct{}
	play            func(context.Context, selfplay.Job) (transcript, error)
	played, uploads atomic.Int64

	kitsMu sync.Mutex
	kits   map[string]*kit // by game
}

func newWorker(o WorkerOptions, l *link) *worker {
	return &worker{
		WorkerOptions: o, link: l, id: rand.Text(), key: keyOf(o.Access.Token),
		slots: make(chan struct{}, o.Threads), play: transcribe, kits: map[string]*kit{},
	}
}

// kit finds a game only among those built into the program.
func (w *worker) kit(ctx context.Context, name string) (*kit, error) {
	w.kitsMu.Lock()
	defer w.kitsMu.Unlock()
	if w.kits[name] == nil {
		game, err := w.Catalog.Find(name)
		if err != nil {
			return nil, err
		}
		if w.kits[name], err = newKit(ctx, game, w.Threads); err != nil {
			return nil, err
		}
	}
	return w.kits[name], nil
}

// serve keeps a shift going for each run whose beacons it hears.
func (w *worker) serve(ctx context.Context) error {
	beacons := make(chan *nats.Msg, 1024)
	subscription, err := w.link.ChanSubscribe(runName(cmp.Or(w.Run, "*")).subject("beacon"), beacons)
	if err != nil {
		return err
	}
	defer func() { _ = subscription.Unsubscribe() }() // fails only once the link is closed
	_ = w.link.Publish(callSubject, nil)              // which saves waiting for a pulse

	shifts := map[runName]*shift{}
	defer func() {
		for _, s := range shifts {
			s.end()
		}
	}()
	ticker := time.NewTicker(pulse)
	defer ticker.Stop()
	idle, status := false, progress{time.Now(), 0}
	for {
		select {
		case <-ctx.Done():
			return ctx.Err()
		case <-w.link.lost.Done():
			return context.Cause(w.link.lost)
		case msg := <-beacons:
			if w.hear(ctx, shifts, msg) && w.Run != "" {
				return nil
			}
		case now := <-ticker.C:
			if err := w.review(shifts, now); err != nil {
				return err
			}
			if len(shifts) == 0 && !idle {
				w.Notef("waiting for %s", cmp.Or(w.Run, "a run"))
			}
			idle = len(shifts) == 0
			status.report(w, now)
		}
	}
}

// hear acts on a beacon, and reports whether its run has finished.
func (w *worker) hear(ctx context.Context, shifts map[runName]*shift, msg *nats.Msg) (finished bool) {
	var b beacon
	_ = json.Unmarshal(msg.Data, &b) // what is left of another protocol's is enough to be turned away by
	run := runName(strings.Split(msg.Subject, ".")[1])
	if b.Protocol == 0 || CheckName(string(run)) != nil {
		return false
	}
	s := shifts[run]
	if s != nil && (b.Finished || b.Session != s.store.session) {
		s.end()
		if delete(shifts, run); b.Finished {
			w.Notef("%s has finished", run)
		}
		s = nil
	}
	if b.Finished {
		return true
	}
	if s == nil {
		s = w.beginShift(ctx, run, b)
		shifts[run] = s
	}
	s.heard = time.Now()
	s.closeRounds(b.Closed)
	return false
}

// review ends the shifts of coordinators that have gone. It fails once every run has
// turned the worker away, and any other has had time to be heard.
func (w *worker) review(shifts map[runName]*shift, now time.Time) error {
	refusals := map[*shift]error{}
	for run, s := range shifts {
		if err := s.refused(); now.Sub(s.heard) > coordinatorSilence {
			s.end()
			delete(shifts, run)
		} else if err != nil && (w.Run != "" || now.Sub(s.began) > 2*pulse) {
			refusals[s] = fmt.Errorf("%s turned this worker away: %w", run, err)
		}
	}
	if len(refusals) == len(shifts) {
		return errors.Join(slices.Collect(maps.Values(refusals))...)
	}
	for s, err := range refusals {
		if !s.told {
			s.told = true
			w.Notef("%v", err)
		}
	}
	return nil
}

// progress is what a worker had played when it last said so.
type progress struct {
	at    time.Time
	games int64
}

func (p *progress) report(w *worker, now time.Time) {
	const every = 30 * time.Second
	if games := w.played.Load(); now.Sub(p.at) >= every {
		if games > p.games {
			w.Notef("%d games, lately %.1f a second", games, float64(games-p.games)/now.Sub(p.at).Seconds())
		}
		*p = progress{now, games}
	}
}
