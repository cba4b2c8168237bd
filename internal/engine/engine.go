// Package engine gives any bot what a tournament engine has beside its search: play on a
// clock, and an opening book. Under it, uci and hub hold the words of those protocols,
// server is what they share when Kingmaker is the engine, and client what they share when it
// runs another.
package engine

import (
	"context"
	"math"
	"time"

	"github.com/kingmaker/kingmaker/bots"
	"github.com/kingmaker/kingmaker/internal/engine/clock"
	"github.com/kingmaker/kingmaker/nn"
	"github.com/kingmaker/kingmaker/rules"
)

// A delegator is a bot that leaves each move to one of several others.
type delegator interface {
	// Delegate draws lots, so it is called once for a move.
	Delegate(record *rules.Record) bots.Bot
}

// A timekeeper is a bot that shares out its own time, as an outside engine does.
type timekeeper interface {
	MoveOnClock(ctx context.Context, record *rules.Record, ceiling bots.Limits, clocks []clock.Clock) (bots.Choice, error)
}

// Mover returns the bot that is to make a bot's next move: its book, its noise or itself.
func Mover(bot bots.Bot, record *rules.Record) bots.Bot {
	if d, delegates := bot.(delegator); delegates {
		return Mover(d.Delegate(record), record)
	}
	return bot
}

// Move asks a bot for its move, given the clock of each seat. On a clock, a search has only
// the limits of ceiling beside its share of the time. A bot that is not on one, or that cannot be
// given limits, keeps its own.
func Move(ctx context.Context, bot bots.Bot, record *rules.Record, ceiling bots.Limits, clocks []clock.Clock) (bots.Choice, error) {
	own := clocks[record.State().Seat()]
	if !own.Limited() {
		return bot.Move(ctx, record)
	}
	switch mover := Mover(bot, record).(type) {
	case timekeeper:
		return mover.MoveOnClock(ctx, record, ceiling, clocks)
	case bots.Analyzer:
		return search(ctx, mover, record, ceiling, own), ctx.Err()
	default:
		return mover.Move(ctx, record)
	}
}

func search(ctx context.Context, bot bots.Analyzer, record *rules.Record, limits bots.Limits, own clock.Clock) bots.Choice {
	if moves := record.Legal(); len(moves) == 1 {
		return bots.Choice{Move: moves[0]}
	}
	pace, most := own.Allot(clock.Overhead)
	ctx, cancel := context.WithTimeout(ctx, most)
	defer cancel()
	if !FullWidth(limits) {
		limits.Pace, limits.Time = Tighter(limits.Pace, pace), Tighter(limits.Time, most)
	}
	a := bot.Analyze(ctx, record, limits, nil)
	a.Choice.Eval, a.Choice.Mate = a.Eval, a.Mate
	return a.Choice
}

// FullWidth reports whether limits ask for a search that follows every line to its depth. Any
// further limit would turn pruning on, so such a search is timed from outside.
func FullWidth(limits bots.Limits) bool {
	return limits.Depth > 0 && limits.Nodes == 0 && limits.Time == 0 && limits.Pace == 0
}

// Tighter is the lower of two limits, where zero is none.
func Tighter[T int | int64 | time.Duration](a, b T) T {
	if a == 0 || b == 0 {
		return max(a, b)
	}
	return min(a, b)
}

// Centipawns is the evaluation of a choice that was searched and is no mate. For a bot that tells
// only its expected result, it is the logit of that.
func Centipawns(choice bots.Choice) int {
	if choice.Eval != 0 {
		return choice.Eval
	}
	p := min(max(float64(choice.Score), 1e-6), 1-1e-6)
	return int(math.Round(nn.Scale * math.Log(p/(1-p))))
}

// OnClock makes bots that keep a clock of their own where nobody keeps one for them.
func OnClock(factory bots.Factory, control clock.Control, ceiling bots.Limits) bots.Factory {
	return func(seed uint64) (bots.Bot, error) {
		bot, err := factory(seed)
		if err != nil {
			return nil, err
		}
		return &clocked{bot, control.Start(), ceiling}, nil
	}
}

type clocked struct {
	bots.Bot
	clock   clock.Clock
	ceiling bots.Limits
}

func (c *clocked) Delegate(*rules.Record) bots.Bot { return c.Bot }

func (c *clocked) Move(ctx context.Context, record *rules.Record) (bots.Choice, error) {
	clocks := make([]clock.Clock, len(record.Game().Seats()))
	clocks[record.State().Seat()] = c.clock
	began := time.Now()
	choice, err := Move(ctx, c.Bot, record, c.ceiling, clocks)
	c.clock.Press(min(time.Since(began), c.clock.Left), 0) // there is no referee to lose on time to
	return choice, err
}
