package cluster

import (
	"context"
	"encoding/json"
	"errors"
	"net"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/nats-io/nats-server/v2/server"
	"github.com/nats-io/nats.go/jetstream"

	"github.com/kingmaker/kingmaker/datasets"
	"github.com/kingmaker/kingmaker/encode"
	"github.com/kingmaker/kingmaker/games"
	"github.com/kingmaker/kingmaker/internal/dev/fixture"
	"github.com/kingmaker/kingmaker/internal/dev/gametest"
	"github.com/kingmaker/kingmaker/rules"
	"github.com/kingmaker/kingmaker/selfplay"
)

func TestTheCoordinatorPlaysAlone(t *testing.T) {
	t.Parallel()
	s := begin(t, Options{Plays: true})
	if tally := playAsOneMachine(t, s.Coordinator, someWork(t, "checkers", 50)); tally.Games["coordinator"] != 50 || tally.CPU != 0 {
		t.Errorf("got %+v", tally)
	}
}

func TestWaitingForWorkersIsNotWork(t *testing.T) {
	t.Parallel()
	s, tallied := begin(t, Options{}), make(chan selfplay.Tally, 1)
	go func() {
		defer close(tallied)
		tallied <- playAsOneMachine(t, s.Coordinator, someWork(t, "checkers", 5))
	}()
	eventually(t, "a word on why nothing happens", func() bool { return s.said.has("waiting for a worker") })
	startWorker(t, s.access, "", "late", nil)
	if tally := <-tallied; tally.Idle < stallTime/2 {
		t.Errorf("got %+v", tally)
	}
}

// The server's messages are far smaller than a model or a transcript.
func TestRunsShareAServerAndLeaveNothingOnIt(t *testing.T) {
	t.Parallel()
	nats := serve(t, server.Options{JetStream: true, Authorization: token, MaxPayload: 4096})
	access := Access{Servers: nats.ClientURL(), Token: token}
	startWorker(t, access, "", "pool", nil)
	works := []selfplay.Work{someWork(t, "checkers", 60), someWork(t, "yali", 6)}
	var sites []testRun
	var both sync.WaitGroup
	for _, work := range works {
		s := begin(t, Options{Access: access, Game: work.Game})
		sites = append(sites, s)
		both.Go(func() { playAsOneMachine(t, s.Coordinator, work) })
	}
	both.Wait()
	for _, s := range sites {
		s.cleanup.Wait()
		left, _ := s.store.objects.List(t.Context()) // which fails if there is nothing
		// Only a late copy of a job's games can come after the round's end.
		isModel := func(o *jetstream.ObjectInfo) bool { return strings.HasPrefix(o.Name, modelPrefix) }
		if jobs := gametest.Must(s.link.js.Stream(t.Context(), s.store.run.queue())).CachedInfo().State.Msgs; jobs > 0 || len(left) > jobsPerThread || slices.ContainsFunc(left, isModel) {
			t.Errorf("%d jobs and %d objects are left", jobs, len(left))
		}
	}

	twin := NewCoordinator(sites[0].options)
	wantError(t, twin.Begin(t.Context()), "is already on this server")
	tied := startWorker(t, access, sites[0].options.Run, "tied", nil)
	eventually(t, "the second worker", func() bool { return sites[0].said.has("tied has joined") })
	for _, s := range sites {
		s.end(true)
	}
	if err := tied(); err != nil {
		t.Errorf("the worker of a finished run: %v", err)
	}
	if streams := gametest.Must(nats.Jsz(nil)).Streams; streams != 0 {
		t.Errorf("%d streams are left", streams)
	}
}

func TestARunOutlastsAServerThatForgetsEverything(t *testing.T) {
	t.Parallel()
	nats := serve(t, server.Options{JetStream: true})
	port := nats.Addr().(*net.TCPAddr).Port
	s := begin(t, Options{Access: Access{Servers: nats.ClientURL(), Token: token}})
	restart := sync.OnceFunc(func() {
		nats.Shutdown()
		nats.WaitForShutdown()
		serve(t, server.Options{JetStream: true, Port: port})
	})
	startWorker(t, s.access, "", "patient", func(w *worker) {
		w.play = func(ctx context.Context, j selfplay.Job) (transcript, error) { restart(); return transcribe(ctx, j) }
	})
	playAsOneMachine(t, s.Coordinator, someWork(t, "checkers", 40))
}

