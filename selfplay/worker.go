package selfplay

import (
	"context"
	"errors"
	"fmt"

	"github.com/kingmaker/kingmaker/bots"
	"github.com/kingmaker/kingmaker/datasets"
	"github.com/kingmaker/kingmaker/internal/sys/seed"
	"github.com/kingmaker/kingmaker/rules"
)

// forAdjudication follows the numbers that derive the players' seeds from the game's.
const forAdjudication = rules.MaxSeats

// A worker plays some of a job's games, one after another, in the same memory.
type worker struct {
	job    *Job
	seats  int
	record *rules.Record
	notes  []datasets.Note
	bots   []bots.Bot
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
		bot, err := player.New(seed.Derive(gameSeed, uint64(i)))
		if err != nil {
			return outcome, fmt.Errorf("%s: %w", player.Name, err)
		}
		w.bots = append(w.bots, bot)
	}
	if err := w.open(number, gameSeed); err != nil {
		return outcome, err
	}
	var seated [rules.MaxSeats]int
	for seat := range w.seats {
		seated[seat] = seat % len(w.bots)
		if w.job.Rotate {
			seated[seat] = int((int64(seat) + number) % int64(len(w.bots)))
		}
	}
	judge := adjudicator{winScore: w.job.WinScore}
	adjudicated := w.seats == 2 && w.job.Adjudicate > 0 && seed.Rand(gameSeed, forAdjudication).Float64() < w.job.Adjudicate
	for !w.record.Ended() {
		mover := seated[w.record.State().Seat()]
		choice, err := w.bots[mover].Move(ctx, w.record)
		decided := adjudicated && judge.note(w.record.State(), choice)
		if err == nil {
			err = w.record.Play(choice.Move)
		}
		if err != nil {
			return outcome, fmt.Errorf("%s: %w", w.job.Players[mover].Name, err)
		}
		w.note(w.job.Players[mover].Name, choice.Score, choice.Depth > 0)
		if decided && !w.record.Ended() {
			return judge.outcome(), nil
		}
		// A reversible move cannot enter the tables, but it can throw a win away inside them.
		if outcome, known := lookUp(w.job.Tables, w.record.State(), adjudicated); known && !w.record.Ended() {
			return outcome, nil
		}
	}
	outcome, _ = w.record.Outcome()
	return outcome, nil
}

// note fills the note in place: building it aside and copying it stalls the processor.
func (w *worker) note(bot string, score float32, scored bool) {
	w.notes = append(w.notes, datasets.Note{})
	note := &w.notes[len(w.notes)-1]
	note.Bot, note.Score, note.Scored = bot, score, scored
}

// open begins a game with its line and its random plies.
func (w *worker) open(number int64, gameSeed uint64) error {
	if len(w.job.Openings) == 0 {
		w.record.Rewind(0)
	} else {
		w.record = w.job.line(number).Clone()
		w.record.Cap = w.job.Game.MoveCap
		for range w.record.Moves() {
			w.note(datasets.OpeningBot, 0, false)
		}
	}
	if w.job.Opening == nil {
		return nil
	}
	rng := seed.Rand(gameSeed)
	for range w.job.Opening(rng) {
		if w.record.Ended() {
			break
		}
		legal := w.record.Legal()
		if err := w.record.Play(legal[rng.IntN(len(legal))]); err != nil {
			return err
		}
		w.note(datasets.OpeningBot, 0, false)
	}
	return nil
}
