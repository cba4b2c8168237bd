package cluster

import (
	"bytes"
	"context"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/nats-io/nats-server/v2/server"

	"github.com/kingmaker/kingmaker/datasets"
	"github.com/kingmaker/kingmaker/internal/console"
	"github.com/kingmaker/kingmaker/internal/dev/fixture"
	"github.com/kingmaker/kingmaker/internal/dev/gametest"
	"github.com/kingmaker/kingmaker/nn"
	"github.com/kingmaker/kingmaker/selfplay"
)

const token = "a test's token"

func someWork(t testing.TB, game string, games int64) selfplay.Work {
	d := fixture.Game(t, game)
	value, err := d.Model(nn.ValueKind, "")
	if err != nil {
		value = gametest.Must(trialNetwork(d))
	}
	return selfplay.Work{
		Terms: selfplay.Terms{Seed: 7, Nodes: 20, OpeningPlies: 13, LongOpeningPlies: 50, Adjudicate: 0.9, WinScore: 0.87},
		Game:  d, Value: value, Tables: gametest.Must(d.Tables(t.Context(), 2)), First: 1000, Games: games, Workers: 1, Source: "a test",
	}
}

func parquet(t testing.TB, shard *datasets.Shard) []byte {
	path := filepath.Join(t.TempDir(), "shard.parquet")
	if err := shard.Save(path); err != nil {
		t.Fatal(err)
	}
	return gametest.Must(os.ReadFile(path))
}

// playAsOneMachine fails unless the coordinator's games are those of a local job.
func playAsOneMachine(t *testing.T, c *Coordinator, work selfplay.Work) selfplay.Tally {
	t.Helper()
	ctx, cancel := context.WithTimeout(t.Context(), 3*time.Minute)
	defer cancel()
	var mu sync.Mutex
	shards := map[int64]*datasets.Shard{}
	grades, tally, err := c.Play(ctx, work, func(s *datasets.Shard) error {
		mu.Lock()
		defer mu.Unlock()
		if shards[s.First] != nil || s.Len() > datasets.ShardRows+100*maxJobGames || s.Len() < datasets.ShardRows && s.First+s.Played != work.First+work.Games {
			return fmt.Errorf("a shard of %d rows from game %d on is repeated, or of the wrong size", s.Len(), s.First)
		}
		shards[s.First] = s
		return nil
	})
	if err != nil {
		t.Error(err)
		return tally
	}
	got := datasets.NewShard(work.Game.Rules, datasets.All, work.Source, work.First)
	for _, first := range slices.Sorted(maps.Keys(shards)) {
		got.Append(shards[first])
	}
	if !bytes.Equal(parquet(t, got), parquet(t, fixture.Shard(t, gametest.Must(work.Job())))) {
		t.Error("the games are not those of one machine")
	}
	if own := gametest.Must(gametest.Must(work.Grader()).Grade(ctx, work.First, work.Games, 1, nil)); !bytes.Equal(grades, own) {
		t.Error("the grades are not those of one machine")
	}
	var counted int64
	for _, games := range tally.Games {
		counted += games
	}
	if counted != work.Games {
		t.Errorf("the tally is %v, for %d games", tally.Games, work.Games)
	}
	return tally
}

// notes gathers what is said.
type notes struct {
	mu    sync.Mutex
	lines []string
}

func (n *notes) notef(format string, args ...any) {
	n.mu.Lock()
	defer n.mu.Unlock()
	n.lines = append(n.lines, fmt.Sprintf(format, args...))
}

func (n *notes) has(text string) bool {
	n.mu.Lock()
	defer n.mu.Unlock()
	return slices.ContainsFunc(n.lines, func(line string) bool { return strings.Contains(line, text) })
}

func eventually(t testing.TB, what string, holds func() bool) {
	t.Helper()
	for deadline := time.Now().Add(2 * time.Minute); !holds(); time.Sleep(5 * time.Millisecond) {
		if time.Now().After(deadline) {
			t.Fatalf("waited in vain for %s", what)
		}
	}
}

// A testRun is a coordinator that has begun, and how to join it.
type testRun struct {
	*Coordinator
	said   *notes
	access Access
	end    func(finished bool)
}

// begin embeds a server unless the options name one.
func begin(t testing.TB, o Options) testRun {
	t.Helper()
	s := testRun{said: new(notes), access: o.Access}
	if o.Access.Servers == "" {
		o.Listen = "127.0.0.1:0"
	}
	if o.Game == nil {
		o.Game = fixture.Game(t, "checkers")
	}
	if o.Dir == "" {
		o.Dir = t.TempDir()
	}
	o.Threads, o.Notef, o.Version = 1, s.said.notef, "v1"
	o.Invite = func(i Invitation) {
		if i.Token != "" {
			s.access.Token = i.Token
		}
		if i.Port != 0 {
			s.access.Servers = fmt.Sprint("127.0.0.1:", i.Port)
		}
	}
	s.Coordinator = NewCoordinator(o)
	if err := s.Begin(t.Context()); err != nil {
		t.Fatal(err)
	}
	var once sync.Once
	s.end = func(finished bool) { once.Do(func() { s.End(finished) }) }
	t.Cleanup(func() { s.end(false) })
	return s
}

// startWorker starts a worker of one thread, after alter has had its way. The function
// that it returns waits for the worker's end.
func startWorker(t testing.TB, access Access, run, name string, alter func(*worker)) (wait func() error) {
	t.Helper()
	o := WorkerOptions{Access: access, Catalog: fixture.Catalog(), Run: run, Name: name, Threads: 1, Version: "v2", Notef: func(string, ...any) {}}
	l, err := access.connect(name, o.Notef)
	if err != nil {
		t.Fatal(err)
	}
	w, ended := newWorker(o, l), make(chan error, 1)
	if alter != nil {
		alter(w)
	}
	ctx, cancel := context.WithTimeout(t.Context(), 5*time.Minute)
	go func() { ended <- w.serve(ctx) }()
	wait = sync.OnceValue(func() error { return <-ended })
	t.Cleanup(func() { cancel(); _ = wait(); l.Close() })
	return wait
}

// serve starts a server such as a user has already.
func serve(t *testing.T, o server.Options) *server.Server {
	t.Helper()
	o.Host, o.NoSigs, o.StoreDir, o.AuthTimeout = "127.0.0.1", true, t.TempDir(), 30
	if o.Port == 0 {
		o.Port = server.RANDOM_PORT
	}
	s := gametest.Must(server.NewServer(&o))
	if s.Start(); !s.ReadyForConnections(time.Minute) {
		t.Fatal("the server did not start")
	}
	t.Cleanup(func() { s.Shutdown(); s.WaitForShutdown() })
	return s
}

func wantError(t *testing.T, err error, text string) {
	t.Helper()
	if err == nil || !strings.Contains(console.Explain(err), text) {
		t.Errorf("got the error %v, want one with %q", err, text)
	}
}