// This worker goes on reporting progress, so the server never takes its job away. With one
// game it holds the whole generation, and no result has shown how long a job takes.
func TestAWorkerThatHangsHoldsNoGenerationUp(t *testing.T) {
	t.Parallel()
	for _, games := range []int64{1, 40} {
		s, holding, played := begin(t, Options{}), make(chan struct{}), make(chan struct{})
		hold := sync.OnceFunc(func() { close(holding) })
		startWorker(t, s.access, "", "hung", func(w *worker) {
			w.play = func(ctx context.Context, _ selfplay.Job) (transcript, error) {
				hold()
				<-ctx.Done()
				return nil, ctx.Err()
			}
		})
		go func() {
			defer close(played)
			playAsOneMachine(t, s.Coordinator, someWork(t, "checkers", games))
		}()
		<-holding
		startWorker(t, s.access, "", "sound", nil)
		<-played
	}
}

// The server drops this worker's uploads, and it plays far faster than the other.
func TestAWorkerThatCannotUploadIsPassedOverAndTurnedAway(t *testing.T) {
	t.Parallel()
	noUploads := &server.Permissions{Publish: &server.SubjectPermission{Deny: []string{"$O.>"}}}
	nats := serve(t, server.Options{JetStream: true, Users: []*server.User{
		{Username: "sound", Password: "word"}, {Username: "mute", Password: "word", Permissions: noUploads},
	}})
	as := func(user string) Access { return Access{Servers: user + ":word@" + nats.Addr().String(), Token: token} }
	s := begin(t, Options{Access: as("sound")})
	wait := startWorker(t, as("mute"), s.options.Run, "mute", nil)
	startWorker(t, as("sound"), "", "sound", func(w *worker) {
		w.play = func(ctx context.Context, j selfplay.Job) (transcript, error) {
			sleep(ctx, time.Duration(j.Games)*longestJob/2)
			return transcribe(ctx, j)
		}
	})
	eventually(t, "both workers", func() bool { return s.roster.threads() == 2 })
	playAsOneMachine(t, s.Coordinator, someWork(t, "checkers", 16))
	if testing.Short() { // the rest waits for uploads to time out
		return
	}
	playAsOneMachine(t, s.Coordinator, someWork(t, "checkers", 2))
	if wantError(t, wait(), "it cannot send its games"); !s.said.has("mute is turned away") || s.roster.threads() != 1 {
		t.Errorf("%d threads are left", s.roster.threads())
	}
}

// Each is the only worker, so nothing else would ever end its wait.
func TestAWorkerThatCannotDownloadIsTurnedAway(t *testing.T) {
	if testing.Short() {
		t.Skip("it waits for requests to time out")
	}
	t.Parallel()
	var waits []func() error
	for _, denied := range []string{"$JS.API.DIRECT.GET.>", "$JS.API.STREAM.INFO.>", "$JS.API.CONSUMER.CREATE.>"} {
		nats := serve(t, server.Options{JetStream: true, Users: []*server.User{
			{Username: "sound", Password: "word"},
			{Username: "denied", Password: "word", Permissions: &server.Permissions{Publish: &server.SubjectPermission{Deny: []string{denied}}}},
		}})
		s := begin(t, Options{Access: Access{Servers: "sound:word@" + nats.Addr().String(), Token: token}})
		waits = append(waits, startWorker(t, Access{Servers: "denied:word@" + nats.Addr().String(), Token: token}, s.options.Run, "denied", nil))
		work, ended := someWork(t, "checkers", 2), make(chan struct{})
		go func() {
			defer close(ended)
			_, _, _ = s.Play(t.Context(), work, nil) // which ends with the test
		}()
		t.Cleanup(func() { <-ended })
	}
	for _, wait := range waits {
		wantError(t, wait(), "it cannot download the model")
	}
}

