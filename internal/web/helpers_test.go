package web

import (
	"bytes"
	"context"
	"encoding/json"
	"io"
	"net/http"
	"net/http/httptest"
	"slices"
	"sync"
	"testing"
	"time"

	"github.com/coder/websocket"

	"github.com/kingmaker/kingmaker/games"
	"github.com/kingmaker/kingmaker/games/builtin"
	"github.com/kingmaker/kingmaker/internal/web/fault"
	"github.com/kingmaker/kingmaker/internal/web/live"
	"github.com/kingmaker/kingmaker/internal/web/table"
	"github.com/kingmaker/kingmaker/internal/web/wire"
)

// forever bounds a wait that should be short, on however busy a machine.
const forever = 2 * time.Minute

type (
	object = map[string]any
	ticket = live.Ticket
)

var encode = wire.Encode

// A site is a server's address, and the server if it is in this process.
type site struct {
	t   testing.TB
	url string
	*Server
	mu       sync.Mutex
	warnings []string
}

// catalog has no endgame tables, which take seconds to build. Only checkers has its
// models, so that the other games' bots play alike whatever is shipped.
func catalog() games.Catalog {
	stock := builtin.Catalog()
	for _, d := range stock {
		if d.Endgames = nil; d.Rules.Name() != "checkers" {
			d.Models = nil
		}
	}
	return stock
}

// start runs a server with quick bots and hashes, and no limit on rate.
func start(t testing.TB, adjust ...func(*Config, *limits)) *site {
	t.Helper()
	s := &site{t: t}
	config := Config{Catalog: catalog(), Dir: t.TempDir(), Think: 10 * time.Millisecond, Warn: func(err error) {
		s.mu.Lock()
		defer s.mu.Unlock()
		s.warnings = append(s.warnings, err.Error())
	}}
	limits := defaultLimits
	limits.hashRounds, limits.messageRate, limits.timeout = 10, 1e6, forever
	for _, change := range adjust {
		change(&config, &limits)
	}
	var err error
	if s.Server, err = newServer(config, limits); err != nil {
		t.Fatal(err)
	}
	front := httptest.NewServer(s.Server)
	s.url = front.URL
	t.Cleanup(front.Close)
	t.Cleanup(s.Close)
	return s
}

func (s *site) restart() *site {
	s.Close()
	return start(s.t, func(c *Config, l *limits) {
		c.Dir, c.Models, c.Catalog, *l = s.config.Dir, s.config.Models, s.config.Catalog, s.limits
	})
}

func (s *site) warned() []string {
	s.mu.Lock()
	defer s.mu.Unlock()
	return slices.Clone(s.warnings)
}

// request sends a body as JSON, unless it is bytes. Headers come in pairs.
func (s *site) request(method, path string, body any, headers ...string) (*http.Response, []byte) {
	s.t.Helper()
	content, raw := body.([]byte)
	if !raw && body != nil {
		content = encode(body)
	}
	r, err := http.NewRequest(method, s.url+path, bytes.NewReader(content))
	must(s.t, err)
	for pair := range slices.Chunk(headers, 2) {
		if r.Header.Set(pair[0], pair[1]); pair[0] == "Host" {
			r.Host = pair[1]
		}
	}
	response, err := http.DefaultClient.Do(r)
	must(s.t, err)
	defer response.Body.Close()
	content, err = io.ReadAll(response.Body)
	must(s.t, err)
	return response, content
}

// call returns the error's code, or "" and fills the result.
func (s *site) call(method, path string, body, result any, headers ...string) fault.Code {
	s.t.Helper()
	response, content := s.request(method, path, body, headers...)
	if response.StatusCode != http.StatusOK {
		var failure struct{ Error fault.Error }
		must(s.t, json.Unmarshal(content, &failure))
		return failure.Error.Code
	}
	if result != nil {
		must(s.t, json.Unmarshal(content, result))
	}
	return ""
}

func (s *site) create(setup object) (a ticket) {
	s.t.Helper()
	if setup["pace"] == nil {
		setup["pace"] = 0
	}
	equal(s.t, s.call("POST", "/api/tables", setup, &a), "")
	return a
}

func (s *site) join(id string, request object) (a ticket) {
	s.t.Helper()
	equal(s.t, s.call("POST", "/api/rooms/"+id+"/join", request, &a), "")
	return a
}

// pair seats Ada and Bo in a new room.
func (s *site) pair(game string) (ada, bo *guest) {
	s.t.Helper()
	host := s.create(object{"game": game, "name": "Ada", "room": object{"name": "Sunday", "listed": true}})
	ada, bo = s.connect(host), s.connect(s.join(host.Table, object{"name": "Bo"}))
	ada.sync()
	return ada, bo
}

