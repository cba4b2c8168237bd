// Package web serves the page, and the tables at which its games are played.
// docs/web-api.md describes its routes, and package wire its messages.
package web

import (
	"cmp"
	"context"
	"errors"
	"net/http"
	"runtime"
	"sync"
	"sync/atomic"
	"time"

	"github.com/kingmaker/kingmaker/games"
	"github.com/kingmaker/kingmaker/internal/web/live"
	"github.com/kingmaker/kingmaker/internal/web/roster"
	"github.com/kingmaker/kingmaker/internal/web/store"
	"github.com/kingmaker/kingmaker/internal/web/study"
)

// A Config sets a server up. Catalog and Dir are needed.
type Config struct {
	Catalog games.Catalog
	// Dir is the folder in which games are kept.
	Dir string
	// Models is a folder of the user's own runs, to offer as bots.
	Models string
	// Address begins invitations, as in "http://192.168.1.20:8080". Without it they
	// use the name by which a member came.
	Address string
	// Hosts are the names that the server answers to, besides localhost and its address.
	Hosts []string
	// HostAdvice tells a visitor who comes by another name how it can be added.
	HostAdvice string
	// Workers is how many bots may think at once, and Think for how long each.
	Workers int
	Think   time.Duration
	// Seed decides the bots' random choices.
	Seed uint64
	// Warn, unless nil, hears of faults that are the server's own, from any goroutine.
	Warn func(error)
}

// DefaultThink is the Think of a Config that has none.
const DefaultThink = time.Second

// DefaultWorkers leaves a core for answering, and the memory of hash tables small.
func DefaultWorkers() int { return max(1, min(runtime.GOMAXPROCS(0)-1, 4)) }

// limits are what the manual states. Only tests change them.
type limits struct {
	stored, inMemory          int // tables
	sockets, socketsPerMember int
	studyBytes                int64 // of all studies together
	uploadBytes               int64 // of all files that are on their way in

	messageRate, messageBurst int // a second, for a socket
	postRate, postBurst       int // a second, for an address
	hashRounds                int // of PBKDF2

	idle    time.Duration // until a table with nobody at it leaves memory
	expiry  time.Duration // until an unchanged one leaves the disk
	standIn time.Duration // until another member acts for the host
	// A client has this long to say hello, to take a message and to answer a ping.
	timeout time.Duration
}

var defaultLimits = limits{
	stored: 10_000, inMemory: 2000, sockets: 4000, socketsPerMember: 8, studyBytes: 1 << 30, uploadBytes: 4 * study.MaxFile,
	messageRate: 50, messageBurst: 200, postRate: 20, postBurst: 2000, hashRounds: 210_000,
	idle: 10 * time.Minute, expiry: 90 * 24 * time.Hour, standIn: time.Minute, timeout: 15 * time.Second,
}

// The limits on size, in bytes.
const (
	maxMessage  = 4 << 10
	maxBody     = 256 << 10
	maxPassword = 200
)

// A Server is an [http.Handler].
type Server struct {
	config Config
	limits limits
	mux    http.ServeMux
	store  *store.Store
	roster *roster.Roster
	hub    *live.Hub
	guard  guard

	studies    *study.Library
	studyStore *store.Store
	// parsing has a place for each file that may be parsed at once, and uploaded counts the
	// bytes of those that are arriving or wait for one.
	parsing  chan struct{}
	uploaded atomic.Int64

	mu      sync.Mutex      // orders the start of a request and Close
	ctx     context.Context // ends at Close
	stop    context.CancelFunc
	running sync.WaitGroup // the requests, and the sweeper
	sockets atomic.Int64
}

// A DirError says why the folder of games cannot be used.
type DirError struct{ error }

// New takes the folder of games, and returns a server that must be closed.
func New(config Config) (*Server, error) { return newServer(config, defaultLimits) }

func newServer(config Config, limits limits) (s *Server, err error) {
	if len(config.Catalog) == 0 || config.Dir == "" {
		return nil, errors.New("a server needs games, and a folder to keep them in")
	}
	if config.Warn == nil {
		config.Warn = func(error) {}
	}
	s = &Server{config: config, limits: limits, guard: newGuard(limits), parsing: make(chan struct{}, 2)}
	s.roster, err = roster.New(config.Catalog, config.Models,
		cmp.Or(config.Workers, DefaultWorkers()), cmp.Or(config.Think, DefaultThink), config.Warn)
	if err != nil {
		return nil, err
	}
	for pattern, handler := range s.routes() {
		s.mux.Handle(pattern, handler)
	}
	s.mux.HandleFunc("/", noRoute)
	if s.store, err = store.Open(config.Dir, config.Warn); err != nil {
		return nil, &DirError{err}
	}
	if err := s.openStudies(); err != nil {
		s.store.Close()
		return nil, &DirError{err}
	}
	s.ctx, s.stop = context.WithCancel(context.Background())
	s.hub = live.New(s.ctx, live.Config{
		Catalog: config.Catalog, Roster: s.roster, Storage: s.store, Seed: config.Seed, Warn: config.Warn,
		MaxStored: limits.stored, MaxInMemory: limits.inMemory, SessionsPerMember: limits.socketsPerMember, StandIn: limits.standIn,
	})
	s.relistRooms()
	s.running.Go(s.sweepUntilClosed)
	return s, nil
}

// Close drops every socket, waits for the requests under way, and frees the folder.
func (s *Server) Close() {
	s.mu.Lock()
	again := s.ctx.Err() != nil
	s.stop()
	s.mu.Unlock()
	if !again {
		s.running.Wait()
		s.hub.Wait()
		s.store.Close()
		s.studyStore.Close()
	}
}

// enter counts a request in running, unless the server has been closed.
func (s *Server) enter() bool {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.ctx.Err() == nil {
		s.running.Add(1)
	}
	return s.ctx.Err() == nil
}

func (s *Server) sweepUntilClosed() {
	ticker := time.NewTicker(time.Minute)
	defer ticker.Stop()
	for {
		select {
		case now := <-ticker.C:
			s.sweep(now)
			s.guard.sweep(now)
		case <-s.ctx.Done():
			return
		}
	}
}

// sweep takes idle tables out of memory, and forgotten ones off the disk.
func (s *Server) sweep(now time.Time) {
	s.hub.Evict(now.Add(-s.limits.idle))
	for _, id := range s.store.Before(now.Add(-s.limits.expiry)) {
		s.hub.Expire(id)
	}
}