func TestAWorkerNamesTheRunsThatItDoesNotWaitFor(t *testing.T) {
	t.Parallel()
	s, said := begin(t, Options{Run: "checkers-1"}), new(notes)
	startWorker(t, s.access, "checkers-l", "hasty", func(w *worker) { w.Notef = said.notef })
	eventually(t, "the name", func() bool { return said.has("the runs here are: checkers-1") })
}

func TestWorkersPlayTheRunsOpenings(t *testing.T) {
	t.Parallel()
	s, work := begin(t, Options{}), someWork(t, "checkers", 6)
	startWorker(t, s.access, "", "worker", nil)
	for _, position := range []string{"B:W21,22,23:B1,2,3", "W:W25,26,K30:B5,6,7"} {
		work.Openings = append(work.Openings, work.Game.NewRecord(gametest.Must(work.Game.Rules.ParsePosition(position))))
		playAsOneMachine(t, s.Coordinator, work)
	}
}

// Whoever the server lets in can queue a job, here for the first game at another depth.
func TestGamesOfAStrangersJobAreNotTaken(t *testing.T) {
	t.Parallel()
	s, work := begin(t, Options{}), someWork(t, "checkers", 5)
	strange := job{Round: 1, span: span{work.First, 1}, Terms: work.Terms, Model: digest(gametest.Must(work.Value.MarshalBinary()))}
	strange.Nodes *= 10
	gametest.Must(s.link.js.Publish(t.Context(), s.store.jobSubject(strange.Round, strange.span), marshal(strange)))
	startWorker(t, s.access, "", "honest", nil)
	playAsOneMachine(t, s.Coordinator, work)
}

// shifted sees every feature one place on, under the same name.
type shifted struct{ encode.Encoder }

func (s shifted) Features(set []uint64, state rules.State) {
	s.Encoder.Features(set, state)
	set[0] <<= 1
}

func TestWorkersThatWouldPlayOtherwiseAreTurnedAway(t *testing.T) {
	t.Parallel()
	s := begin(t, Options{})
	changed := func(change func(*games.Definition)) func(*worker) {
		d := *fixture.Game(t, "checkers")
		change(&d)
		return func(w *worker) { w.Catalog = games.Catalog{&d} }
	}
	waits := map[string]func() error{}
	for reason, alter := range map[string]func(*worker){
		`set of endgame tables is "none"`:              changed(func(d *games.Definition) { d.Endgames = nil }),
		"plays the trial games differently":            changed(func(d *games.Definition) { d.MoveCap = 30 }),
		"version v2, so give it the coordinator's, v1": changed(func(d *games.Definition) { d.Encoder = shifted{d.Encoder} }),
		"cannot play checkers":                         func(w *worker) { w.Catalog = games.Catalog{fixture.Game(t, "chess")} },
		"wrong token":                                  func(w *worker) { w.key = keyOf("another") },
	} {
		waits[reason] = startWorker(t, s.access, "", "odd", alter)
	}
	for reason, wait := range waits {
		if wantError(t, wait(), reason); !s.said.has(reason) {
			t.Errorf("the coordinator did not say %q", reason)
		}
	}
	var v response
	reply := gametest.Must(s.link.Request(s.store.run.subject("hello"), []byte(`{"protocol": 99, "version": "v9", "name": "new", "threads": "many"}`), 10*requestTimeout))
	if err := json.Unmarshal(reply.Data, &v); err != nil || s.roster.threads() != 0 {
		t.Fatalf("%v, and %d threads are admitted", err, s.roster.threads())
	}
	wantError(t, errors.New(v.Refusal), "it speaks protocol 99, and the coordinator 3")
}

