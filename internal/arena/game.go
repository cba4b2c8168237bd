package arena

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/kingmaker/kingmaker/internal/engine"
	"github.com/kingmaker/kingmaker/internal/engine/clock"
	"github.com/kingmaker/kingmaker/internal/players"
	"github.com/kingmaker/kingmaker/internal/referee"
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

// These begin the reason of a forfeit on time.
const timeLoss, timeDraw = "it lost on time", "it drew on time"

// A game is one that has ended.
type game struct {
	record  *rules.Record
	opening int // plies that the opening gave
	// played has the bots' moves, and controls each seat's. Both are lost when a game is read back.
	played   []referee.Turn
	controls []clock.Control
	outcome  rules.Outcome
	efforts  [rules.MaxSeats]Effort
	// forfeit, unless empty, is why the bot in the seat to move did not play on.
	forfeit string
}

// failed reports a forfeit that may show a bot to be broken, as a loss on time does not.
func (g *game) failed() bool {
	return g.forfeit != "" && !strings.HasPrefix(g.forfeit, timeLoss) && !strings.HasPrefix(g.forfeit, timeDraw)
}

// play finishes a record, with a player for each seat.
func (t Tournament) play(ctx context.Context, record *rules.Record, seated []players.Player, gameSeed, diceSeed uint64) (game, error) {
	g := game{record: record, opening: len(record.Moves())}
	terms := referee.Terms{MaxPlies: record.Cap, Margin: t.TimeMargin, Dice: referee.SeededDice(diceSeed), Adjudication: t.Adjudication}
	var started []*engine.Bot
	for seat, player := range seated {
		bot, err := player.Start(seed.Derive(gameSeed, uint64(seat)))
		if err != nil {
			return game{}, fmt.Errorf("%s cannot start: %w", player.Name, err)
		}
		defer bot.Close() // a failure here changes no result
		started, g.controls = append(started, bot), append(g.controls, cmp.Or(player.Clock, t.Clock))
		terms.Clocks = append(terms.Clocks, g.controls[seat].StartAhead())
	}
	if !slices.ContainsFunc(terms.Clocks, clock.Clock.Limited) {
		terms.Clocks = nil
	}
	terms.Stopwatch = clock.NewStopwatch()
	defer terms.Stopwatch.Stop()
	r := referee.New(record, terms)
	for r.Adjudicate(); !r.Ended(); {
		seat := r.Mover()
		turn, err := r.Ask(ctx, started[seat])
		switch _, late := errors.AsType[*referee.OutOfTimeError](err); {
		case ctx.Err() != nil:
			return game{}, ctx.Err()
		case late && r.Ruling.Reason == referee.TimeDraw:
			g.forfeit = fmt.Sprintf("%s, with %s, since its opponent cannot mate", timeDraw, err)
		case late:
			g.forfeit = fmt.Sprintf("%s, with %s", timeLoss, err)
		case err != nil:
			g.forfeit = cmp.Or(strings.TrimSpace(err.Error()), "it failed")
			r.Forfeit(seat, "forfeit")
		default:
			if g.played = append(g.played, *turn); !turn.Only && !turn.Rolled {
				g.efforts[seat].add(Effort{1, turn.Nodes, turn.Spent})
			}
		}
	}
	g.outcome, _ = r.Outcome()
	return g, nil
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
