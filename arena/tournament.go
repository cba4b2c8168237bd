package arena

import (
	"context"
	"errors"
	"fmt"
	"runtime"
	"slices"
	"sync"

	"github.com/kingmaker/kingmaker/games"
	"github.com/kingmaker/kingmaker/internal/parallel"
	"github.com/kingmaker/kingmaker/internal/seed"
	"github.com/kingmaker/kingmaker/rules"
)

// batchRounds bounds the rounds that are planned at once.
const batchRounds = 1 << 14

// A Tournament is a match between every two of its players, all on the same
// openings.
type Tournament struct {
	Game    *games.Definition
	Players []games.Player
	// Gauntlet plays only the first player's matches.
	Gauntlet bool
	// Games is the length of each match, rounded up to whole rounds. Only a game
	// too small to have that many openings plays fewer.
	Games int
	// Openings are played in order, each position once, and then continued by
	// random moves. Without any, balanced ones are made from the seed.
	Openings []*rules.Record
	// Seed decides the openings and the bots' random choices. Unless a bot is
	// timed it decides the results too, whatever the number of workers.
	Seed    uint64
	Workers int
}

// Threads is how many games are played at once: Workers, but no more than there are
// cores if a player is timed.
func (t Tournament) Threads() int {
	if slices.ContainsFunc(t.Players, func(p games.Player) bool { return p.Timed }) {
		return max(1, min(t.Workers, runtime.NumCPU(), runtime.GOMAXPROCS(0)))
	}
	return max(1, t.Workers)
}

// Play returns the standings. After an error they hold the rounds finished.
//
// A bot that fails or plays an illegal move forfeits that game. One that cannot
// start, or forfeits three games in a row, ends the tournament with an error.
func (t Tournament) Play(ctx context.Context) (Standings, error) {
	if err := t.check(); err != nil {
		return Standings{}, err
	}
	d := &director{Tournament: t, seats: len(t.Game.Rules.Seats()), book: newBook(t.Game, t.Openings, t.Seed)}
	defer d.book.close()
	d.tally = newTally(t)
	err := d.run(ctx)
	return d.tally.Standings, err
}

func (t Tournament) check() error {
	switch {
	case t.Game == nil || len(t.Game.Rules.Seats()) < 2:
		return errors.New("a match needs a game with two seats or more")
	case len(t.Players) < 2 || slices.ContainsFunc(t.Players, func(p games.Player) bool { return p.New == nil }):
		return errors.New("a match needs two players or more, each with a factory")
	case t.Games < 0:
		return fmt.Errorf("a match cannot have %d games", t.Games)
	}
	return nil
}

// A round is one opening in one pairing. In game i the pairing's A has seat i.
type round struct {
	pairing, opening int
	games            []game
	finished         int
}

// A director runs a tournament.
type director struct {
	Tournament
	seats int
	book  *book
	tally *tally
}

// run plays batch after batch, since a round that repeats another leaves a gap.
func (d *director) run(ctx context.Context) error {
	for {
		batch := d.plan()
		if len(batch) == 0 {
			return nil
		}
		if err := d.playBatch(ctx, batch); err != nil {
			return err
		}
	}
}

// plan lists the rounds still needed, opening by opening, so that the matches
// advance together.
func (d *director) plan() (batch []round) {
	for step := 0; len(batch) < batchRounds; step++ {
		before := len(batch)
		for i, pairing := range d.tally.Pairings {
			if !d.tally.spent[i] && pairing.Games+step*d.seats < d.Games {
				batch = append(batch, round{pairing: i, opening: d.tally.next[i] + step, games: make([]game, d.seats)})
			}
		}
		if len(batch) == before {
			break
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
	err := parallel.For(ctx, d.Threads(), len(batch)*d.seats, func(ctx context.Context, _, index int) error {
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
	return err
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
	_, err := d.tally.add(r)
	return err
}
