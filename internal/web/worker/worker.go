// Package worker stands in for the server of a published page. It runs the same tables,
// bots and studies, compiled to WebAssembly, and takes the page's requests as messages.
//
// # Comparing a page with play best
//
// Given the same model, position, earlier moves and seed, search and classic play the same move in the page as in
// play best, after the same number of nodes. That holds for a spec with nodes or depth, with no time or pace, and on
// one thread. It does not hold for policy and mcts, which add floats that processors round differently. The expert
// level is search:nodes=10000,tables=0, and the master is search:nodes=2000000,hash=4 unless --think stops it first.
// In a game each move has its own seed, which decides the order in which moves are first tried.
//
// Ask the page in the browser's console, and play in a shell. Both seeds are 1 unless you give another.
//
//	await kingmaker.best({ bot: "search:nodes=50000", position: "W:W18,22,25,29:B3,7,10,11" })
//	play best --bot search:nodes=50000 --position W:W18,22,25,29:B3,7,10,11 --json
//
// This test plays a whole game in a published page in Chromium, and checks each of the bot's moves:
//
//	go test -tags integration ./internal/web/page -run Publish
package worker

import (
	"bytes"
	"context"
	"errors"
	"math/rand/v2"
	"net/url"
	"strings"
	"sync"
	"time"

	"github.com/kingmaker/kingmaker/games"
	"github.com/kingmaker/kingmaker/internal/web/fault"
	"github.com/kingmaker/kingmaker/internal/web/live"
	"github.com/kingmaker/kingmaker/internal/web/roster"
	"github.com/kingmaker/kingmaker/internal/web/study"
	"github.com/kingmaker/kingmaker/internal/web/wire"
)

var errOutsideAPage = errors.New("this program runs only in a page that play publish has written")

// A Host is the browser. Any of its methods but Send may wait.
type Host interface {
	// Send hands a message to the page. With none it closes the channel.
	Send(channel int, message []byte)
	// Fetch returns a published file.
	Fetch(name string) ([]byte, error)
	Warn(error)
	Storage
}

// A Message comes from the page. A channel is one request, or one connection to a table.
type Message struct {
	Channel int
	// Verb is "request" or "connect", with a Path as under /api of the server, and after
	// that "send" or "close".
	Verb, Path string
	Body       []byte
}

// A Worker is safe for concurrent use.
type Worker struct {
	host    Host
	def     *games.Definition
	hub     *live.Hub
	studies *study.Library

	mu       sync.Mutex
	channels map[int]*channel
}

// New reads the published settings and models.
func New(catalog games.Catalog, host Host) (*Worker, error) {
	d, settings, err := load(catalog, host)
	if err != nil {
		return nil, err
	}
	catalog = games.Catalog{d}
	bots, err := roster.New(catalog, "", 1, settings.Think, host.Warn)
	if err != nil {
		return nil, err
	}
	return &Worker{
		host: host, def: d, channels: map[int]*channel{},
		hub: live.New(context.Background(), live.Config{
			Catalog: catalog, Roster: bots, Storage: section{host, tablePrefix}, Seed: rand.Uint64(), Warn: host.Warn,
			MaxStored: 10_000, MaxInMemory: 200, SessionsPerMember: 8, StandIn: time.Minute,
		}),
		studies: study.New(study.Config{Catalog: catalog, Roster: bots, Storage: section{host, studyPrefix}, Warn: host.Warn}),
	}, nil
}

// Receive takes a message from the page. It never waits, since the browser cannot while it is calling.
func (w *Worker) Receive(m Message) {
	w.mu.Lock()
	defer w.mu.Unlock()
	c := w.channels[m.Channel]
	switch {
	case m.Verb == "request":
		w.open(m.Channel, func(ctx context.Context, c *channel) { c.Reply(w.answer(ctx, m)) })
	case m.Verb == "connect":
		w.open(m.Channel, func(ctx context.Context, c *channel) { c.converse(ctx, w.hub, strings.TrimPrefix(m.Path, "tables/")) })
	case c == nil: // it has ended
	case m.Verb == "send":
		c.receive(m.Body)
	default:
		c.Dismiss()
	}
}

// open serves a channel in the background, and then closes it.
func (w *Worker) open(id int, serve func(context.Context, *channel)) {
	ctx, stop := context.WithCancel(context.Background())
	c := &channel{host: w.host, id: id, inbox: make(chan []byte, maxWaiting), stop: stop}
	w.channels[id] = c
	go func() {
		defer stop()
		serve(ctx, c)
		w.mu.Lock()
		defer w.mu.Unlock()
		delete(w.channels, id)
		w.host.Send(id, nil)
	}()
}

func (w *Worker) answer(ctx context.Context, m Message) []byte {
	result, err := w.route(ctx, m)
	if err != nil {
		result = wire.Failure{Error: fault.Of(err)}
	}
	return wire.Encode(result)
}

func (w *Worker) route(ctx context.Context, m Message) (any, error) {
	path, queryText, _ := strings.Cut(m.Path, "?")
	switch id, ofStudy := strings.CutPrefix(path, "studies/"); {
	case path == "server":
		return w.hub.Describe()
	case path == "tables":
		return decoded(m.Body, w.create)
	case path == "studies":
		query, err := url.ParseQuery(queryText)
		if err != nil {
			return nil, err
		}
		return w.studies.Create(study.UploadOf(query, bytes.NewReader(m.Body)))
	case ofStudy:
		return decoded(m.Body, func(r study.Request) (any, error) { return w.studies.Do(ctx, id, r) })
	case path == "best":
		return decoded(m.Body, func(q question) (any, error) { return q.answer(ctx, w.def) })
	}
	return nil, fault.NotFound.Because("there is no such route")
}

func decoded[T any](body []byte, handle func(T) (any, error)) (any, error) {
	var request T
	if err := wire.Decode(body, &request); err != nil {
		return nil, err
	}
	return handle(request)
}

func (w *Worker) create(request live.Request) (any, error) {
	if request.Room != nil {
		return nil, fault.NotAllowed.Because("a published page has no rooms")
	}
	return w.hub.Create(request, nil)
}
