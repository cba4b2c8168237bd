package worker

import (
	"encoding/json"
	"errors"
	"fmt"
	"sync"
	"testing"

	"github.com/kingmaker/kingmaker/games/builtin"
	"github.com/kingmaker/kingmaker/internal/web/board"
	"github.com/kingmaker/kingmaker/internal/web/fault"
	"github.com/kingmaker/kingmaker/internal/web/live"
	"github.com/kingmaker/kingmaker/internal/web/table"
)

// A tab is a worker in a browser whose tabs share their documents, but hear nothing of
// each other's writes until one is refused. So it is with a tab that the browser has frozen.
type tab struct {
	*Worker
	t      *testing.T
	shared *sync.Map
	known  sync.Map
	sent   chan sent
}

type sent struct {
	channel int
	message []byte
}

func newTab(t *testing.T, shared *sync.Map) *tab {
	b := &tab{t: t, shared: shared, sent: make(chan sent, 1000)}
	var err error
	if b.Worker, err = New(builtin.Catalog(), b); err != nil {
		t.Fatal(err)
	}
	return b
}

func (b *tab) Send(channel int, message []byte) { b.sent <- sent{channel, message} }
func (b *tab) Warn(err error)                   { b.t.Error(err) }

func (b *tab) Fetch(string) ([]byte, error) {
	return []byte(`{"game": "chess", "think": 1000000}`), nil
}

func (b *tab) Keys(prefix string) ([]string, error) {
	if _, found := b.shared.Load(prefix); found {
		return []string{prefix}, nil
	}
	return nil, nil
}

func (b *tab) Get(key string) ([]byte, error) {
	text, _ := b.shared.Load(key)
	b.known.Store(key, text)
	return []byte(text.(string)), nil
}

func (b *tab) Put(key string, document []byte) error {
	stored, _ := b.shared.Load(key)
	if known, _ := b.known.Load(key); known != stored {
		b.Changed(key)
		return ErrChanged
	}
	b.shared.Store(key, string(document))
	b.known.Store(key, string(document))
	return nil
}

type message struct {
	table.State
	Type  string
	Token string
	Error fault.Error
}

// await returns the next message of a channel that is of some type.
func (b *tab) await(channel int, kind string) (m message) {
	for s := range b.sent {
		if m = (message{}); s.channel == channel && json.Unmarshal(s.message, &m) == nil && m.Type == kind {
			break
		}
	}
	return m
}

func (b *tab) create(setup string) message {
	b.Receive(Message{1, "request", "tables", []byte(setup)})
	return b.await(1, "")
}

func (b *tab) say(format string, args ...any) {
	b.Receive(Message{2, "send", "", fmt.Appendf(nil, format, args...)})
}

func (b *tab) connect(a live.Ticket) {
	b.Receive(Message{2, "connect", "tables/" + a.Table, nil})
	b.say(`{"type": "hello", "token": %q}`, a.Token)
	b.await(2, "reply")
}

func TestATabNeverOverwritesAnothersMove(t *testing.T) {
	var shared sync.Map
	first, second := newTab(t, &shared), newTab(t, &shared)
	made := first.create(`{"seats": ["me", "me"]}`)
	for _, b := range []*tab{first, second} {
		b.connect(live.Ticket{Table: made.Table, Token: made.Token})
	}
	first.say(`{"type": "move", "rev": 0, "move": "e4"}`)
	first.await(2, "reply")
	second.say(`{"type": "move", "rev": 0, "move": "d4"}`)
	var refused fault.Code
	var shown []board.Played
	for refused == "" || shown == nil { // in either order
		var m message
		if err := json.Unmarshal((<-second.sent).message, &m); err != nil || m.Type == "reply" || m.Trouble != nil {
			t.Fatalf("the second tab hears %+v, %v", m, err)
		}
		if m.Type == "error" {
			refused = m.Error.Code
		} else {
			shown = m.Moves
		}
	}
	if refused != fault.Stale || len(shown) != 1 || shown[0].Text != "e4" {
		t.Errorf("the second move gives %s, and the game is %v", refused, shown)
	}
	second.say(`{"type": "move", "rev": 1, "move": "e5"}`)
	if moves := second.await(2, "state").Moves; len(moves) != 2 {
		t.Errorf("the game goes on as %v", moves)
	}
}

// A disconnected tab has lost its connection to the browser's database.
type disconnected struct{ *tab }

var errDisconnected = errors.New("the connection is lost")

func (disconnected) Keys(string) ([]string, error) { return nil, errDisconnected }
func (disconnected) Get(string) ([]byte, error)    { return nil, errDisconnected }
func (disconnected) Warn(error)                    {}

// The page forgets a game that is not found, and with it the only token.
func TestAGameThatCannotBeReadIsNotSaidToBeGone(t *testing.T) {
	var shared sync.Map
	made, b := newTab(t, &shared).create(`{}`), newTab(t, &shared)
	var err error
	if b.Worker, err = New(builtin.Catalog(), disconnected{b}); err != nil {
		t.Fatal(err)
	}
	b.Receive(Message{2, "connect", "tables/" + made.Table, nil})
	b.say(`{"type": "hello", "token": %q}`, made.Token)
	if got := b.await(2, "error").Error.Code; got != fault.StorageFailed {
		t.Errorf("hello gives %s", got)
	}
}

func TestOnlyThePublishedGameIsOfferedAndNoRoom(t *testing.T) {
	for setup, want := range map[string]fault.Code{
		`{"game": "checkers"}`:                   fault.UnknownGame,
		`{"name": "Ada", "room": {"name": "A"}}`: fault.NotAllowed,
		`{"seats": ["me", "policy"]}`:            fault.UnknownBot, // whose model is not published
		`[`:                                      fault.BadRequest,
	} {
		if got := newTab(t, new(sync.Map)).create(setup).Error.Code; got != want {
			t.Errorf("%s gives %q, want %s", setup, got, want)
		}
	}
}
