package cluster

import (
	"cmp"
	"context"
	"crypto/rand"
	"encoding/json"
	"errors"
	"fmt"
	"net"
	"sync"
	"sync/atomic"
	"time"

	"github.com/nats-io/nats.go"
	"github.com/nats-io/nats.go/jetstream"

	"github.com/kingmaker/kingmaker/games"
	"github.com/kingmaker/kingmaker/internal/remedy"
)

// Options describe a coordinator.
type Options struct {
	// Listen is the address of a server to embed. If it is empty, Access names one.
	Listen string
	// An empty token is generated.
	Access Access
	// Dir is the run's folder, and Run its name on the server, or empty for one made of Dir.
	Dir, Run string
	Game     *games.Definition
	// Threads is how many the coordinator has, and Plays whether they take jobs too.
	Threads int
	Plays   bool
	// Version is shown beside that of a worker that is turned away.
	Version string

	// Invite is told how workers join, once they can. Notef is called from any goroutine.
	Invite func(Invitation)
	Notef  func(format string, args ...any)
}

// An Invitation is what a worker must know, beyond what the coordinator was told.
type Invitation struct {
	Run   string
	Port  int    // of an embedded server
	Token string // if it was generated
}

// A Coordinator is the [selfplay.Actors] of a run that has workers.
type Coordinator struct {
	options  Options
	keys     keys
	server   *embedded // or nil
	link     *link
	store    store
	setup    *setup
	roster   roster
	changed  chan struct{} // wakes whoever waits for a result or a worker
	stop     context.CancelFunc
	routines sync.WaitGroup

	round    atomic.Pointer[round] // nil between generations
	closed   atomic.Int64
	finished atomic.Bool
	// Only Play uses these.
	timing     timing
	uploadTime time.Duration
	cleanup    sync.WaitGroup
}

// NewCoordinator opens no port and no connection before Begin.
func NewCoordinator(o Options) *Coordinator {
	if o.Run == "" {
		o.Run = defaultRun(o.Dir)
	}
	return &Coordinator{options: o, roster: roster{notef: o.Notef, members: map[string]*member{}}, changed: make(chan struct{}, 1), uploadTime: requestTimeout}
}

// Begin connects, makes the run's streams, and calls for workers.
func (c *Coordinator) Begin(ctx context.Context) (err error) {
	defer func() {
		if err != nil {
			c.disconnect()
		}
	}()
	o := &c.options
	invitation := Invitation{Run: o.Run}
	c.keys = keys{keyOf(o.Access.Token)}
	if o.Access.Token == "" {
		if invitation.Token, c.keys, err = generateToken(o.Dir); err != nil {
			return err
		}
		o.Access.Token = invitation.Token
	}
	if invitation.Port, err = c.connect(); err != nil {
		return err
	}
	if c.setup, err = newSetup(ctx, o.Game, o.Threads); err != nil {
		return err
	}
	if err := c.claim(ctx); err != nil {
		return err
	}
	o.Invite(invitation)
	return c.open(ctx)
}

func (c *Coordinator) connect() (port int, err error) {
	o := c.options
	if o.Listen == "" {
		c.link, err = o.Access.connect(o.Run, o.Notef)
		return 0, err
	}
	if c.server, err = embed(o.Listen, o.Dir, o.Access, c.keys); err != nil {
		return 0, err
	}
	c.link, err = Access{Servers: "embedded", Token: o.Access.Token}.connect(o.Run, o.Notef, nats.InProcessServer(c.server))
	return c.server.Addr().(*net.TCPAddr).Port, err
}

// claim takes the run's name on the server, unless a living coordinator has it.
func (c *Coordinator) claim(ctx context.Context) error {
	run := runName(c.options.Run)
	if _, err := c.link.Request(run.subject("claim"), nil, 2*heartbeat); err == nil {
		return remedy.NameRun.For(fmt.Errorf("a run named %s is already on this server", run))
	}
	c.store = store{link: c.link, run: run, session: rand.Text()}
	// A cluster that is electing a leader needs a while; other failures are final.
	ctx, cancel := context.WithTimeout(ctx, time.Minute)
	defer cancel()
	err := retry(ctx, func(ctx context.Context) error {
		err := c.store.create(ctx)
		if errors.Is(err, nats.ErrNoResponders) || errors.Is(err, jetstream.ErrJetStreamNotEnabled) || errors.Is(err, jetstream.ErrJetStreamNotEnabledForAccount) {
			if c.link.ConnectedClusterName() == "" {
				cancel()
			}
			return errors.New("JetStream is not enabled: enable it on the NATS server, and allow it for the account")
		}
		if denied := c.link.LastError(); err != nil && errors.Is(denied, nats.ErrPermissionViolation) {
			cancel()
			return denied
		}
		if lacksRoom(err) && c.link.ConnectedClusterName() == "" {
			cancel()
		}
		return err
	})
	if err != nil {
		return fmt.Errorf("cannot make the run's streams: %w", err)
	}
	return nil
}

