package live

import (
	"context"
	"slices"
	"time"

	"github.com/kingmaker/kingmaker/games"
	"github.com/kingmaker/kingmaker/internal/sys/seed"
	"github.com/kingmaker/kingmaker/internal/web/table"
)

// A task is what a table waits for at a revision: a roll, a bot's move, or its answer
// to an offer. The zero task is none.
type task struct {
	rev   int
	roll  bool
	bot   string
	offer int
}

// A job is a task under way.
type job struct {
	task   task
	cancel context.CancelFunc
}

func (h *Hub) hasBot(d *games.Definition) func(string) bool {
	return func(id string) bool {
		_, err := h.Roster.Find(d, id)
		return id != "" && err == nil
	}
}

func (l *liveTable) wanted() task {
	if len(l.sessions) == 0 || l.trouble != nil {
		return task{}
	}
	if l.table.RollDue() {
		return task{rev: l.table.Rev, roll: true}
	}
	if _, asked := l.table.BotAsked(); asked {
		return task{rev: l.table.Rev, offer: l.table.Offer.ID}
	}
	// A bot's move would make an offer lapse, so it waits for those who are here to answer.
	if offer := l.table.Offer; offer != nil && slices.ContainsFunc(offer.Waiting, l.online) {
		return task{}
	}
	if bot := l.table.BotToMove(); bot != "" {
		return task{rev: l.table.Rev, bot: bot}
	}
	return task{}
}

// schedule starts the job that the table needs, and stops one that it no longer does.
// There is a job only while there is a session, which keeps the table in memory.
func (l *liveTable) schedule() {
	wanted := l.wanted()
	if l.job != nil && l.job.task != wanted {
		l.job.cancel()
		l.job = nil
	}
	if l.job != nil || wanted == (task{}) {
		return
	}
	ctx, cancel := context.WithCancel(l.hub.ctx)
	j, think := &job{wanted, cancel}, l.prepare(wanted)
	l.job = j
	l.hub.jobs.Go(func() {
		defer cancel()
		act, err := think(ctx)
		l.mu.Lock()
		defer l.mu.Unlock()
		if ctx.Err() != nil {
			return
		}
		l.job = nil
		if err == nil {
			err = l.changeLocked(unlessStale(wanted.rev, act))
		}
		l.fail(err)
	})
}

// unlessStale drops a bot's action if the game has ended on time just before it.
func unlessStale(rev int, act action) action {
	return func(t *table.Table, env table.Env) error {
		if t.Rev != rev {
			return nil
		}
		return act(t, env)
	}
}

// rollDelay lets the players see a move before the roll that follows it.
const rollDelay = 350 * time.Millisecond

// rollAfter draws the roll within the change that stores it, so that nobody sees one that does not stand.
func rollAfter(delay time.Duration) func(context.Context) (action, error) {
	return func(ctx context.Context) (action, error) {
		select {
		case <-time.After(delay):
		case <-ctx.Done():
		}
		return func(t *table.Table, _ table.Env) error {
			t.Roll()
			return nil
		}, nil
	}
}

// prepare returns the work of a task, with its own copy of all that it needs.
func (l *liveTable) prepare(t task) func(context.Context) (action, error) {
	if t.roll {
		return rollAfter(min(l.table.Delay(), rollDelay))
	}
	roster, d := l.hub.Roster, l.table.Definition()
	record, _ := l.table.Record(l.table.Ply) // that ply is always there
	if seat, asked := l.table.BotAsked(); asked {
		return func(ctx context.Context) (action, error) {
			accept := roster.AcceptsDraw(ctx, d, record, seat)
			return func(t *table.Table, env table.Env) error {
				t.BotAnswers(accept, env)
				return nil
			}, nil
		}
	}
	budget := l.table.MoveTime()
	moveSeed, paced := seed.Derive(l.table.Seed, uint64(t.rev)), time.After(min(l.table.Delay(), budget))
	return func(ctx context.Context) (action, error) {
		bot, err := roster.Find(d, t.bot)
		if err != nil {
			return nil, err
		}
		m, err := roster.Move(ctx, bot, record, moveSeed, budget)
		select {
		case <-paced:
		case <-ctx.Done():
		}
		return func(t *table.Table, _ table.Env) error { return t.Play(m) }, err
	}
}
