// Package selfplay plays bots against each other into a dataset.
package selfplay

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"math/rand/v2"

	"github.com/kingmaker/kingmaker/bots"
	"github.com/kingmaker/kingmaker/datasets"
	"github.com/kingmaker/kingmaker/games"
	"github.com/kingmaker/kingmaker/internal/sys/parallel"
	"github.com/kingmaker/kingmaker/internal/sys/seed"
	"github.com/kingmaker/kingmaker/rules"
)

// A Job is some games to play. Each game depends on the seed and its own number
// alone, so the shards are the same on any number of workers.
type Job struct {
	Game *games.Definition
	// Players take the seats in order, beginning again if there are more seats.
	Players []games.Player
	// Rotate moves every player on by a seat with each game.
	Rotate bool
	// Openings, unless empty, are the lines that the games begin with. Each is played once
	// before any is played again. They must leave a game to play, and are not changed.
	Openings []*rules.Record
	// Opening, unless nil, draws the number of random plies that begin a game, after its line.
	Opening func(*rand.Rand) int
	// Adjudicate is the share of two-seat games that end once the searches agree
	// on the result: a win at a score of WinScore, or a draw that makes no progress.
	Adjudicate float64
	WinScore   float32
	// Tables, unless nil, end those games as soon as they know the result, and the
	// others if it is a draw: only a win leaves something to learn about finishing.
	Tables rules.Tables
	// First is the first game's number, and Games how many to play.
	First, Games int64
	Seed         uint64
	// Workers is how many threads to play on; 0 means 1.
	Workers int
	// Keep and Source go into the shards' header. An empty Keep is [datasets.All].
	Keep   datasets.Keep
	Source string
	// Progress, unless nil, is told now and then how many games are done.
	Progress func(done int64)
}

// forReferee follows the numbers that derive the players' seeds from the game's.
const forReferee = rules.MaxSeats

// Play plays the games, and hands each shard to save: on a worker, so perhaps two
// at once, and only for the length of the call. When ctx ends or a bot fails, the
// games that were finished in order are saved before it returns. With a nil save, the
// games are played and not recorded.
func (j Job) Play(ctx context.Context, save func(*datasets.Shard) error) error {
	if len(j.Players) == 0 {
		return errors.New("self-play needs a player")
	}
	if j.Adjudicate > 0 && !(j.WinScore > 0.5) {
		return fmt.Errorf("adjudication needs a WinScore above 0.5, not %v", j.WinScore)
	}
	j.Keep = cmp.Or(j.Keep, datasets.All)
	if _, err := datasets.ParseKeep(string(j.Keep)); err != nil {
		return err
	}
	collector := newCollector(&j, save)
	tables := make([]*table, max(1, j.Workers))
	err := parallel.For(ctx, j.Workers, int(j.Games), func(ctx context.Context, worker, index int) error {
		if tables[worker] == nil {
			tables[worker] = &table{job: &j, record: j.Game.NewRecord(nil), seats: len(j.Game.Rules.Seats())}
		}
		t, number := tables[worker], j.First+int64(index)
		outcome, err := t.play(ctx, number)
		if err != nil {
			return fmt.Errorf("game %d: %w", number, err)
		}
		if save == nil {
			collector.skip()
			return nil
		}
		piece := collector.newPiece(number)
		piece.Add(t.record, outcome, t.notes)
		return collector.add(piece)
	})
	if flushErr := collector.flush(); flushErr != nil {
		return flushErr
	}
	return err
}

// A table is where one worker plays its games.
type table struct {
	job    *Job
	seats  int
	record *rules.Record
	notes  []datasets.Note
	bots   []bots.Bot
}

func (t *table) play(ctx context.Context, number int64) (outcome rules.Outcome, err error) {
	gameSeed := seed.Derive(t.job.Seed, uint64(number))
	t.notes, t.bots = t.notes[:0], t.bots[:0]
	defer func() {
		for _, bot := range t.bots {
			err = errors.Join(err, bot.Close())
		}
	}()
	for i, player := range t.job.Players {
		bot, err := player.New(seed.Derive(gameSeed, uint64(i)))
		if err != nil {
			return outcome, fmt.Errorf("%s: %w", player.Name, err)
		}
		t.bots = append(t.bots, bot)
	}
	if err := t.open(number, gameSeed); err != nil {
		return outcome, err
	}
	var seated [rules.MaxSeats]int
	for seat := range t.seats {
		seated[seat] = seat % len(t.bots)
		if t.job.Rotate {
			seated[seat] = int((int64(seat) + number) % int64(len(t.bots)))
		}
	}
	judge := referee{winScore: t.job.WinScore}
	judged := t.seats == 2 && t.job.Adjudicate > 0 && seed.Rand(gameSeed, forReferee).Float64() < t.job.Adjudicate
	for !t.record.Ended() {
		mover := seated[t.record.State().Seat()]
		choice, err := t.bots[mover].Move(ctx, t.record)
		decided := judged && judge.hear(t.record.State(), choice)
		if err == nil {
			err = t.record.Play(choice.Move)
		}
		if err != nil {
			return outcome, fmt.Errorf("%s: %w", t.job.Players[mover].Name, err)
		}
		t.note(t.job.Players[mover].Name, choice.Score, choice.Depth > 0)
		if decided && !t.record.Ended() {
			return judge.outcome(), nil
		}
		// A reversible move cannot enter the tables, but it can throw a win away inside them.
		if outcome, known := lookUp(t.job.Tables, t.record.State(), judged); known && !t.record.Ended() {
			return outcome, nil
		}
	}
	outcome, _ = t.record.Outcome()
	return outcome, nil
}

// note fills the note in place: building it aside and copying it stalls the processor.
func (t *table) note(bot string, score float32, scored bool) {
	t.notes = append(t.notes, datasets.Note{})
	note := &t.notes[len(t.notes)-1]
	note.Bot, note.Score, note.Scored = bot, score, scored
}

// open begins a game with its line and its random plies.
func (t *table) open(number int64, gameSeed uint64) error {
	if len(t.job.Openings) == 0 {
		t.record.Rewind(0)
	} else {
		t.record = t.job.line(number).Clone()
		t.record.Cap = t.job.Game.MoveCap
		for range t.record.Moves() {
			t.note(datasets.OpeningBot, 0, false)
		}
	}
	if t.job.Opening == nil {
		return nil
	}
	rng := seed.Rand(gameSeed)
	for range t.job.Opening(rng) {
		if t.record.Ended() {
			break
		}
		legal := t.record.Legal()
		if err := t.record.Play(legal[rng.IntN(len(legal))]); err != nil {
			return err
		}
		t.note(datasets.OpeningBot, 0, false)
	}
	return nil
}

// line goes through the openings in long strides, so that a few games sample a whole sorted file.
func (j *Job) line(number int64) *rules.Record {
	const stride = 2654435761 // a prime above any count, so that every line is reached
	count := uint64(len(j.Openings))
	return j.Openings[(seed.Derive(j.Seed)%count+uint64(number)%count*stride)%count]
}
