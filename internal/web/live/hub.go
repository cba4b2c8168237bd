// Package live runs tables: it keeps them in memory, stores each change, has their bots
// move and their clocks run, and tells those who watch. It is handed its storage and its
// connections, so that the server and a published page run the same code.
package live

import (
	"context"
	"sync"
	"sync/atomic"
	"time"

	"github.com/kingmaker/kingmaker/games"
	"github.com/kingmaker/kingmaker/internal/web/roster"
)

// A Storage keeps each table as one line of JSON, by its id.
type Storage interface {
	// Get fails with [io/fs.ErrNotExist] if there is no such table.
	Get(id string) ([]byte, error)
	// Put deletes the table if the document is empty. A [fault.Error] reaches the client.
	Put(id string, document []byte) error
	Has(id string) bool
	Len() int
	// Path says where a table is, for a warning.
	Path(id string) string
}

// A Config sets a hub up. All of it is needed.
type Config struct {
	Catalog games.Catalog
	Roster  *roster.Roster
	Storage Storage
	// Seed decides the bots' random choices.
	Seed uint64
	// Warn hears why the storage has failed, from any goroutine.
	Warn func(error)

	// MaxStored and MaxInMemory are the most tables that there may be in each place.
	MaxStored, MaxInMemory int
	SessionsPerMember      int
	// StandIn is how long it takes until another member acts for an absent host, and until
	// the clock runs of one who has not come back after a restart.
	StandIn time.Duration
}

// A Hub holds the tables. It is safe for concurrent use.
type Hub struct {
	Config

	ctx  context.Context
	jobs sync.WaitGroup
	made atomic.Uint64 // tables

	// mu guards tables and the users of each. Nothing slow is done under it.
	mu     sync.Mutex
	tables map[string]*liveTable
}

// New returns a hub whose bots stop when the context ends.
func New(ctx context.Context, config Config) *Hub {
	return &Hub{Config: config, ctx: ctx, tables: map[string]*liveTable{}}
}

// Wait returns when the bots have stopped. Every session must have been closed.
func (h *Hub) Wait() { h.jobs.Wait() }
