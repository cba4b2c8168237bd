package cluster

import (
	"context"
	"errors"
	"fmt"
	"time"

	"github.com/nats-io/nats.go/jetstream"

	"github.com/kingmaker/kingmaker/internal/sys/cputime"
)

// handle sees a job through, and calls ready when its thread can take another. A lost
// acknowledgement only has the job played twice, so none is checked.
func (s *shift) handle(msg jetstream.Msg, deadline time.Duration, ready func()) {
	defer ready()
	j, err := parseJob(msg.Data())
	if err != nil {
		s.worker.Notef("dropped a job of %s: %v", s.store.run, err)
		_ = msg.Term()
		return
	}
	ctx, release := s.during(&j)
	defer release()
	go func() {
		for sleep(ctx, deadline/4) {
			_ = msg.InProgress()
		}
	}()
	res := result{Session: s.store.session, Round: j.Round, span: j.span, Job: digest(msg.Data()), Worker: s.worker.id}
	t, err := s.play(ctx, j, &res.Took, ready)
	if ready(); ctx.Err() == nil {
		if err != nil {
			res.Failure = fmt.Sprintf("%.300s", err)
		}
		err = s.deliver(res, t)
	} else {
		err = ctx.Err()
	}
	if err != nil && s.ctx.Err() != nil {
		_ = msg.Nak() // the worker is leaving, and another can have the job at once
	} else {
		_ = msg.Ack() // the coordinator has answered, or closed the round
	}
}

func (s *shift) play(ctx context.Context, j job, took *time.Duration, ready func()) (transcript, error) {
	local, err := s.prepare(ctx, j)
	if err != nil {
		return nil, err
	}
	select {
	case s.worker.slots <- struct{}{}:
		defer func() { <-s.worker.slots }()
	case <-ctx.Done():
		return nil, ctx.Err()
	}
	began := time.Now()
	local = narrow(local, j.span)
	local.Progress = func(done int64) {
		if time.Since(began)/time.Duration(done)*time.Duration(j.Games-done) <= s.lead {
			ready()
		}
	}
	t, err := s.worker.play(ctx, local)
	if *took = time.Since(began); err == nil {
		s.worker.played.Add(j.Games)
	}
	return t, err
}

// deliver sends a result until the coordinator has given its verdict. It goes on after the
// round has closed, so that a thread whose games do not get through takes no more jobs.
func (s *shift) deliver(res result, t transcript) error {
	res.Digest = digest(t)
	ownFailures := 0
	return retry(s.ctx, func(ctx context.Context) error {
		s.mu.Lock()
		// No round closes while the server is down. So once a whole later one has been
		// played, what still fails is this worker's own trouble. Once may be a link that flaps.
		alone := s.closed > res.Round
		s.mu.Unlock()
		err := s.send(ctx, res, t)
		s.mu.Lock()
		defer s.mu.Unlock()
		if err == nil {
			s.stuck = ""
		} else if alone {
			if ownFailures++; ownFailures > 1 {
				s.stuck = fmt.Sprintf("it cannot send its games (%v)", err)
			}
		}
		return err
	})
}

// send uploads a transcript, and reports it.
func (s *shift) send(ctx context.Context, res result, t transcript) error {
	if res.Failure == "" {
		// Each try has a name of its own, since the coordinator deletes what it has answered.
		res.Object = fmt.Sprintf("%s%s-%d", gamesPrefix, s.worker.id, s.worker.uploads.Add(1))
		if err := s.store.put(ctx, res.Object, t); err != nil {
			return err
		}
	}
	res.CPU = cputime.Used()
	v, err := s.ask(ctx, s.store.run.subject("result"), res)
	if v.Again {
		return errors.New("the coordinator could not fetch the games")
	}
	return err
}
