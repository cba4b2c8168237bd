// Package referee owns a game in play: its record, clocks, move cap, dice, forfeits and
// adjudication. It is driven a step at a time, so that it serves a bot's loop and a person's
// click alike. Self-play, matches, the terminal and the web table all drive it.
package referee

import (
	"context"
	"time"

	"github.com/kingmaker/kingmaker/bots"
	"github.com/kingmaker/kingmaker/internal/engine"
	"github.com/kingmaker/kingmaker/internal/engine/clock"
	"github.com/kingmaker/kingmaker/rules"
)

// Terms are how a game is run. The zero value plays it out by its rules alone.
type Terms struct {
	// Cap, if positive, ends the game so many plies after CapFrom, which moves up to each move that
	// a person makes. So people are never cut short, and bots that outlast them still stop.
	Cap, CapFrom int
	// MaxPlies, if positive, ends it whoever is playing.
	MaxPlies int

	// Clocks, unless nil, has one for each seat. A move may overrun its clock by Margin.
	Clocks []clock.Clock
	Margin time.Duration
	// Stopwatch, unless nil, times the moves. Otherwise time passes only by [Referee.Spend].
	Stopwatch *clock.Stopwatch

	// Dice are needed in a game with chance.
	Dice         Dice
	Adjudication Adjudication
	// Substitute, unless nil, is asked when a seat forfeits a game of more than two. If it has found
	// a bot for the seat, the game goes on, and that bot has no clock.
	Substitute func(seat int) bool
}

// A Referee serves one goroutine at a time.
type Referee struct {
	Terms
	// Record is for others only to read.
	Record *rules.Record
	// Ruling, unless nil, is an ending that the record does not know, such as a resignation.
	Ruling *rules.Outcome

	chance      bool
	rolls       rollCount
	adjudicator adjudicator
	timing      timing
	turn        Turn
}

// New takes over a game where its record stands, and starts the mover's clock.
func New(record *rules.Record, terms Terms) *Referee {
	r := new(Referee)
	r.Reset(record, terms)
	return r
}

// Reset is New in the same memory.
func (r *Referee) Reset(record *rules.Record, terms Terms) {
	*r = Referee{Terms: terms, Record: record}
	_, r.chance = record.State().(rules.Stochastic)
	r.setCap()
	r.beginTurn()
}

func (r *Referee) setCap() {
	r.Record.Cap = r.MaxPlies
	if r.Cap > 0 {
		r.Record.Cap = engine.Tighter(r.CapFrom+r.Cap, r.MaxPlies)
	}
}

// Mover is the seat that is to move, or to roll.
func (r *Referee) Mover() int { return r.Record.State().Seat() }

// Ended is the second result of Outcome, and quicker.
func (r *Referee) Ended() bool { return r.Ruling != nil || r.Record.Ended() }

// Outcome is the result, if the game has ended.
func (r *Referee) Outcome() (outcome rules.Outcome, ended bool) {
	if r.Ruling != nil && !r.Record.Ended() {
		return *r.Ruling, true
	}
	return r.Record.Outcome()
}

// A Turn is one ply, as it was played.
type Turn struct {
	bots.Choice
	Spent time.Duration
	// Rolled says that the dice made the move, and Only that a bot had no other.
	Rolled, Only bool
}

// Ask plays the next ply of a game that has not ended: a roll if one is due, and otherwise the move
// of the mover's bot. After an [*OutOfTimeError] the referee has ruled. After any other error the game stands
// as it did, and the caller may have the seat forfeit. The turn lasts until the next.
func (r *Referee) Ask(ctx context.Context, bot *engine.Bot) (turn *Turn, err error) {
	turn = &r.turn
	if r.Rolling() {
		*turn = Turn{}
		turn.Move, turn.Rolled = r.Roll()
		return turn, nil
	}
	turn.Rolled, turn.Only = false, len(r.Record.Legal()) == 1
	if r.Stopwatch == nil {
		err = bot.Choose(ctx, &turn.Choice, r.Record, r.Clocks)
	} else {
		err = r.askTimed(ctx, bot)
	}
	switch {
	case err != nil:
		return turn, err
	case r.Adjudication.inForce():
		return turn, r.playAndAdjudicate(turn)
	}
	return turn, r.play(turn.Move)
}

// Play makes a person's move, if that comes in time. If not, the error is an [*OutOfTimeError].
func (r *Referee) Play(m rules.Move) error {
	if err := r.PlayForBot(m); err != nil {
		return err
	}
	r.renewCap()
	return nil
}

// PlayForBot is Play for a bot that has thought elsewhere.
func (r *Referee) PlayForBot(m rules.Move) error {
	if r.Rolling() {
		return engine.ErrRoll
	}
	if err := r.Tick(); err != nil {
		return err
	}
	return r.play(m)
}

func (r *Referee) play(m rules.Move) error {
	if r.Clocks == nil && r.Stopwatch == nil {
		return r.Record.Play(m)
	}
	seat := r.Mover()
	if err := r.Record.Play(m); err != nil {
		return err
	}
	if r.Clocks != nil {
		r.Clocks[seat].Press(r.timing.spent)
	}
	r.beginTurn()
	return nil
}

func (r *Referee) renewCap() {
	r.CapFrom = len(r.Record.Moves())
	r.setCap()
}

// Rewind takes back any ruling, and all but the first plies moves with the time that they took. A turn
// from before the referee took over leaves the clocks as they are.
func (r *Referee) Rewind(plies int) {
	r.Record.Rewind(plies)
	r.Ruling = nil
	copy(r.Clocks, r.ClocksAt(plies))
	r.renewCap()
	r.beginTurn()
}
