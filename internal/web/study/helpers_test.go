package study_test

import (
	"errors"
	"io/fs"
	"maps"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/kingmaker/kingmaker/games"
	"github.com/kingmaker/kingmaker/internal/dev/fixture"
	"github.com/kingmaker/kingmaker/internal/dev/gametest"
	"github.com/kingmaker/kingmaker/internal/dev/reversi"
	"github.com/kingmaker/kingmaker/internal/web/board"
	"github.com/kingmaker/kingmaker/internal/web/fault"
	"github.com/kingmaker/kingmaker/internal/web/roster"
	"github.com/kingmaker/kingmaker/internal/web/study"
)

// memory is a storage that can be made to fail.
type memory struct {
	documents map[string][]byte
	broken    bool
}

func (m *memory) Get(key string) ([]byte, error) {
	if m.documents[key] == nil {
		return nil, fs.ErrNotExist
	}
	return m.documents[key], nil
}

func (m *memory) Put(key string, document []byte) error {
	if m.broken {
		return errors.New("the disk is full")
	}
	m.documents[key] = document
	maps.DeleteFunc(m.documents, func(_ string, document []byte) bool { return len(document) == 0 })
	return nil
}

func (m *memory) Has(key string) bool { return m.documents[key] != nil }

func (m *memory) Keys(prefix string) ([]string, error) {
	return slices.DeleteFunc(slices.Collect(maps.Keys(m.documents)), func(key string) bool { return !strings.HasPrefix(key, prefix) }), nil
}

// nodes limit every search, so that none depends on time.
const nodes = 3000

// A desk is a library with one study open, at one node of one game.
type desk struct {
	t *testing.T
	*study.Library
	storage  *memory
	warnings []error
	id       string
	view     study.View
}

// newDesk has hand-written bots, which play alike whatever is shipped, and a game with no bot at all.
func newDesk(t *testing.T) *desk {
	catalog := append(fixture.Catalog(), &games.Definition{Rules: reversi.Game{}})
	for _, def := range catalog {
		def.Models = nil
	}
	d := &desk{t: t, storage: &memory{documents: map[string][]byte{}}}
	warn := func(err error) { d.warnings = append(d.warnings, err) }
	bots := gametest.Must(roster.New(catalog, "", 1, time.Hour, warn))
	d.Library = study.New(study.Config{Catalog: catalog, Roster: bots, Storage: d.storage, Warn: warn, Nodes: nodes})
	return d
}

func open(t *testing.T, name, text string) *desk {
	t.Helper()
	d := newDesk(t)
	created, err := d.Create(study.Upload{Name: name, Content: strings.NewReader(text)})
	if err != nil {
		t.Fatal(err)
	}
	d.id = created.Study
	d.do(study.Request{Type: "view", Number: 1})
	return d
}

// restart forgets all but the storage.
func (d *desk) restart() { d.Library = study.New(d.Config) }

// try sends a request about the open game and node, unless it names a game of its own.
func (d *desk) try(r study.Request) (any, error) {
	if r.Number == 0 && r.Type != "save" {
		r.Number, r.Rev, r.Node = d.view.Number, d.view.Rev, d.view.Node
	}
	return d.Do(d.t.Context(), d.id, r)
}

func ask[T any](d *desk, r study.Request) T {
	d.t.Helper()
	answer, err := d.try(r)
	if err != nil {
		d.t.Fatalf("%s: %v", r.Type, err)
	}
	return answer.(T)
}

func (d *desk) do(r study.Request) {
	d.t.Helper()
	d.view = ask[study.View](d, r)
}

func (d *desk) play(moves string) {
	d.t.Helper()
	d.do(study.Request{Type: "play", Moves: strings.Fields(moves)})
}

// goTo follows moves that are there already, from the start.
func (d *desk) goTo(moves string) {
	d.t.Helper()
	rev := d.view.Rev
	d.view.Node = 0
	d.play(moves)
	equal(d.t, d.view.Rev, rev)
}

func (d *desk) save() string { return ask[board.File](d, study.Request{Type: "save"}).Text }

// moves is the open game's text after its tags, on one line.
func (d *desk) moves() string {
	_, text, _ := strings.Cut(ask[board.File](d, study.Request{Type: "save", Number: d.view.Number}).Text, "]\n\n")
	return strings.Join(strings.Fields(text), " ")
}

func codeOf(_ any, err error) fault.Code {
	if err == nil {
		return ""
	}
	return fault.Of(err).Code
}

func equal[T comparable](t *testing.T, got, want T) {
	t.Helper()
	if got != want {
		t.Errorf("got  %v\nwant %v", got, want)
	}
}