// A guest is a client, which reads only while it waits for something.
type guest struct {
	t testing.TB
	ticket
	conn     *websocket.Conn
	serial   int
	state    message
	declined []message
	lapsed   []string // the kinds
}

type message struct {
	table.State
	Type   string
	You    int
	ID     int
	Kind   string
	Seat   int
	Result json.RawMessage
	Error  fault.Error
}

func (s *site) dial(a ticket) *guest {
	s.t.Helper()
	conn, _, err := websocket.Dial(context.Background(), s.url+"/api/tables/"+a.Table+"/socket", nil)
	must(s.t, err)
	conn.SetReadLimit(-1)
	s.t.Cleanup(func() { _ = conn.CloseNow() })
	return &guest{t: s.t, ticket: a, conn: conn}
}

func (s *site) connect(a ticket) *guest {
	s.t.Helper()
	g := s.dial(a)
	g.do("hello", object{"token": a.Token})
	return g
}

func (g *guest) read() (m message, err error) {
	ctx, cancel := context.WithTimeout(context.Background(), forever)
	defer cancel()
	_, content, err := g.conn.Read(ctx)
	if err == nil {
		err = json.Unmarshal(content, &m)
	}
	switch m.Type {
	case "state":
		g.state = m
	case "declined":
		g.declined = append(g.declined, m)
	case "lapsed":
		g.lapsed = append(g.lapsed, m.Kind)
	}
	return m, err
}

func (g *guest) until(done func() bool) {
	g.t.Helper()
	for !done() {
		_, err := g.read()
		must(g.t, err)
	}
}

// closure reads to the end of the socket, and returns the status that it closed with.
func (g *guest) closure() websocket.StatusCode {
	for {
		if _, err := g.read(); err != nil {
			return websocket.CloseStatus(err)
		}
	}
}

// send adds an id, and the revision last seen unless there is one.
func (g *guest) send(kind string, keys object) error {
	g.serial++
	whole := object{"type": kind, "id": g.serial, "rev": g.state.Rev}
	for key, value := range keys {
		whole[key] = value
	}
	return g.conn.Write(context.Background(), websocket.MessageText, encode(whole))
}

// await returns the next answer.
func (g *guest) await() (m message, err error) {
	for err == nil && m.Type != "reply" && m.Type != "error" {
		m, err = g.read()
	}
	return m, err
}

func (g *guest) ask(kind string, keys object) message {
	g.t.Helper()
	must(g.t, g.send(kind, keys))
	m, err := g.await()
	must(g.t, err)
	equal(g.t, m.ID, g.serial)
	return m
}

// do expects success, and fills any result given.
func (g *guest) do(kind string, keys object, result ...any) {
	g.t.Helper()
	m := g.ask(kind, keys)
	if m.Type != "reply" {
		g.t.Fatalf("%s %v: %v", kind, keys, &m.Error)
	}
	for _, into := range result {
		must(g.t, json.Unmarshal(m.Result, into))
	}
}

func (g *guest) fails(code fault.Code, kind string, keys object) {
	g.t.Helper()
	if m := g.ask(kind, keys); m.Error.Code != code {
		g.t.Fatalf("%s %v gave %q (%s), want %s", kind, keys, m.Error.Code, m.Error.Detail, code)
	}
}

// sync catches up, since a reply follows every state before it.
func (g *guest) sync() *guest {
	g.t.Helper()
	g.do("ping", nil)
	return g
}

func (g *guest) play(moves ...string) {
	g.t.Helper()
	for _, move := range moves {
		g.sync().do("move", object{"move": move})
	}
}

func (g *guest) myTurn() bool {
	return g.state.Outcome == nil && g.state.Seats[g.state.Frame.Mover].Member == g.state.You
}

func (g *guest) moves() (texts []string) {
	for _, m := range g.state.Moves {
		texts = append(texts, m.Text)
	}
	return texts
}

// eventually waits for what the server does after a client has gone.
func eventually(t testing.TB, done func() bool) {
	t.Helper()
	for began := time.Now(); !done(); time.Sleep(2 * time.Millisecond) {
		if time.Since(began) > forever {
			t.Fatal("it never happened")
		}
	}
}

func must(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func equal[T any](t testing.TB, got, want T) {
	t.Helper()
	if g, w := encode(got), encode(want); !bytes.Equal(g, w) {
		t.Fatalf("got %s, want %s", g, w)
	}
}
