package selfplay

import (
	"context"
	"errors"
	"fmt"
	"math"
	"slices"

	"github.com/kingmaker/kingmaker/datasets"
	"github.com/kingmaker/kingmaker/internal/engine"
	"github.com/kingmaker/kingmaker/internal/engine/clock"
	"github.com/kingmaker/kingmaker/internal/referee"
	"github.com/kingmaker/kingmaker/internal/sys/seed"
	"github.com/kingmaker/kingmaker/rules"
)

// These follow the numbers that derive the players' seeds from the game's.
const forAdjudication, forDice = rules.MaxSeats, rules.MaxSeats + 1

// A worker plays some of a job's games, one after another, in the same memory.
type worker struct {
	job     *Job
	seats   int
	record  *rules.Record
	notes   []datasets.Note
	bots    []*engine.Bot
	referee referee.Referee
}

func (w *worker) play(ctx context.Context, number int64) (outcome rules.Outcome, err error) {
	gameSeed := seed.Derive(w.job.Seed, uint64(number))
	w.notes, w.bots = w.notes[:0], w.bots[:0]
	defer func() {
		for _, bot := range w.bots {
			err = errors.Join(err, bot.Close())
		}
	}()
	for i, player := range w.job.Players {
		bot, err := player.Start(seed.Derive(gameSeed, uint64(i)))
		if err != nil {
			return outcome, fmt.Errorf("%s: %w", player.Name, err)
		}
		w.bots = append(w.bots, bot)
	}
	w.open(number, gameSeed)
	var seated [rules.MaxSeats]int
	for seat := range w.seats {
		seated[seat] = seat % len(w.bots)
		if w.job.Rotate {
			seated[seat] = int((int64(seat) + number) % int64(len(w.bots)))
		}
	}
	r := &w.referee
	if r.Reset(w.record, w.terms(gameSeed, seated[:w.seats])); r.Stopwatch != nil {
		defer r.Stopwatch.Stop()
	}
	for !r.Ended() {
		mover := seated[r.Mover()]
		switch turn, err := r.Ask(ctx, w.bots[mover]); {
		case err != nil:
			return outcome, fmt.Errorf("%s: %w", w.job.Players[mover].Name, err)
		case turn.Rolled:
			w.note(datasets.DiceBot, 0, false)
		default:
			w.note(w.job.Players[mover].Name, turn.Score, turn.Depth > 0)
		}
	}
	outcome, _ = r.Outcome()
	return outcome, nil
}

func (w *worker) terms(gameSeed uint64, seated []int) referee.Terms {
	terms := referee.Terms{
		Cap: w.job.Game.MoveCap, Dice: referee.SeededDice(seed.Derive(gameSeed, forDice)),
		Adjudication: referee.Adjudication{Tables: w.job.Tables, PlayOutWins: true},
	}
	if w.seats == 2 && w.job.Adjudicate > 0 && seed.Rand(gameSeed, forAdjudication).Float64() < w.job.Adjudicate {
		terms.Adjudication.WinScore, terms.Adjudication.PlayOutWins = w.job.WinScore, false
	}
	if slices.ContainsFunc(w.bots, func(bot *engine.Bot) bool { return bot.Clock != clock.Control{} }) {
		// A clock only paces its bot here, since a loss on time would teach nothing.
		terms.Stopwatch, terms.Margin = clock.NewStopwatch(), math.MaxInt64/2
		for _, player := range seated {
			terms.Clocks = append(terms.Clocks, w.bots[player].Clock.StartAhead())
		}
	}
	return terms
}

// note fills the note in place: building it aside and copying it stalls the processor.
func (w *worker) note(bot string, score float32, scored bool) {
	w.notes = append(w.notes, datasets.Note{})
	note := &w.notes[len(w.notes)-1]
	note.Bot, note.Score, note.Scored = bot, score, scored
}

// open begins a game with its line and its random plies.
func (w *worker) open(number int64, gameSeed uint64) {
	if len(w.job.Openings) == 0 {
		w.record.Rewind(0)
	} else {
		w.record = w.job.line(number).Clone()
		w.record.Cap = w.job.Game.MoveCap
	}
	if w.job.Opening != nil {
		rng := seed.Rand(gameSeed)
		referee.PlayRandom(w.record, w.job.Opening(rng), rng)
	}
	for range w.record.Moves() {
		w.note(datasets.OpeningBot, 0, false)
	}
}
