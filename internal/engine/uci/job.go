package uci

import (
	"context"
	"fmt"
	"slices"
	"strings"
	"sync/atomic"
	"time"

	"github.com/kingmaker/kingmaker/bots"
	"github.com/kingmaker/kingmaker/rules"
)

// settleTime is how long a search may go on when its input has ended or another
// go has come, as happens when a script rather than a GUI sends the commands.
const settleTime = 2 * time.Second

// A job is one go command under way. Only the command loop calls start, running,
// ponderHit, settle and stop; the last four do nothing on nil.
type job struct {
	out    *output
	began  time.Time
	bot    bots.Bot      // nil if there is nothing to search
	record *rules.Record // the job's own
	plan   plan

	cancel    context.CancelFunc
	pondering bool
	alarm     *time.Timer
	// After softEnd, unless it is nil, no new depth is begun.
	softEnd atomic.Pointer[time.Time]
	// released is closed when bestmove may be sent, and done when it has been.
	released, done chan struct{}
}

func (j *job) start(ctx context.Context, infinite, ponder bool) {
	ctx, j.cancel = context.WithCancel(ctx)
	j.released, j.done = make(chan struct{}), make(chan struct{})
	j.pondering = ponder && !infinite
	limits := bots.Limits{Depth: j.plan.depth, Nodes: j.plan.nodes}
	if !infinite && !ponder {
		// The search reads the clock sooner than an alarm rings on a busy core, but
		// a time limit would turn pruning on in a full-width one.
		if limits.Depth == 0 || limits.Nodes > 0 {
			limits.Pace = j.plan.share
			if j.plan.hard > 0 {
				limits.Time = max(time.Microsecond, j.plan.hard-time.Since(j.began))
			}
		}
		j.startClock(j.began, limits.Pace > 0)
	}
	go func() {
		defer close(j.done)
		answer := j.think(ctx, limits)
		select {
		case <-j.released:
		case <-ctx.Done():
		}
		j.out.printf("bestmove %s", answer)
	}()
}

// startClock times the search from outside, and keeps it to its share unless it paces itself.
func (j *job) startClock(now time.Time, paced bool) {
	if j.plan.share > 0 && !paced {
		// A depth takes about as long as all before it, so searches average the share.
		j.softEnd.Store(new(now.Add(j.plan.share * 2 / 3)))
	}
	if j.plan.hard > 0 {
		j.alarm = time.AfterFunc(time.Until(now.Add(j.plan.hard)), j.cancel)
	}
	close(j.released)
}

func (j *job) running() bool { return j != nil && !closed(j.done) }

func (j *job) ponderHit() {
	if j != nil && j.pondering {
		j.pondering = false
		j.startClock(time.Now(), false)
	}
}

// settle is stop, after a little time for a search that would end by itself.
func (j *job) settle() {
	if j.running() && closed(j.released) {
		select {
		case <-j.done:
		case <-time.After(settleTime):
		}
	}
	j.stop()
}

// stop returns when bestmove has been sent.
func (j *job) stop() {
	if j == nil {
		return
	}
	if j.alarm != nil {
		j.alarm.Stop()
	}
	j.cancel()
	<-j.done
}

func closed(signal <-chan struct{}) bool {
	select {
	case <-signal:
		return true
	default:
		return false
	}
}

// think returns the words that follow "bestmove".
func (j *job) think(ctx context.Context, limits bots.Limits) (answer string) {
	defer func() {
		if fault := recover(); fault != nil {
			j.out.complain(fmt.Errorf("the bot crashed: %v", fault))
			answer = noMove
		}
	}()
	if j.bot == nil {
		return noMove
	}
	if len(j.record.Legal()) == 0 {
		j.reportEnding()
		return noMove
	}
	analyzer, searches := j.bot.(bots.Analyzer)
	if !searches {
		return j.ask(ctx)
	}
	var last bots.Analysis
	best := analyzer.Analyze(ctx, j.record, limits, func(a bots.Analysis) {
		last = a
		j.report(a)
		if end := j.softEnd.Load(); end != nil && time.Now().After(*end) {
			j.cancel()
		}
	})
	if best.Nodes != last.Nodes || best.Move != last.Move {
		j.report(best)
	}
	return strings.Join(j.format(best.Line[:min(2, len(best.Line))]), " ponder ")
}

// ask takes a move from a bot that cannot be given limits.
func (j *job) ask(ctx context.Context) string {
	choice, err := j.bot.Move(ctx, j.record)
	if err != nil && ctx.Err() == nil {
		j.out.complain(err)
		return noMove
	}
	if !slices.Contains(j.record.Legal(), choice.Move) { // it was stopped before it had one
		choice = bots.Choice{Move: j.record.Legal()[0]}
	}
	move := j.format([]rules.Move{choice.Move})[0]
	if choice.Depth > 0 {
		j.report(bots.Analysis{Choice: choice, Line: []rules.Move{choice.Move}, Eval: centipawns(choice.Score)})
	} else {
		j.out.printf("info depth 0 nodes 0 time %d pv %s", time.Since(j.began).Milliseconds(), move)
	}
	return move
}

func (j *job) format(line []rules.Move) []string {
	return formatLine(j.record.Game(), j.record.State(), line)
}

func (j *job) report(a bots.Analysis) {
	spent := max(time.Since(j.began), time.Microsecond)
	j.out.printf("info depth %d score %s nodes %d nps %.0f time %d pv %s", a.Depth, formatScore(a),
		a.Nodes, float64(a.Nodes)/spent.Seconds(), spent.Milliseconds(), strings.Join(j.format(a.Line), " "))
}

func (j *job) reportEnding() {
	score := "cp 0"
	if outcome, _ := j.record.Outcome(); outcome.Scores[j.record.State().Seat()] == 0 {
		score = "mate 0"
	}
	j.out.printf("info depth 0 score %s", score)
}