// open starts to answer workers, among them the coordinator's own.
func (c *Coordinator) open(ctx context.Context) error {
	var own *worker
	if o := c.options; o.Plays {
		own = newWorker(WorkerOptions{Access: o.Access, Run: o.Run, Name: "coordinator", Threads: o.Threads, Notef: func(string, ...any) {}}, c.link)
		own.setups[c.setup.plays.Game], c.roster.own = c.setup, own.id
	}
	run := c.store.run
	for subject, handle := range map[string]nats.MsgHandler{
		callSubject:           func(*nats.Msg) { c.announce() },
		run.subject("claim"):  func(msg *nats.Msg) { answer(msg, response{}) },
		run.subject("hello"):  func(msg *nats.Msg) { answer(msg, c.admit(msg)); c.wake() },
		run.subject("result"): func(msg *nats.Msg) { go c.receive(msg) },
	} {
		if _, err := c.link.Subscribe(subject, handle); err != nil {
			return err
		}
	}
	ctx, c.stop = context.WithCancel(ctx)
	c.routines.Go(func() {
		for c.announce(); sleep(ctx, heartbeat); c.announce() {
			c.roster.sweep(time.Now())
		}
	})
	if own != nil {
		c.routines.Go(func() {
			if err := own.serve(ctx); err != nil && ctx.Err() == nil {
				c.options.Notef("the coordinator has stopped playing: %v", err)
			}
		})
	}
	return nil
}

// answer need not arrive: a worker that hears none asks again.
func answer(msg *nats.Msg, resp response) { _ = msg.Respond(marshal(resp)) }

func (c *Coordinator) announce() {
	b := beacon{Protocol: protocol, Session: c.store.session, Game: c.setup.plays.Game, Closed: int(c.closed.Load()), Finished: c.finished.Load()}
	_ = c.link.Publish(c.store.run.subject("beacon"), marshal(b)) // the next is a heartbeat away
}

func (c *Coordinator) wake() {
	select {
	case c.changed <- struct{}{}:
	default:
	}
}

func (c *Coordinator) admit(msg *nats.Msg) response {
	var h hello
	err := json.Unmarshal(msg.Data, &h) // which fills in what it can of another protocol's
	refusal := cmp.Or(fmt.Sprintf("%.300s", h.Unable), h.Plays.differs(c.setup.plays))
	if h.Protocol != protocol {
		refusal = fmt.Sprintf("it speaks protocol %d, and the coordinator %d", h.Protocol, protocol)
	}
	switch {
	case h.Protocol == protocol && !c.keys.signed(msg):
		refusal = errBadToken.Error() + ": give it the one in the coordinator's join command"
	case refusal != "":
		refusal += fmt.Sprintf("; it is version %.100s, so give it the coordinator's, %s", h.Version, c.options.Version)
	case err != nil:
		refusal = "its hello cannot be read"
	default:
		if h.Stuck != "" && h.Worker != c.roster.own {
			c.roster.noteCheck(h.Worker, fmt.Sprintf("%.300s: check its link, and its permissions on the server", h.Stuck))
		}
		refusal = c.roster.hear(h, time.Now())
		return response{Accepted: refusal == "", Refusal: refusal}
	}
	if !h.Leaving {
		c.options.Notef("%s is turned away: %s", nameFrom(h.Name, "a worker"), refusal)
	}
	return response{Refusal: refusal}
}

// End removes the run from the server. The workers of a finished run exit, and
// those of any other wait for it.
func (c *Coordinator) End(finished bool) {
	c.cleanup.Wait()
	if finished {
		c.roster.mu.Lock()
		c.roster.notef = func(string, ...any) {} // that they leave is no news
		c.roster.mu.Unlock()
		c.finished.Store(true)
		c.announce()
		// An embedded server must last until they have heard.
		for limit, waiting := time.After(2*heartbeat), true; waiting && c.roster.threads() > 0; {
			select {
			case <-c.changed:
			case <-limit:
				waiting = false
			}
		}
	}
	c.stop()
	c.routines.Wait()
	if c.server == nil {
		ctx, cancel := context.WithTimeout(context.Background(), requestTimeout)
		defer cancel()
		if err := c.store.remove(ctx); err != nil {
			c.options.Notef("warning: the streams %s and %s may be left on the server: %v", c.store.run.queue(), c.store.chunkStream(), err)
		}
	}
	c.disconnect()
}

func (c *Coordinator) disconnect() {
	if c.link != nil {
		c.link.Close()
	}
	if c.server != nil {
		c.server.stop()
	}
}
