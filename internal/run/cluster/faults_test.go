//go:build integration && unix

package cluster_test

import (
	"bytes"
	"context"
	"encoding/json"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync/atomic"
	"syscall"
	"testing"
	"time"

	"github.com/nats-io/nats.go"
	"github.com/nats-io/nats.go/jetstream"

	"github.com/kingmaker/kingmaker/internal/dev/gametest"
	"github.com/kingmaker/kingmaker/train"
)

const smallRun = "train --first-games 300 --games 200 --game-growth 0 --nodes 20 --hidden 16 --value-hidden 32 --reuse 1 --policy-reuse 1 --seed 9 --generations 4 --workers 1 "

// outcome is a run's models and every shard, by name.
func outcome(dir string) (all []byte) {
	for _, path := range slices.Concat(gametest.Must(filepath.Glob(filepath.Join(dir, "*.safetensors"))), gametest.Must(filepath.Glob(filepath.Join(dir, "games", "*")))) {
		all = append(append(all, filepath.Base(path)...), gametest.Must(os.ReadFile(path))...)
	}
	return all
}

// An observer looks on at a run from a connection of its own.
type observer struct {
	t     *testing.T
	conn  *nats.Conn
	round atomic.Int64 // of the latest result
}

func observe(t *testing.T, url, token string) *observer {
	o := &observer{t: t, conn: gametest.Must(nats.Connect(url, nats.Token(token), nats.Timeout(time.Minute)))}
	t.Cleanup(o.conn.Close)
	gametest.Must(o.conn.Subscribe("kingmaker.test.result", func(msg *nats.Msg) {
		var result struct{ Round int64 }
		if json.Unmarshal(msg.Data, &result) == nil {
			o.round.Store(result.Round)
		}
	}))
	if err := o.conn.Flush(); err != nil {
		t.Fatal(err)
	}
	return o
}

func (o *observer) await(what string, holds func() bool) {
	o.t.Helper()
	for deadline := time.Now().Add(patience); !holds(); time.Sleep(time.Millisecond) {
		if time.Now().After(deadline) {
			o.t.Fatalf("waited in vain for %s", what)
		}
	}
}

// freeze stops a run's only worker while it holds a job of generation 2 or later. The run
// cannot end meanwhile, so a fault comes in mid-job on a machine of any speed.
func (o *observer) freeze(worker *process) (queue *jetstream.ConsumerInfo) {
	o.t.Helper()
	ctx, cancel := context.WithTimeout(o.t.Context(), patience)
	defer cancel()
	jobs := gametest.Must(gametest.Must(jetstream.New(o.conn)).Stream(ctx, "KINGMAKER_test"))
	o.await("generation 2", func() bool { return o.round.Load() >= 2 })
	o.await("a job in hand", func() bool {
		worker.signal(syscall.SIGSTOP)
		time.Sleep(50 * time.Millisecond) // for what it has sent to arrive
		for queue = range jobs.ListConsumers(ctx).Info() {
			if queue.NumAckPending > 0 {
				return true
			}
		}
		worker.signal(syscall.SIGCONT)
		return false
	})
	return queue
}

// embedded starts a coordinator that generates its token, and does not play.
func embedded(t *testing.T, dir, port string) (*process, *observer) {
	coordinator := start(t, smallRun+"--no-play --run test --listen 127.0.0.1:"+port+" --out", dir)
	return coordinator, observe(t, "127.0.0.1:"+port, coordinator.token())
}

func TestTheModelsAreThoseOfOneMachine(t *testing.T) {
	alone := t.TempDir()
	start(t, smallRun+"--out", alone).exits(0)
	want := outcome(alone)
	for name, run := range map[string]func(t *testing.T, dir string) (coordinator *process){
		"with no fault":                   noFault,
		"after a worker is killed":        killWorker,
		"after a worker has stalled":      stallWorker,
		"after the coordinator is killed": killCoordinator,
		"after a NATS node is killed":     killNode,
		"when results come twice":         repeatResults,
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			dir := t.TempDir()
			if run(t, dir).exits(0); !bytes.Equal(outcome(dir), want) {
				t.Error("the models or the games differ")
			}
		})
	}
}

