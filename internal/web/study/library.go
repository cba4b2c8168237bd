// Package study is the analysis board: files of games that are read, edited, searched and
// saved back. It answers plain requests, and is handed its storage, so it needs no network
// and no disk. Package wire describes the requests.
//
// A study keeps its file's text as it came, and beside it the text of each game that has
// been changed. Text is the only truth: an edit is written out and read again before it is
// shown. Long searches go in slices, one for each request, so they stop when nobody asks.
// All studies share one of the server's workers, and give it up to a game once a review or a problem has finished its
// present search.
//
// The bot sets a problem's goal if the file has no result, if that is a played game's, or if it can prove it wrong.
// Only a solution that came with the file counts as one, and not moves that were tried on the board. Reaching its end
// finishes the problem, whether or not the bot can confirm it.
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

	// mu guards open, and the users and size of each. Nothing slow is done under it.
	mu   sync.Mutex
	open []*slot // the least recently used first

	// These are touched only within [roster.Roster.Background], which runs one at a time.
	searches recent[*engine]
	reviews  recent[*reviewing]
}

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
			return s.restore(r, true)
		case "redo":
			return s.restore(r, false)
		case "remove-game":
			return s.removeGame(r)
		}
		if change, known := edits[r.Type]; known {
			return s.edit(r, change)
		}
		return nil, fault.BadRequest.Because("there is no request of type %.40q", r.Type)
	})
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
