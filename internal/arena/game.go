package arena

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"strings"
	"time"

	"github.com/kingmaker/kingmaker/bots"
	"github.com/kingmaker/kingmaker/internal/engine"
	"github.com/kingmaker/kingmaker/internal/engine/clock"
	"github.com/kingmaker/kingmaker/internal/sys/seed"
	"github.com/kingmaker/kingmaker/rules"
)

// Effort is what a bot spent on its moves. A move that was the only legal one does
// not count, since most bots play it at once.
type Effort struct {
	Moves int
	Nodes int64
	// Time is by the wall clock, less any time for which the program was suspended.
	Time time.Duration
}

func (e *Effort) add(other Effort) {
	e.Moves += other.Moves
	e.Nodes += other.Nodes
	e.Time += other.Time
}

// timeLoss begins the reason of a forfeit on time.
const timeLoss = "it lost on time"

var errOutOfTime = errors.New(timeLoss)

// A game is one that has ended.
type game struct {
	record  *rules.Record
	opening int // plies that the opening gave
	// played has the bots' moves, and controls each seat's. Both are lost when a game is read back.
	played   []playedMove
	controls []clock.Control
	outcome  rules.Outcome
	efforts  [rules.MaxSeats]Effort
	// forfeit, unless empty, is why the bot in the seat to move lost.
	forfeit string
}

type playedMove struct {
	bots.Choice
	spent time.Duration
	// only says that there was no other move.
	only bool
}

// failed reports a forfeit that may show a bot to be broken, as a loss on time does not.
func (g *game) failed() bool { return g.forfeit != "" && !strings.HasPrefix(g.forfeit, timeLoss) }

// A referee runs one game.
type referee struct {
	game
	entrants    []entrant // by seat, as are bots and clocks
	bots        []bots.Bot
	clocks      []clock.Clock
	margin      time.Duration
	stopwatch   *clock.Stopwatch
	adjudicator adjudicator
}

// play finishes a record, with an entrant for each seat.
func (t Tournament) play(ctx context.Context, record *rules.Record, entrants []entrant, gameSeed uint64) (game, error) {
	r := &referee{
		game: game{record: record, opening: len(record.Moves())}, entrants: entrants, margin: t.TimeMargin,
		stopwatch: clock.NewStopwatch(), adjudicator: adjudicator{Adjudication: t.Adjudication},
	}
	defer r.stopwatch.Stop()
	for seat, e := range entrants {
		bot, err := e.New(seed.Derive(gameSeed, uint64(seat)))
		if err != nil {
			return game{}, fmt.Errorf("%s cannot start: %w", e.Name, err)
		}
		defer bot.Close() // a failure here changes no result
		r.bots, r.controls, r.clocks = append(r.bots, bot), append(r.controls, e.control), append(r.clocks, e.control.Start())
	}
	for !record.Ended() {
		if outcome, ends := r.adjudicator.verdict(record); ends {
			r.outcome = outcome
			return r.game, nil
		}
		err := r.move(ctx)
		if ctx.Err() != nil {
			return game{}, ctx.Err()
		}
		if err != nil {
			r.forfeit, r.outcome = cmp.Or(strings.TrimSpace(err.Error()), "it failed"), forfeited(record)
			if errors.Is(err, errOutOfTime) {
				r.outcome.Reason = "time forfeit"
			}
			return r.game, nil
		}
	}
	r.outcome, _ = record.Outcome()
	return r.game, nil
}

func (r *referee) move(ctx context.Context) error {
	seat := r.record.State().Seat()
	own := r.clocks[seat]
	if own.Limited() {
		var cancel context.CancelFunc
		ctx, cancel = clock.WithTimeout(ctx, own.Left+r.margin, errOutOfTime)
		defer cancel()
	}
	began := r.stopwatch.Elapsed()
	choice, err := engine.Move(ctx, r.bots[seat], r.record, r.entrants[seat].Ceiling, r.clocks)
	played := playedMove{choice, r.stopwatch.Elapsed() - began, len(r.record.Legal()) == 1}
	inTime := r.clocks[seat].Press(played.spent, r.margin)
	if !inTime || errors.Is(context.Cause(ctx), errOutOfTime) {
		return fmt.Errorf("%w, with no move in the %ss that it had left", errOutOfTime, clock.Seconds(own.Left))
	}
	if err != nil {
		return err
	}
	if !played.only {
		r.efforts[seat].add(Effort{1, choice.Nodes, played.spent})
	}
	if err := r.record.Play(choice.Move); err != nil {
		return err
	}
	r.played = append(r.played, played)
	r.adjudicator.note(r.record, seat, played)
	return nil
}

// forfeited puts the seat to move last, and lets the others share the places above.
func forfeited(record *rules.Record) rules.Outcome {
	seats := len(record.Game().Seats())
	outcome := rules.Outcome{Reason: "forfeit"}
	for seat := range seats {
		if seat != record.State().Seat() {
			outcome.Scores[seat] = float32(seats) / float32(2*(seats-1))
		}
	}
	return outcome
}

// fingerprint is the same for two rounds whose games went through the same
// positions, wherever their openings ended.
func fingerprint(pairing int, round []game) uint64 {
	sum := uint64(pairing)
	for _, g := range round {
		sum = seed.Derive(sum, g.record.Hashes()...)
	}
	return sum
}
