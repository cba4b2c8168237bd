package arena

import (
	"context"
	"errors"
	"math"
	"sync"

	"github.com/kingmaker/kingmaker/games"
	"github.com/kingmaker/kingmaker/internal/sys/parallel"
	"github.com/kingmaker/kingmaker/internal/sys/seed"
)

// batchRounds bounds the rounds that are planned at once.
const batchRounds = 1 << 14

// errDecided stops the games in play when the sequential test has its answer.
var errDecided = errors.New("the test is decided")

// A round is one opening in one pairing. In game i the pairing's A has seat i.
type round struct {
	pairing, opening int
	games            []game
	finished         int
}

// A director runs a tournament.
type director struct {
	Tournament
	seats   int
	book    *book
	tally   *tally
	archive *archive // nil if the games are not saved
}

// run plays batch after batch, since a round that repeats another leaves a gap.
func (d *director) run(ctx context.Context) error {
	err := d.review()
	for err == nil {
		batch := d.plan()
		if len(batch) == 0 {
			break
		}
		err = d.playBatch(ctx, batch)
	}
	if errors.Is(err, errDecided) {
		return nil
	}
	return err
}

// plan lists rounds that are sure to be needed, opening by opening. It stops where
// the first match may end, so that the order of play is the same however often the
// tournament is resumed.
func (d *director) plan() (batch []round) {
	var unfinished []int
	first, end := math.MaxInt, math.MaxInt
	for i, pairing := range d.tally.Pairings {
		if missing := d.Games - pairing.Games; missing > 0 && !d.tally.spent[i] {
			unfinished = append(unfinished, i)
			first, end = min(first, d.tally.next[i]), min(end, d.tally.next[i]+1+(missing-1)/d.seats)
		}
	}
	for opening := first; opening < end && len(batch) < batchRounds; opening++ {
		for _, i := range unfinished {
			if opening >= d.tally.next[i] {
				batch = append(batch, round{pairing: i, opening: opening, games: make([]game, d.seats)})
			}
		}
	}
	return batch
}

// playBatch counts rounds in the order planned, however their games finish, so that
// nothing depends on the number of workers.
func (d *director) playBatch(ctx context.Context, batch []round) error {
	var mu sync.Mutex
	var halt error
	counted := 0
	return parallel.For(ctx, d.Concurrency(), len(batch)*d.seats, func(ctx context.Context, _, index int) error {
		r := &batch[index/d.seats]
		if err := d.playGame(ctx, r, index%d.seats); err != nil {
			return err
		}
		mu.Lock()
		defer mu.Unlock()
		r.finished++
		for halt == nil && counted < len(batch) && batch[counted].finished == d.seats {
			halt = d.count(batch[counted])
			batch[counted].games = nil
			counted++
		}
		return halt
	})
}

func (d *director) playGame(ctx context.Context, r *round, turn int) (err error) {
	record := d.book.open(r.opening)
	if record == nil {
		return nil
	}
	pairing := &d.tally.Pairings[r.pairing]
	players := make([]games.Player, d.seats)
	for seat := range players {
		players[seat] = d.Players[pairing.player(turn, seat)]
	}
	gameSeed := seed.Derive(d.Seed, uint64(pairing.A), uint64(pairing.B), uint64(r.opening), uint64(turn))
	r.games[turn], err = play(ctx, record, players, gameSeed)
	return err
}

func (d *director) count(r round) error {
	if r.games[0].record == nil {
		d.tally.spent[r.pairing] = true
		return nil
	}
	if counted, err := d.tally.add(r); !counted {
		return err
	}
	if d.archive != nil {
		if err := d.archive.save(d.tally, r); err != nil {
			return err
		}
	}
	return d.review()
}

// review reports the standings, and returns errDecided if they are final.
func (d *director) review() error {
	if d.Progress != nil {
		d.Progress(d.tally.Standings)
	}
	if d.SPRT != nil && d.SPRT.Verdict(d.tally.Pairings[0].Result) != Undecided {
		return errDecided
	}
	return nil
}
