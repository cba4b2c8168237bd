package cluster

import (
	"context"
	"errors"
	"fmt"
	"time"

	"github.com/nats-io/nats.go/jetstream"

	"github.com/kingmaker/kingmaker/internal/neural/graded"
	"github.com/kingmaker/kingmaker/internal/sys/cputime"
)

// handle sees a job through, and calls ready when its thread can take another. A lost
// acknowledgement only has the job played twice, so none is checked.
func (m *membership) handle(msg jetstream.Msg, deadline time.Duration, ready func()) {
	defer ready()
	j, err := parseJob(msg.Data())
	if err != nil {
		m.worker.Notef("dropped a job of %s: %v", m.store.run, err)
		_ = msg.Term()
		return
	}
	ctx, release := m.during(&j)
	defer release()
	go func() {
		for sleep(ctx, deadline/4) {
			_ = msg.InProgress()
		}
	}()
	res := result{Session: m.store.session, Round: j.Round, span: j.span, Job: digest(msg.Data()), Worker: m.worker.id}
	content, err := m.play(ctx, j, &res, ready)
	ready()
	if ctx.Err() == nil {
		if err != nil {
			res.Failure = fmt.Sprintf("%.300s", err)
		}
		err = m.deliver(res, content)
	} else {
		err = ctx.Err()
	}
	if err != nil && m.ctx.Err() != nil {
		_ = msg.Nak() // the worker is leaving, and another can have the job at once
	} else {
		_ = msg.Ack() // the coordinator has answered, or closed the round
	}
}

// play returns a job's transcript and then its grades, and describes them in res.
func (m *membership) play(ctx context.Context, j job, res *result, ready func()) ([]byte, error) {
	p, err := m.prepare(ctx, j)
	if err != nil {
		return nil, err
	}
	select {
	case m.worker.slots <- struct{}{}:
		defer func() { <-m.worker.slots }()
	case <-ctx.Done():
		return nil, ctx.Err()
	}
	began := time.Now()
	var grades graded.Positions
	if p.grader != nil {
		if grades, err = p.grader.Grade(ctx, j.First, j.Games, 1, nil); err != nil {
			return nil, err
		}
	}
	local, playing := forSpan(p.local, j.span), time.Now()
	local.Progress = func(done int64) {
		if time.Since(playing)/time.Duration(done)*time.Duration(j.Games-done) <= m.prefetch {
			ready()
		}
	}
	t, err := m.worker.play(ctx, local)
	res.Took, res.Graded, res.GradeBytes = time.Since(began), p.grader != nil, len(grades)
	if err == nil {
		m.worker.played.Add(j.Games)
	}
	return append(t, grades...), err
}

// deliver sends a result until the coordinator has given its response. It goes on after the
// round has closed, so that a thread whose games do not get through takes no more jobs.
func (m *membership) deliver(res result, content []byte) error {
	res.Digest = digest(content)
	ownFailures := 0
	return retry(m.ctx, func(ctx context.Context) error {
		m.mu.Lock()
		// No round closes while the server is down. So once a whole later one has been
		// played, what still fails is this worker's own trouble. Once may be a link that flaps.
		alone := m.closed > res.Round
		m.mu.Unlock()
		err := m.send(ctx, res, content)
		m.mu.Lock()
		defer m.mu.Unlock()
		if err == nil {
			m.stuck = ""
		} else if alone {
			ownFailures++
			if ownFailures > 1 {
				m.stuck = fmt.Sprintf("it cannot send its games (%v)", err)
			}
		}
		return err
	})
}

// send uploads what a job has made, and reports it.
func (m *membership) send(ctx context.Context, res result, content []byte) error {
	if res.Failure == "" {
		// Each try has a name of its own, since the coordinator deletes what it has answered.
		res.Object = fmt.Sprintf("%s%s-%d", gamesPrefix, m.worker.id, m.worker.uploads.Add(1))
		if err := m.store.put(ctx, res.Object, content); err != nil {
			return err
		}
	}
	res.CPU = cputime.Used()
	resp, err := m.ask(ctx, m.store.run.subject("result"), res)
	if resp.Again {
		return errors.New("the coordinator could not fetch the games")
	}
	return err
}
