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
		for errors.Is(err, errUnreachable) && sleep(ctx, heartbeat) {
			l, err = o.Access.connect(o.Name, o.Notef)
		}
	}
	if err != nil {
		return 0, err
	}
	defer l.Close()
	w := newWorker(o, l)
	err = w.serve(ctx)
	_ = l.FlushTimeout(heartbeat) // its goodbye, without which it is missed a little later
	return w.played.Load(), err
}

type worker struct {
	WorkerOptions
	link   *link
	id     string
	key    key
	floats string
	// slots has room for a job on each thread, whichever runs they are of.
	slots           chan struct{}
	play            func(context.Context, selfplay.Job) (transcript, error)
	played, uploads atomic.Int64

	setupsMu sync.Mutex
	setups   map[string]*setup // by game
}

func newWorker(o WorkerOptions, l *link) *worker {
	return &worker{
		WorkerOptions: o, link: l, id: rand.Text(), key: keyOf(o.Access.Token), floats: floats(),
		slots: make(chan struct{}, o.Threads), play: transcribe, setups: map[string]*setup{},
	}
}

// setup finds a game only among those built into the program.
func (w *worker) setup(ctx context.Context, name string) (*setup, error) {
	w.setupsMu.Lock()
	defer w.setupsMu.Unlock()
	if w.setups[name] == nil {
		game, err := w.Catalog.Find(name)
		if err != nil {
			return nil, err
		}
		if w.setups[name], err = newSetup(ctx, game, w.Threads); err != nil {
			return nil, err
		}
	}
	return w.setups[name], nil
}

// serve keeps a membership going for each run whose beacons it hears.
func (w *worker) serve(ctx context.Context) error {
	beacons := make(chan *nats.Msg, 1024)
	subscription, err := w.link.ChanSubscribe(runName(cmp.Or(w.Run, "*")).subject("beacon"), beacons)
	if err != nil {
		return err
	}
	defer func() { _ = subscription.Unsubscribe() }() // fails only once the link is closed
	others := otherRuns{heard: map[string]time.Time{}}
	if w.Run != "" {
		// Without this a mistyped name is harder to find, and that is all.
		if all, err := w.link.Subscribe(runName("*").subject("beacon"), others.add); err == nil {
			defer func() { _ = all.Unsubscribe() }()
		}
	}
	_ = w.link.Publish(callSubject, nil) // which saves waiting for a heartbeat

	memberships := map[runName]*membership{}
	defer func() {
		for _, m := range memberships {
			m.end()
		}
	}()
	ticker := time.NewTicker(heartbeat)
	defer ticker.Stop()
	said, status := "", progress{time.Now(), 0}
	for {
		select {
		case <-ctx.Done():
			return ctx.Err()
		case <-w.link.lost.Done():
			return context.Cause(w.link.lost)
		case msg := <-beacons:
			if w.hear(ctx, memberships, msg) && w.Run != "" {
				return nil
			}
		case now := <-ticker.C:
			if err := w.review(memberships, now); err != nil {
				return err
			}
			waiting := ""
			if len(memberships) == 0 {
				waiting = others.waitingFor(w.Run, now)
			}
			if waiting != said && waiting != "" {
				w.Notef("%s", waiting)
			}
			said = waiting
			status.report(w, now)
		}
	}
}

// hear acts on a beacon, and reports whether its run has finished.
func (w *worker) hear(ctx context.Context, memberships map[runName]*membership, msg *nats.Msg) (finished bool) {
	var b beacon
	_ = json.Unmarshal(msg.Data, &b) // what is left of another protocol's is enough to be turned away by
	run := runName(strings.Split(msg.Subject, ".")[1])
	if b.Protocol == 0 || CheckName(string(run)) != nil {
		return false
	}
	m := memberships[run]
	if m != nil && (b.Finished || b.Session != m.store.session) {
		m.end()
		delete(memberships, run)
		if b.Finished {
			w.Notef("%s has finished", run)
		}
		m = nil
	}
	if b.Finished {
		return true
	}
	if m == nil {
		m = w.join(ctx, run, b)
		memberships[run] = m
	}
	m.heard = time.Now()
	m.closeRounds(b.Closed)
	return false
}

// review ends the memberships of coordinators that have gone. It fails once every run has
// turned the worker away, and any other has had time to be heard.
func (w *worker) review(memberships map[runName]*membership, now time.Time) error {
	refusals := map[*membership]error{}
	for run, m := range memberships {
		if err := m.refused(); now.Sub(m.heard) > coordinatorSilence {
			m.end()
			delete(memberships, run)
		} else if err != nil && (w.Run != "" || now.Sub(m.began) > 2*heartbeat) {
			refusals[m] = fmt.Errorf("%s turned this worker away: %w", run, err)
		}
	}
	if len(refusals) == len(memberships) {
		return errors.Join(slices.Collect(maps.Values(refusals))...)
	}
	for m, err := range refusals {
		if !m.told {
			m.told = true
			w.Notef("%v", err)
		}
	}
	return nil
}

// otherRuns are those whose beacons a worker hears while it is meant for one alone.
type otherRuns struct {
	mu    sync.Mutex
	heard map[string]time.Time
}

func (o *otherRuns) add(beacon *nats.Msg) {
	o.mu.Lock()
	defer o.mu.Unlock()
	const most = 20 // that are worth naming
	if run := strings.Split(beacon.Subject, ".")[1]; CheckName(run) == nil && (len(o.heard) < most || !o.heard[run].IsZero()) {
		o.heard[run] = time.Now()
	}
}

// waitingFor is what an idle worker says. It names the other runs, in case its own is mistyped.
func (o *otherRuns) waitingFor(run string, now time.Time) string {
	o.mu.Lock()
	defer o.mu.Unlock()
	maps.DeleteFunc(o.heard, func(name string, at time.Time) bool { return name == run || now.Sub(at) > coordinatorSilence })
	if len(o.heard) == 0 {
		return "waiting for " + cmp.Or(run, "a run")
	}
	return fmt.Sprintf("waiting for %s, which is not on this server; if that name is mistyped, the runs here are: %s", run, strings.Join(slices.Sorted(maps.Keys(o.heard)), ", "))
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