func noFault(t *testing.T, dir string) *process {
	tokenFile := filepath.Join(t.TempDir(), "token")
	if err := os.WriteFile(tokenFile, []byte(token+"\r\n"), 0o600); err != nil {
		t.Fatal(err)
	}
	coordinator := start(t, smallRun+"--no-play --listen 127.0.0.1:0 --out", dir, "--token-file", tokenFile)
	attic := coordinator.startWorker("attic")
	attic.exits(0).says("has finished")
	coordinator.exits(0).says("games a second: attic ")
	for _, g := range gametest.Must(train.History(dir))[1:] {
		if len(g.WorkerGamesPerSecond) != 1 || g.WorkerGamesPerSecond["attic"] < g.GamesPerSecond-0.001 {
			t.Errorf("generation %d has the rates %v of %v", g.Generation, g.WorkerGamesPerSecond, g.GamesPerSecond)
		}
	}
	if !bytes.Contains(gametest.Must(os.ReadFile(filepath.Join(dir, "report.html"))), []byte(">attic<")) {
		t.Error("the report does not name the worker")
	}
	keepsSecret(t, dir, token)
	if strings.Contains(coordinator.said()+attic.said(), token) {
		t.Error("the token was printed")
	}
	return coordinator
}

func keepsSecret(t *testing.T, dir, secret string) {
	_ = filepath.WalkDir(dir, func(path string, entry fs.DirEntry, _ error) error {
		if !entry.IsDir() && bytes.Contains(gametest.Must(os.ReadFile(path)), []byte(secret)) {
			t.Errorf("%s holds the token", path)
		}
		return nil
	})
}

func killWorker(t *testing.T, dir string) *process {
	coordinator, o := embedded(t, dir, freePorts(1)[0])
	victim := coordinator.startWorker("victim")
	o.freeze(victim)
	victim.signal(syscall.SIGKILL)
	coordinator.startWorker("heir")
	return coordinator
}

func stallWorker(t *testing.T, dir string) *process {
	coordinator, o := embedded(t, dir, freePorts(1)[0])
	sleeper := coordinator.startWorker("sleeper")
	o.freeze(sleeper)
	stalled := o.round.Load()
	coordinator.startWorker("other")
	o.await("the next generation", func() bool { return o.round.Load() > stalled || stalled == 4 })
	sleeper.signal(syscall.SIGCONT) // with games that nobody wants any more
	return coordinator
}

func killCoordinator(t *testing.T, dir string) *process {
	port := freePorts(1)[0]
	first, o := embedded(t, dir, port)
	worker := first.startWorker("patient")
	o.freeze(worker)
	first.signal(syscall.SIGKILL)
	worker.signal(syscall.SIGCONT)
	worker.says("waiting for it")
	second, _ := embedded(t, dir, port)
	worker.exits(0)
	second.exits(0).says("has reached generation")
	keepsSecret(t, dir, first.token())
	return second
}

func killNode(t *testing.T, dir string) *process {
	ports, nodes := freePorts(6), map[string]*process{}
	urls := func(ports []string) string { return "nats://127.0.0.1:" + strings.Join(ports, ",nats://127.0.0.1:") }
	for i := range 3 {
		name := fmt.Sprint("node", i)
		nodes[name] = start(t, "nats-node", name, ports[i], ports[3+i], urls(ports[3:]), t.TempDir())
	}
	(&observer{t: t}).await("the cluster", func() bool {
		return strings.Contains(nodes["node0"].said()+nodes["node1"].said()+nodes["node2"].said(), "leads three")
	})
	coordinator := start(t, smallRun+"--no-play --run test --token "+token+" --nats "+urls(ports[:3])+" --out", dir)
	o := observe(t, urls(ports[:3]), token)
	worker := coordinator.startWorker("worker", "--token", token)
	queue := o.freeze(worker)
	if len(queue.Cluster.Replicas) != 2 {
		t.Fatalf("the queue has %d replicas beside its leader", len(queue.Cluster.Replicas))
	}
	nodes[queue.Cluster.Leader].signal(syscall.SIGKILL)
	worker.signal(syscall.SIGCONT)
	return coordinator
}

