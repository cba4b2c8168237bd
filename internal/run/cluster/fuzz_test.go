package cluster

import (
	"encoding/json"
	"strings"
	"testing"
	"time"

	"github.com/nats-io/nats.go"

	"github.com/kingmaker/kingmaker/datasets"
	"github.com/kingmaker/kingmaker/internal/dev/fixture"
	"github.com/kingmaker/kingmaker/internal/dev/gametest"
	"github.com/kingmaker/kingmaker/selfplay"
)

// FuzzMessages takes the same bytes for a transcript, a job, a hello and a result.
func FuzzMessages(f *testing.F) {
	work := someWork(f, "checkers", 1)
	work.Nodes = 1
	local, games := gametest.Must(work.Job()), span{work.First, 1}
	good := job{Round: 1, span: games, Terms: work.Terms, Model: work.Value.Checksum()}
	gametest.Must(parseJob(marshal(good)))
	known := hello{Protocol: protocol, Name: "attic", Worker: "id", Threads: 2}
	f.Add([]byte(gametest.Must(transcribe(f.Context(), local))))
	f.Add(marshal(good))
	f.Add([]byte(strings.Replace(string(marshal(good)), `"opening_plies":13`, `"opening_plies":0`, 1)))
	f.Add([]byte(strings.Replace(string(marshal(good)), good.Model, "../../value.safetensors", 1)))
	f.Add(marshal(known))
	f.Add(marshal(hello{Protocol: protocol, Worker: "id", Stuck: "no answer", Leaving: true}))
	f.Add(marshal(result{Round: 1, span: games, Job: digest(marshal(good)), Worker: "id", Took: 5, CPU: 7, Failure: "no luck"}))
	f.Fuzz(func(t *testing.T, content []byte) {
		if shard, err := transcript(content).replay(t.Context(), local); err == nil {
			if _, err := datasets.Load(writeFile(t, parquet(t, shard)), work.Game.Rules); err != nil {
				t.Errorf("an accepted shard does not load: %v", err)
			}
		}
		if j, err := parseJob(content); err == nil {
			playJob(t, work, j)
		}

		c := NewCoordinator(Options{Run: "run", Notef: func(string, ...any) {}})
		c.setup, c.keys, c.roster.own = new(setup), keys{keyOf(token)}, "own"
		c.roster.hear(known, time.Now())
		msg := &nats.Msg{Data: content, Header: nats.Header{}}
		if c.admit(msg).Accepted {
			t.Error("a hello without a signature was accepted")
		}
		msg.Header.Set(signatureHeader, c.keys[0].signature(msg.Subject, content))
		c.admit(msg)
		for _, m := range c.roster.members {
			if m.present && (CheckName(m.name) != nil || m.threads < 1 || m.threads > maxThreads) {
				t.Errorf("%+v was admitted", m)
			}
		}

		r := &round{ctx: t.Context(), job: good, local: local, ledger: ledger{all: games}}
		r.ledger.schedule(time.Now(), 1)
		c.round.Store(r)
		// A result without a failure would need a server to fetch its transcript from.
		if res := new(result); json.Unmarshal(content, res) == nil && res.Failure != "" {
			if v, _ := c.takeResult(*res); v.Accepted || r.failure != nil && res.Worker != c.roster.own || r.ledger.done() || r.tally.CPU < 0 {
				t.Errorf("a worker's failure gave %+v, %v and %+v", v, r.failure, r.tally)
			}
		}
	})
}

func playJob(t *testing.T, work selfplay.Work, j job) {
	if strings.Trim(j.Model, "0123456789abcdefABCDEF") != "" {
		t.Errorf("the model is %q", j.Model)
	}
	work.Terms, work.Nodes = j.Terms, 1
	if shard := fixture.Shard(t, forSpan(gametest.Must(work.Job()), span{j.First, 1})); shard.Len() == 0 {
		t.Error("an accepted job gives no game")
	}
}
