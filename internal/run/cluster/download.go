package cluster

import (
	"context"
	"errors"
	"fmt"
	"regexp"

	"github.com/nats-io/nats.go"

	"github.com/kingmaker/kingmaker/internal/formats/openings"
	"github.com/kingmaker/kingmaker/internal/run/distill"
	"github.com/kingmaker/kingmaker/nn"
	"github.com/kingmaker/kingmaker/rules"
	"github.com/kingmaker/kingmaker/selfplay"
)

// prepared is the last models and openings that a worker fetched, and how they were to be played.
type prepared struct {
	model, policy, openings string // their checksums
	work                    selfplay.Work
	local                   selfplay.Job
	grader                  *distill.Grader // nil if the lessons are left to the coordinator
}

// prepare fetches what a job names, once, and keeps the searchers made for it from job to job.
func (m *membership) prepare(ctx context.Context, j job) (p prepared, err error) {
	m.fetching.Lock()
	defer m.fetching.Unlock()
	p = m.prepared
	if ctx.Err() != nil || p.model == j.Model && p.policy == j.Policy && p.openings == j.Openings && p.work.Terms == j.Terms {
		return p, ctx.Err()
	}
	if p.model != j.Model {
		if p.work.Value, err = m.fetchModel(ctx, nn.ValueKind, j.Model); err != nil {
			return p, fmt.Errorf("the model: %w", err)
		}
	}
	if p.openings != j.Openings {
		if p.work.Openings, err = m.fetchOpenings(ctx, j.Openings); err != nil {
			return p, fmt.Errorf("the openings: %w", err)
		}
	}
	p.model, p.policy, p.openings, p.grader = j.Model, j.Policy, j.Openings, nil
	p.work.Terms, p.work.Game, p.work.Tables = j.Terms, m.setup.game, m.setup.tables
	if j.Lessons.Every > 0 && j.Floats == m.worker.floats {
		if p.work.Policy, err = m.fetchModel(ctx, nn.PolicyKind, j.Policy); err == nil {
			p.grader, err = p.work.Grader()
		}
		if err != nil {
			return p, fmt.Errorf("the policy: %w", err)
		}
	}
	if p.local, err = p.work.Job(); err == nil {
		m.prepared = p
	}
	return p, err
}

func (m *membership) fetchModel(ctx context.Context, kind nn.Kind, checksum string) (*nn.Network, error) {
	content, err := m.download(ctx, "the model", modelPrefix, checksum)
	if err != nil {
		return nil, err
	}
	net := new(nn.Network)
	if err := net.UnmarshalBinary(content); err != nil {
		return nil, err
	}
	return net, net.Check(kind, m.setup.game.Rules, m.setup.game.EncoderOf(net))
}

func (m *membership) fetchOpenings(ctx context.Context, checksum string) ([]*rules.Record, error) {
	if checksum == "" {
		return nil, nil
	}
	content, err := m.download(ctx, "the openings", openingsPrefix, checksum)
	if err != nil {
		return nil, err
	}
	return openings.Unpack(content, m.setup.game)
}

// download tries until ctx ends with the job's round. The worker is stuck if the server denies
// it, or if it has failed through several rounds in a row, which others could play. Any other
// failure may be the server's, and a download that a short round cuts off is none.
func (m *membership) download(ctx context.Context, what, prefix, checksum string) (content []byte, err error) {
	const roundsOfPatience, triesBeforeWarning = 2, 8
	var failure error
	tries := 0
	err = retry(ctx, func(try context.Context) (err error) {
		if content, err = m.store.get(try, prefix+checksum); err == nil && digest(content) != checksum {
			err = errors.New("it is not the one that the job names")
		}
		if err != nil && ctx.Err() == nil {
			failure, tries = err, tries+1
			if tries == triesBeforeWarning {
				m.worker.Notef("cannot download %s (%v): trying again", what, err)
			}
		}
		if denial := m.readDenial(); err != nil && denial != nil {
			m.setStuck(what, denial)
		}
		return err
	})
	switch {
	case err == nil:
		m.failedDownloads = 0
	case failure != nil:
		m.failedDownloads++
		if m.failedDownloads >= roundsOfPatience {
			m.setStuck(what, failure)
		}
	}
	return content, err
}

func (m *membership) setStuck(what string, cause error) {
	m.mu.Lock()
	defer m.mu.Unlock()
	m.stuck = fmt.Sprintf("it cannot download %s (%v)", what, cause)
}

// readSubject matches the requests by which a worker reads a run's streams, and captures the run.
var readSubject = regexp.MustCompile(`\$JS\.API\.(?:STREAM\.INFO|STREAM\.MSG\.GET|DIRECT\.GET|CONSUMER\.(?:CREATE|INFO|MSG\.NEXT))\.(?:OBJ_kingmaker|KINGMAKER)_([\w-]+)`)

// readDenial is the server's last error, if that forbade reading this run's streams.
func (m *membership) readDenial() error {
	err := m.worker.link.LastError()
	if errors.Is(err, nats.ErrPermissionViolation) {
		if match := readSubject.FindStringSubmatch(err.Error()); match != nil && runName(match[1]) == m.store.run {
			return err
		}
	}
	return nil
}