func TestBadResultsAreRefusedAndPlayedAgain(t *testing.T) {
	t.Parallel()
	for reason, play := range map[string]func(context.Context, selfplay.Job) (transcript, error){
		"is not legal": func(ctx context.Context, j selfplay.Job) (transcript, error) {
			played, err := transcribe(ctx, j)
			return append(make(transcript, choiceBytes), played...), err
		},
		// Its games are legal, and only searching one again shows that they are weaker.
		"finds another move or score": func(ctx context.Context, j selfplay.Job) (transcript, error) {
			work := someWork(t, "checkers", 0)
			work.Value = gametest.Must(trialNetwork(work.Game))
			return transcribe(ctx, forSpan(gametest.Must(work.Job()), span{j.First, j.Games}))
		},
	} {
		t.Run(reason, func(t *testing.T) {
			t.Parallel()
			s := begin(t, Options{})
			wait := startWorker(t, s.access, s.options.Run, "faulty", func(w *worker) { w.play = play })
			startWorker(t, s.access, "", "sound", func(w *worker) {
				w.play = func(ctx context.Context, j selfplay.Job) (transcript, error) { _ = wait(); return transcribe(ctx, j) }
			})
			eventually(t, "both workers", func() bool { return s.roster.threads() == 2 })
			if tally := playAsOneMachine(t, s.Coordinator, someWork(t, "checkers", 20)); tally.Games["faulty"] != 0 {
				t.Errorf("got %+v", tally)
			}
			wantError(t, wait(), reason)
		})
	}
}

func failing(w *worker) {
	w.play = func(context.Context, selfplay.Job) (transcript, error) { return nil, errors.New("out of luck") }
}

// The sound worker comes only once the broken one has had every chance to fail.
func TestAWorkerThatFailsIsTurnedAway(t *testing.T) {
	t.Parallel()
	s, played := begin(t, Options{}), make(chan struct{})
	wait := startWorker(t, s.access, s.options.Run, "broken", failing)
	go func() {
		defer close(played)
		playAsOneMachine(t, s.Coordinator, someWork(t, "checkers", 5))
	}()
	wantError(t, wait(), "which the coordinator can play (out of luck)")
	startWorker(t, s.access, "", "sound", nil)
	<-played
}

type faultyTables struct{ rules.Tables }

func (faultyTables) Probe(rules.State) (int, int, bool) { panic("a fault in the tables") }

func TestAJobThatNobodyCanPlayEndsTheRun(t *testing.T) {
	t.Parallel()
	s, work := begin(t, Options{}), someWork(t, "checkers", 5)
	work.Tables = faultyTables{work.Tables}
	startWorker(t, s.access, "", "blameless", failing)
	_, _, err := s.Play(t.Context(), work, func(*datasets.Shard) error { return errors.New("nothing should be saved") })
	if wantError(t, err, "a fault in the tables"); s.said.has("turned away") {
		t.Error("the worker was blamed")
	}
}

// Games that end within their random openings make the rows of two shards quickly.
func TestAGenerationOfSeveralShards(t *testing.T) {
	t.Parallel()
	s, work := begin(t, Options{Plays: true}), someWork(t, "checkers", 6000)
	work.Nodes, work.OpeningPlies, work.LongOpeningPlies = 1, 1000, 1000
	if rows := fixture.Shard(t, gametest.Must(work.Job())).Len(); rows <= datasets.ShardRows+100*maxJobGames {
		t.Fatalf("%d rows could make one shard", rows)
	}
	playAsOneMachine(t, s.Coordinator, work)
}

func TestAJobMayOutlastTheAcknowledgementDeadline(t *testing.T) {
	t.Parallel()
	const deadline = 2 * time.Second
	s := begin(t, Options{})
	config := gametest.Must(s.store.queue.Consumer(t.Context(), s.store.session)).CachedInfo().Config
	config.AckWait = deadline
	queue := gametest.Must(s.store.queue.UpdateConsumer(t.Context(), config))
	// The test asks for jobs while the worker holds the only one. The ledger's copies are new messages.
	watch := sync.OnceFunc(func() {
		for end := time.Now().Add(3 * deadline / 2); time.Now().Before(end); {
			if msg, err := queue.Next(jetstream.FetchMaxWait(deadline / 4)); err == nil {
				if _ = msg.Ack(); gametest.Must(msg.Metadata()).NumDelivered > 1 {
					t.Error("the server took the job from a worker that was playing it")
				}
			}
		}
	})
	startWorker(t, s.access, "", "thorough", func(w *worker) {
		w.play = func(ctx context.Context, j selfplay.Job) (transcript, error) { watch(); return transcribe(ctx, j) }
	})
	playAsOneMachine(t, s.Coordinator, someWork(t, "checkers", 1))
}
