package server

import (
	"context"
	"fmt"
	"slices"
	"sync/atomic"
	"time"

	"github.com/kingmaker/kingmaker/bots"
	"github.com/kingmaker/kingmaker/internal/engine"
	"github.com/kingmaker/kingmaker/rules"
)

// finishTime is how long a search may go on when its input has ended or another
// is asked for, as happens when a script rather than a GUI sends the commands.
const finishTime = 2 * time.Second

// A task is one search under way. Only the command loop calls start, running,
// ponderHit, finish and stop; the last four do nothing on nil.
type task struct {
	out     *output
	began   time.Time
	request Request
	bot     *engine.Bot   // nil if there is nothing to search
	record  *rules.Record // the task's own
	plan    plan

	cancel    context.CancelFunc
	pondering bool
	alarm     *time.Timer
	// After softEnd, unless it is nil, no new depth is begun.
	softEnd atomic.Pointer[time.Time]
	// released is closed when the answer may be sent, and done when it has been.
	released, done chan struct{}
}

func (t *task) start(ctx context.Context) {
	ctx, t.cancel = context.WithCancel(ctx)
	t.released, t.done = make(chan struct{}), make(chan struct{})
	t.pondering = t.request.Ponder && !t.request.Infinite
	limits := bots.Limits{Depth: t.plan.depth, Nodes: t.plan.nodes}
	if !t.request.Infinite && !t.request.Ponder {
		// The search reads the clock sooner than an alarm rings on a busy core, but that turns pruning on.
		if !limits.FullWidth() {
			limits.Pace = t.plan.pace
			if t.plan.most > 0 {
				limits.Time = max(time.Microsecond, t.plan.most-time.Since(t.began))
			}
		}
		t.startClock(t.began, limits.Pace > 0)
	}
	limits.Lines = t.request.Lines
	go func() {
		defer close(t.done)
		line := t.think(ctx, limits)
		select {
		case <-t.released:
		case <-ctx.Done():
		}
		t.out.say(t.out.dialect.Done(t.record, line[:min(2, len(line))])...)
	}()
}

// startClock times the search from outside, and keeps it to its pace unless it does that itself.
func (t *task) startClock(now time.Time, paced bool) {
	if t.plan.pace > 0 && !paced {
		// A depth takes about as long as all before it, so searches average the pace.
		t.softEnd.Store(new(now.Add(t.plan.pace * 2 / 3)))
	}
	if t.plan.most > 0 {
		t.alarm = time.AfterFunc(time.Until(now.Add(t.plan.most)), t.cancel)
	}
	close(t.released)
}

func (t *task) running() bool { return t != nil && !closed(t.done) }

func (t *task) ponderHit() {
	if t != nil && t.pondering {
		t.pondering = false
		t.startClock(time.Now(), false)
	}
}

// finish is stop, after a little time for a search that would end by itself.
func (t *task) finish() {
	if t.running() && closed(t.released) {
		select {
		case <-t.done:
		case <-time.After(finishTime):
		}
	}
	t.stop()
}

// stop returns when the answer has been sent.
func (t *task) stop() {
	if t == nil {
		return
	}
	if t.alarm != nil {
		t.alarm.Stop()
	}
	t.cancel()
	<-t.done
}

func closed(signal <-chan struct{}) bool {
	select {
	case <-signal:
		return true
	default:
		return false
	}
}

// think returns the expected play, which is empty if there is no move to give.
func (t *task) think(ctx context.Context, limits bots.Limits) (line []rules.Move) {
	defer func() {
		if fault := recover(); fault != nil {
			t.out.complain(fmt.Errorf("the bot crashed: %v", fault))
			line = nil
		}
	}()
	if t.bot == nil || len(t.record.Legal()) == 0 {
		return nil
	}
	if rules.Rolling(t.record.State()) {
		t.out.complain(engine.ErrRoll)
		return nil
	}
	if m, found := t.bot.Unthinking(t.record, !t.request.Analysis); found {
		return t.answer(bots.Choice{Move: m})
	}
	if analyzer, searches := t.bot.Thinker.(bots.Analyzer); searches {
		return t.analyze(ctx, analyzer, limits)
	}
	return t.ask(ctx, t.bot.Thinker)
}

func (t *task) analyze(ctx context.Context, bot bots.Analyzer, limits bots.Limits) []rules.Move {
	// Ending the search must not end ctx, which would send the answer to a GUI that is pondering.
	ctx, enough := context.WithCancel(ctx)
	defer enough()
	var last bots.Analysis
	best := bot.Analyze(ctx, t.record, limits, func(a bots.Analysis) {
		last = a
		t.report(a)
		end := t.softEnd.Load()
		mated := a.Mate > 0 && int64(a.Mate+1)/2 <= t.request.Mate && !t.request.Infinite
		if mated || end != nil && time.Now().After(*end) {
			enough()
		}
	})
	if best.Nodes != last.Nodes || best.Move != last.Move {
		t.report(best)
	}
	return best.Line
}

// ask takes a move from a bot that cannot be given limits.
func (t *task) ask(ctx context.Context, bot bots.Bot) []rules.Move {
	choice, err := bot.Move(ctx, t.record)
	if err != nil && ctx.Err() == nil {
		t.out.complain(err)
		return nil
	}
	if !slices.Contains(t.record.Legal(), choice.Move) { // it was stopped before it had one
		choice = bots.Choice{Move: t.record.Legal()[0]}
	}
	return t.answer(choice)
}

func (t *task) answer(choice bots.Choice) []rules.Move {
	line := []rules.Move{choice.Move}
	t.report(bots.Analysis{Choice: choice, Line: line})
	return line
}

func (t *task) report(a bots.Analysis) {
	t.out.say(t.out.dialect.Info(t.record, a, max(time.Since(t.began), time.Microsecond))...)
}
