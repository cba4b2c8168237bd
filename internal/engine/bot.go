package engine

import (
	"context"
	"errors"
	"math/rand/v2"
	"slices"

	"github.com/kingmaker/kingmaker/bots"
	"github.com/kingmaker/kingmaker/internal/engine/clock"
	"github.com/kingmaker/kingmaker/internal/sys/seed"
	"github.com/kingmaker/kingmaker/rules"
)

// These keep the lots of the noise and of the book apart from each other, and from the thinker's.
const noiseStream, bookStream = 1, 2

// ErrNoSearch is the error for a bot that cannot say what it sees.
var ErrNoSearch = errors.New("it gives no lines of play: choose a bot that searches")

// ErrRoll is the error for a player who would choose a roll.
var ErrRoll = errors.New("the dice make the next move")

// A Bot plays from its book, or else now and then at random, or else by its Thinker.
type Bot struct {
	Thinker bots.Bot
	Seed    uint64
	Book    *Book // or nil
	// Noise is the chance of a random move. If it is Careless, that is no move that loses ground.
	Noise    float64
	Careless bool
	// Ceiling bounds a search beside its share of a clock.
	Ceiling bots.Limits
	// Clock is the control that it plays by where nobody keeps its time.
	Clock clock.Control

	noiseLots, bookLots *rand.Rand
}

// An Outsider is a thinker in another process. It shares out its own time, and can fail.
type Outsider interface {
	// Search is given each seat's clock, or nil.
	Search(ctx context.Context, record *rules.Record, limits bots.Limits, clocks []clock.Clock) (bots.Analysis, error)
}

// Move implements [bots.Bot].
func (b *Bot) Move(ctx context.Context, record *rules.Record) (choice bots.Choice, err error) {
	if rules.Rolling(record.State()) {
		return choice, ErrRoll
	}
	var clocks []clock.Clock
	if b.Clock != (clock.Control{}) {
		clocks = slices.Repeat([]clock.Clock{b.Clock.StartAhead()}, len(record.Game().Seats()))
	}
	err = b.Choose(ctx, &choice, record, clocks)
	return choice, err
}

// Choose is given each seat's clock, or nil. A thinker that is not on a clock, or that cannot be given
// limits, keeps its own. It fills the choice in place, since to copy one shows in the play of quick bots.
func (b *Bot) Choose(ctx context.Context, choice *bots.Choice, record *rules.Record, clocks []clock.Clock) (err error) {
	if b.Book != nil || b.Noise > 0 {
		if m, found := b.Unthinking(record, true); found {
			*choice = bots.Choice{Move: m}
			return nil
		}
	}
	if clocks != nil && clocks[record.State().Seat()].Limited() {
		switch thinker := b.Thinker.(type) {
		case Outsider:
			found, err := thinker.Search(ctx, record, b.Ceiling, clocks)
			*choice = found.Choice
			return err
		case bots.Analyzer:
			*choice = searchOnClock(ctx, thinker, record, b.Ceiling, clocks[record.State().Seat()])
			return ctx.Err()
		}
	}
	c, err := b.Thinker.Move(ctx, record)
	choice.Move, choice.Nodes, choice.Depth, choice.Score, choice.Eval, choice.Mate = c.Move, c.Nodes, c.Depth, c.Score, c.Eval, c.Mate
	return err
}

func searchOnClock(ctx context.Context, bot bots.Analyzer, record *rules.Record, limits bots.Limits, own clock.Clock) bots.Choice {
	if moves := record.Legal(); len(moves) == 1 {
		return bots.Choice{Move: moves[0]}
	}
	pace, most := own.Allot(clock.Overhead)
	ctx, cancel := context.WithTimeout(ctx, most)
	defer cancel()
	if !limits.FullWidth() {
		limits.Pace, limits.Time = Tighter(limits.Pace, pace), Tighter(limits.Time, most)
	}
	return bot.Analyze(ctx, record, limits, nil).Choice
}

// Unthinking finds the move of the book or of the noise, if either has one. It draws lots, so it is
// called once for a move.
func (b *Bot) Unthinking(record *rules.Record, useBook bool) (m rules.Move, found bool) {
	if useBook && b.Book != nil {
		if moves := b.Book.legalMoves(record); len(moves) > 0 {
			return moves[b.lots(&b.bookLots, bookStream).IntN(len(moves))], true
		}
	}
	if b.Noise == 0 || b.lots(&b.noiseLots, noiseStream).Float64() >= b.Noise {
		return 0, false
	}
	moves := record.Legal()
	if gainer, ok := record.State().(rules.Gainer); ok && b.Careless {
		moves = slices.DeleteFunc(slices.Clone(moves), func(m rules.Move) bool { return gainer.Gain(m) < 0 })
	}
	if len(moves) == 0 {
		return 0, false
	}
	return moves[b.noiseLots.IntN(len(moves))], true
}

func (b *Bot) lots(rng **rand.Rand, stream uint64) *rand.Rand {
	if *rng == nil {
		*rng = seed.Rand(b.Seed, stream)
	}
	return *rng
}

// Analyze asks the thinker what it sees. The book and the noise have no say.
func (b *Bot) Analyze(ctx context.Context, record *rules.Record, limits bots.Limits) (bots.Analysis, error) {
	switch thinker := b.Thinker.(type) {
	case Outsider:
		limits.Lines = max(limits.Lines, 1) // which asks for the line too
		found, err := thinker.Search(ctx, record, limits, nil)
		if err == nil && found.Depth == 0 {
			err = errors.New("the engine gave no score")
		}
		return found, err
	case bots.Analyzer:
		return thinker.Analyze(ctx, record, limits, nil), ctx.Err()
	}
	return bots.Analysis{}, ErrNoSearch
}

// Close implements [bots.Bot].
func (b *Bot) Close() error { return b.Thinker.Close() }
