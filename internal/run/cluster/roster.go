package cluster

import (
	"fmt"
	"maps"
	"sync"
	"time"
)

// maxThreads is the most that --workers takes.
const maxThreads = 1024

// A roster is the workers that a coordinator has admitted.
type roster struct {
	notef   func(string, ...any)
	own     string // the ID of the worker in this process, set before any is heard
	mu      sync.Mutex
	members map[string]*member // by the ID of their process
}

type member struct {
	name    string // unlike that of any other who was present
	threads int
	heard   time.Time
	present bool
	cpu     time.Duration // as last reported
	audited bool
	refusal string
}

// hear takes the hello of a worker that plays as it should. It returns why the worker
// has been expelled, if it has.
func (r *roster) hear(h hello, now time.Time) (refusal string) {
	r.mu.Lock()
	defer r.mu.Unlock()
	m := r.members[h.Worker]
	if m == nil {
		m = &member{threads: min(max(h.Threads, 1), maxThreads), cpu: -1}
		r.members[h.Worker] = m
	}
	m.heard = now
	switch {
	case m.refusal != "":
	case h.Leaving && m.present:
		m.present = false
		if h.Worker != r.own {
			r.notef("%s has left", m.name)
		}
	case !h.Leaving && !m.present:
		m.name, m.present = r.freeName(nameFrom(h.Name, "worker")), true
		if h.Worker != r.own {
			r.notef("%s has joined, with %s", m.name, plural(m.threads, "thread"))
		}
	}
	return m.refusal
}

func plural(count int, noun string) string {
	if count != 1 {
		noun += "s"
	}
	return fmt.Sprint(count, " ", noun)
}

func (r *roster) freeName(wanted string) string {
	taken := map[string]bool{}
	for _, m := range r.members {
		taken[m.name] = taken[m.name] || m.present
	}
	name := wanted
	for n := 2; taken[name]; n++ {
		name = fmt.Sprint(wanted, "-", n)
	}
	return name
}

// sweep notices who has gone silent, and in time forgets them.
func (r *roster) sweep(now time.Time) {
	r.mu.Lock()
	defer r.mu.Unlock()
	maps.DeleteFunc(r.members, func(_ string, m *member) bool {
		if m.present && now.Sub(m.heard) > workerSilence {
			m.present = false
			r.notef("%s has gone silent", m.name)
		}
		return now.Sub(m.heard) > time.Hour
	})
}

// threads counts those of the workers present.
func (r *roster) threads() (threads int) {
	r.mu.Lock()
	defer r.mu.Unlock()
	for _, m := range r.members {
		if m.present {
			threads += m.threads
		}
	}
	return threads
}

// report notes that a worker has sent a result. It returns the worker as it was before,
// and the CPU time that it has used since.
func (r *roster) report(res result) (before member, cpu time.Duration, known bool) {
	r.mu.Lock()
	defer r.mu.Unlock()
	m := r.members[res.Worker]
	if m == nil {
		return before, 0, false
	}
	cpu = max(0, res.CPU-m.cpu)
	if m.cpu < 0 { // what went before may have been for another run
		cpu = max(0, min(res.CPU, res.Took))
	}
	before, m.cpu = *m, max(m.cpu, res.CPU)
	return before, cpu, true
}

// noteCheck records the outcome of checking a worker's games: an audit passed, or a refusal.
func (r *roster) noteCheck(worker, refusal string) {
	r.mu.Lock()
	defer r.mu.Unlock()
	switch m := r.members[worker]; {
	case m == nil || m.refusal != "":
	case refusal == "":
		m.audited = true
	default:
		m.present, m.refusal = false, refusal
		r.notef("%s is turned away: %s", m.name, refusal)
	}
}