// repeatResults sends each result again at once, to race with the first, and once
// more when that has been answered.
func repeatResults(t *testing.T, dir string) *process {
	coordinator, o := embedded(t, dir, freePorts(1)[0])
	var ignored, accepted atomic.Int64
	gametest.Must(o.conn.Subscribe("kingmaker.test.result", func(msg *nats.Msg) {
		if msg.Header.Get("Repeated") != "" {
			return
		}
		msg.Header.Set("Repeated", "yes")
		again := &nats.Msg{Subject: msg.Subject, Header: msg.Header, Data: msg.Data}
		go func() {
			first, err := o.conn.RequestMsg(again, time.Minute)
			if err != nil || bytes.Contains(first.Data, []byte("again")) {
				return
			}
			if reply, err := o.conn.RequestMsg(again, time.Minute); err == nil && string(reply.Data) == "{}" {
				ignored.Add(1)
			} else if err == nil && bytes.Contains(reply.Data, []byte("accepted")) {
				accepted.Add(1)
			}
		}()
	}))
	coordinator.startWorker("worker")
	if coordinator.exits(0); ignored.Load() == 0 || accepted.Load() > 0 {
		t.Errorf("%d repeated results were ignored, and %d accepted", ignored.Load(), accepted.Load())
	}
	return coordinator
}

func TestAWrongTokenAndAnUnreachableServerAreNamed(t *testing.T) {
	t.Parallel()
	ports := freePorts(2)
	coordinator, _ := embedded(t, t.TempDir(), ports[0])
	for _, command := range []string{"train worker --join", "train --out " + t.TempDir() + " --nats"} {
		for port, want := range map[string]string{ports[0]: "refused the connection: wrong token", ports[1]: "cannot reach nats://127.0.0.1:" + ports[1]} {
			p := start(t, command, "nats://"+token+"@127.0.0.1:"+port).exits(1)
			if p.says(want); strings.Contains(p.said(), token) {
				t.Error("the error shows the token")
			}
		}
	}
	start(t, smallRun+"--listen 127.0.0.1:"+ports[0]+" --out", t.TempDir()).exits(1).says("cannot listen on")
	coordinator.signal(syscall.SIGINT)
	coordinator.exits(130)
}

// BenchmarkTwoWorkers compares self-play on two local threads with two worker processes
// of one thread each, over generations like those of a default run's second minute.
// On two cores the coordinator and its server take their time from the workers.
func BenchmarkTwoWorkers(b *testing.B) {
	const run = "train --from ../../../models/checkers --games 1500 --game-growth 0 --nodes 60 --node-growth 0 --reuse 0.5 --policy-reuse 0.5 --generations 5 --workers 2 "
	start(b, smallRun+"--generations 1 --out", b.TempDir()).exits(0) // which builds the endgame tables
	var seconds, cpu [2]float64
	games := 0.0
	for b.Loop() {
		dirs := [2]string{b.TempDir(), b.TempDir()}
		local := start(b, run+"--out", dirs[0]).exits(0)
		coordinator := start(b, run+"--no-play --listen 127.0.0.1:0 --out", dirs[1])
		spread := []*process{coordinator.startWorker("one"), coordinator.startWorker("two"), coordinator}
		for i, processes := range [][]*process{{local}, spread} {
			for _, p := range processes {
				state := p.exits(0).cmd.ProcessState
				cpu[i] += (state.UserTime() + state.SystemTime()).Seconds()
			}
			for _, g := range gametest.Must(train.History(dirs[i]))[2:] { // in generation 1 the workers join
				seconds[i] += g.PlaySeconds
				games += float64(g.Games) / 2
			}
		}
	}
	b.ReportMetric(games/seconds[0], "local-games/s")
	b.ReportMetric(games/seconds[1], "cluster-games/s")
	b.ReportMetric(100*seconds[0]/seconds[1], "%-of-local")
	b.ReportMetric(100*cpu[1]/cpu[0], "%-of-local-CPU")
}
