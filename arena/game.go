package arena

import (
	"cmp"
	"context"
	"fmt"
	"strings"
	"time"

	"github.com/kingmaker/kingmaker/bots"
	"github.com/kingmaker/kingmaker/games"
	"github.com/kingmaker/kingmaker/internal/sys/seed"
	"github.com/kingmaker/kingmaker/rules"
)

// Effort is what a bot spent on its moves. A move that was the only legal one does
// not count, since most bots play it at once.
type Effort struct {
	Moves int
	Nodes int64
	// Time is by the wall clock.
	Time time.Duration
}

func (e *Effort) add(other Effort) {
	e.Moves += other.Moves
	e.Nodes += other.Nodes
	e.Time += other.Time
}

// A game is one that has ended.
type game struct {
	record  *rules.Record
	opening int // plies that the book played
	outcome rules.Outcome
	efforts [rules.MaxSeats]Effort
	// forfeit, unless empty, is why the bot in the seat to move lost.
	forfeit string
}

// play finishes a record, with a player for each seat.
func play(ctx context.Context, record *rules.Record, players []games.Player, gameSeed uint64) (game, error) {
	seated := make([]bots.Bot, len(players))
	for seat, player := range players {
		bot, err := player.New(seed.Derive(gameSeed, uint64(seat)))
		if err != nil {
			return game{}, fmt.Errorf("%s cannot start: %w", player.Name, err)
		}
		defer bot.Close() // a failure here changes no result
		seated[seat] = bot
	}
	g := game{record: record, opening: len(record.Moves())}
	for !record.Ended() {
		err := g.move(ctx, seated[record.State().Seat()])
		if ctx.Err() != nil {
			return game{}, ctx.Err()
		}
		if err != nil {
			g.forfeit, g.outcome = cmp.Or(strings.TrimSpace(err.Error()), "it failed"), forfeited(record)
			return g, nil
		}
	}
	g.outcome, _ = record.Outcome()
	return g, nil
}

func (g *game) move(ctx context.Context, bot bots.Bot) error {
	began := time.Now()
	choice, err := bot.Move(ctx, g.record)
	if err != nil {
		return err
	}
	if len(g.record.Legal()) > 1 {
		g.efforts[g.record.State().Seat()].add(Effort{1, choice.Nodes, time.Since(began)})
	}
	return g.record.Play(choice.Move)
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
