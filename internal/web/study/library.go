// Package study is the analysis board: files of games that are read, edited, searched and
// saved back. It answers plain requests, and is handed its storage, so it needs no network
// and no disk. docs/web-api.md describes the requests.
//
// A study keeps its file's text as it came, and beside it the text of each game that has
// been changed. Text is the only truth: an edit is written out and read again before it is
// shown. Long searches go in slices, one for each request, so they stop when nobody asks.
package study

import (
	"context"
	"slices"
	"sync"

	"github.com/kingmaker/kingmaker/games"
	"github.com/kingmaker/kingmaker/internal/web/fault"
	"github.com/kingmaker/kingmaker/internal/web/roster"
)

// A Config sets a library up. All but Nodes is needed.
type Config struct {
	Catalog games.Catalog
	Roster  *roster.Roster
	Storage Storage
	// Warn hears why the storage has failed.
	Warn func(error)
	// Nodes, if positive, limits a search that judges a move, as well as the roster's time.
	Nodes int64
}

// A Library holds studies. It is safe for concurrent use.
type Library struct {
	Config

	// mu guards the studies. No search runs under it.
	mu   sync.Mutex
	open []*study // the least recently used first

	// These are touched only within [roster.Roster.Background], which runs one at a time.
	searches recent[*search]
	reviews  recent[*reviewing]
}

// The most studies, and bytes of their files, that stay in memory.
const maxOpen, maxOpenBytes = 64, 4 * MaxFile

// New returns a library of the studies in the storage.
func New(config Config) *Library { return &Library{Config: config} }

// A Request asks something of a study. Its Type says which of the other fields count.
type Request struct {
	Type string `json:"type"`
	// Number is a game of the file, from 1. Rev is the revision of it that Node refers to.
	Number int    `json:"number"`
	Rev    uint32 `json:"rev"`
	Node   int    `json:"node"`

	Moves []string `json:"moves"`
	Note  *Note    `json:"note"`
	Tags  []Tag    `json:"tags"`
	Setup
	Filter

	Bot   string `json:"bot"`
	Lines int    `json:"lines"`
}

// Do answers a request. Its errors are [fault.Error]s, or the context's.
func (l *Library) Do(ctx context.Context, id string, r Request) (any, error) {
	switch r.Type {
	case "analyze":
		return l.analyze(ctx, id, r)
	case "review":
		return l.review(ctx, id, r)
	case "practise":
		return l.practise(ctx, id, r)
	case "delete":
		return struct{}{}, l.delete(id)
	}
	return with(l, id, func(s *study) (any, error) {
		switch r.Type {
		case "list":
			return s.list(r.Filter), nil
		case "save":
			return s.save(r.Number)
		case "view":
			return s.view(r.Number, r.Node)
		case "frame":
			return s.frame(r)
		case "position":
			return s.preview(r.Setup)
		case "start":
			return s.start(r)
		case "undo":
			return s.restore(r.Number, &s.undos, &s.redos)
		case "redo":
			return s.restore(r.Number, &s.redos, &s.undos)
		}
		if change, known := edits[r.Type]; known {
			return s.edit(r, change)
		}
		return nil, fault.BadRequest.Because("there is no request of type %.40q", r.Type)
	})
}

// with lends a study to some work, which must be quick.
func with[T any](l *Library, id string, work func(*study) (T, error)) (none T, err error) {
	l.mu.Lock()
	defer l.mu.Unlock()
	s := l.take(id)
	if s == nil {
		if s, err = l.load(id); err != nil {
			return none, err
		}
	}
	l.keepOpen(s)
	return work(s)
}

// Forget drops from memory the study that a key belongs to, after another library that shares
// the storage has written that key.
func (l *Library) Forget(key string) {
	l.mu.Lock()
	defer l.mu.Unlock()
	l.take(key[:min(len(key), idLength)])
}

// take removes a study from memory, and returns nil if it was not there.
func (l *Library) take(id string) *study {
	i := slices.IndexFunc(l.open, func(s *study) bool { return s.id == id })
	if i < 0 {
		return nil
	}
	s := l.open[i]
	l.open = slices.Delete(l.open, i, i+1)
	return s
}

func (l *Library) keepOpen(s *study) {
	l.open = append(l.open, s)
	bytes := 0
	for _, other := range l.open {
		bytes += len(other.file.Text)
	}
	for len(l.open) > maxOpen || len(l.open) > 1 && bytes > maxOpenBytes {
		bytes -= len(l.open[0].file.Text)
		l.open = slices.Delete(l.open, 0, 1)
	}
}

// recent keeps what has been under way lately, by a key.
type recent[T any] []keyed[T]

type keyed[T any] struct {
	key   string
	value T
}

// maxRecent bounds the memory of hash tables.
const maxRecent = 6

func (r *recent[T]) take(key string) (value T, found bool) {
	i := slices.IndexFunc(*r, func(k keyed[T]) bool { return k.key == key })
	if i < 0 {
		return value, false
	}
	value = (*r)[i].value
	*r = slices.Delete(*r, i, i+1)
	return value, true
}

func (r *recent[T]) put(key string, value T) {
	*r = append(*r, keyed[T]{key, value})
	*r = slices.Delete(*r, 0, max(0, len(*r)-maxRecent))
}
