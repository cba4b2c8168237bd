package cluster

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"math/rand/v2"
	"strings"
	"time"

	"github.com/nats-io/nats.go"
	"github.com/nats-io/nats.go/jetstream"
)

// auditOneIn is the share of one thread's time that goes into searching games again.
const auditOneIn = 200

// receive answers a result. What it fails to delete goes at the end of a round.
func (c *Coordinator) receive(msg *nats.Msg) {
	var res result
	if !c.keys.signed(msg) || json.Unmarshal(msg.Data, &res) != nil || res.Failure == "" && !strings.HasPrefix(res.Object, gamesPrefix) {
		answer(msg, response{Refusal: "its result is not signed with the run's token, or cannot be read"})
		return
	}
	resp, copied := c.takeResult(res)
	answer(msg, resp)
	c.wake()
	ctx, cancel := context.WithTimeout(context.Background(), requestTimeout)
	defer cancel()
	if copied {
		_ = c.store.queue.Purge(ctx, jetstream.WithPurgeSubject(c.store.jobSubject(res.Round, res.span)))
	}
	// The end of a round deletes all its objects with one request, where each alone takes
	// three. So only those go here that come too late for it, or would fill the store.
	if r := c.round.Load(); res.Failure == "" && (!resp.Accepted || r != nil && r.fetched.Load() > bucketBytes/4) {
		_ = c.store.objects.Delete(ctx, res.Object)
	}
}

// takeResult takes a result's games if they are still owed and pass the checks. copied
// says that the queue may hold another copy of their job.
func (c *Coordinator) takeResult(res result) (resp response, copied bool) {
	r := c.round.Load()
	if r == nil || res.Session != c.store.session || res.Job != digest(r.message(res.span)) {
		return response{}, false
	}
	worker, cpu, known := c.roster.report(res)
	if !known || worker.refusal != "" {
		return response{Again: !known, Refusal: worker.refusal}, false
	}
	r.mu.Lock()
	if res.Worker != c.roster.own {
		r.tally.CPU += cpu
	}
	o := r.ledger.find(res.span)
	if o != nil {
		o.checking++
	}
	r.mu.Unlock()
	if o == nil {
		return response{}, false
	}

	var made part
	var failure error
	if res.Failure == "" {
		made, resp = c.check(r, res, worker)
	} else {
		resp, failure = c.reproduce(r, res)
	}

	r.mu.Lock()
	defer r.mu.Unlock()
	o.checking--
	switch {
	case resp.Again:
	case r.ledger.find(res.span) == nil: // a copy has come in meanwhile
	case failure != nil:
		r.failure = failure
	case resp.Refusal != "":
		o.lost = true
	default:
		r.ledger.complete(o, time.Now(), min(res.Took, 24*time.Hour))
		r.accepted[res.First] = made
		r.tally.Games[worker.name] += res.Games
		r.done += res.Games
		if r.local.Progress != nil && r.ctx.Err() == nil {
			r.local.Progress(r.done)
		}
		return response{Accepted: true}, o.copies > 0
	}
	return resp, false
}

// check fetches a result's transcript and replays it. It also searches one game and one lesson
// again in a worker's first result, and in as many later ones as it has time for.
func (c *Coordinator) check(r *round, res result, worker member) (part, response) {
	ctx, cancel := context.WithTimeout(r.ctx, 4*requestTimeout)
	defer cancel()
	var content []byte
	tries := 0
	err := retry(ctx, func(ctx context.Context) (err error) {
		// A replica may lag a little behind the one that took the upload.
		tries++
		if tries == 5 {
			defer cancel()
		}
		content, err = c.store.get(ctx, res.Object)
		return err
	})
	if err != nil || digest(content) != res.Digest {
		return part{}, response{Again: true}
	}
	r.fetched.Add(int64(len(content)))
	made, err := r.unpack(res, content)
	if began := time.Now(); err == nil && res.Worker != c.roster.own && (r.auditDue(began) || !worker.audited) {
		if err = r.audit(res, made); err == nil {
			c.roster.noteCheck(res.Worker, "")
		}
		r.mu.Lock()
		r.nextAudit = began.Add(auditOneIn * time.Since(began))
		r.mu.Unlock()
	}
	switch {
	case r.ctx.Err() != nil:
		return part{}, response{Again: true}
	case err != nil:
		refusal := fmt.Sprintf("its %v fail the check (%v)", res.span, err)
		c.roster.noteCheck(res.Worker, refusal)
		return part{}, response{Refusal: refusal}
	}
	return made, response{}
}

// unpack replays a result's games, and checks its grades or makes them.
func (r *round) unpack(res result, content []byte) (made part, err error) {
	if res.GradeBytes < 0 || res.GradeBytes > len(content) {
		return made, errors.New("its grades are longer than all that it sent")
	}
	end := len(content) - res.GradeBytes
	if made.Shard, err = transcript(content[:end]).replay(r.ctx, forSpan(r.local, res.span)); err != nil {
		return made, err
	}
	if !res.Graded {
		made.grades, err = r.grader.Grade(r.ctx, res.First, res.Games, 1, nil)
		return made, err
	}
	made.grades = content[end:]
	return made, made.grades.Check(r.local.Game.Rules)
}

func (r *round) audit(res result, made part) error {
	if lessons := r.grader.Among(res.First, res.Games); res.Graded && len(lessons) > 0 && !bytes.HasPrefix(made.grades, r.grader.Lesson(lessons[0])) {
		return fmt.Errorf("the lesson of game %d: the coordinator finds other grades", lessons[0])
	}
	return audit(r.ctx, r.local, made.Shard, made.Games[rand.IntN(len(made.Games))])
}

// reproduce plays a job at which a worker has failed. Games do not depend on who plays them, so
// either the worker is at fault and is turned away, or nobody can play them.
func (c *Coordinator) reproduce(r *round, res result) (response, error) {
	if res.Worker == c.roster.own {
		return response{}, errors.New(res.Failure)
	}
	if err := forSpan(r.local, res.span).Play(r.ctx, nil); err != nil {
		return response{}, err
	}
	refusal := fmt.Sprintf("it fails at %v, which the coordinator can play (%.300s)", res.span, res.Failure)
	c.roster.noteCheck(res.Worker, refusal)
	return response{Refusal: refusal}, nil
}

// auditDue is true for one caller at a time, who then sets the time of the next.
func (r *round) auditDue(now time.Time) bool {
	r.mu.Lock()
	defer r.mu.Unlock()
	due := !now.Before(r.nextAudit)
	if due {
		r.nextAudit = now.Add(time.Hour)
	}
	return due
}
