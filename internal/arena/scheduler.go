package arena

import (
	"context"
	"errors"
	"math"
	"sync"

	"github.com/kingmaker/kingmaker/internal/players"
	"github.com/kingmaker/kingmaker/internal/stats"
	"github.com/kingmaker/kingmaker/internal/sys/parallel"
	"github.com/kingmaker/kingmaker/internal/sys/seed"
)

// batchRounds bounds the rounds that are planned at once.
const batchRounds = 1 << 14

// errDecided stops the games in play when the sequential test has its answer.
var errDecided = errors.New("the test is decided")

// After repeatLimit repeated rounds in a row, two bots are taken to have no other games. errExhausted then
// stops the games in play, which are planned again without those two.
const repeatLimit = 50

var errExhausted = errors.New("two bots only repeat their games")

// A round is one opening in one pairing. In game i the pairing's A has seat i.
type round struct {
	pairing, opening int
	games            []game
	finished         int
}

// A scheduler runs a tournament.
type scheduler struct {
	Tournament
	seats    int
	openings *openingList
	tally    *tally
	repeats  map[int]int // in a row, by pairing
	archive  *archive    // nil if the games are not saved
}

// run plays batch after batch, since a round that repeats another leaves a gap.
func (s *scheduler) run(ctx context.Context) error {
	s.repeats = map[int]int{}
	err := s.review()
	for err == nil {
		batch := s.plan()
		if len(batch) == 0 {
			break
		}
		if err = s.playBatch(ctx, batch); errors.Is(err, errExhausted) {
			err = nil
		}
	}
	if errors.Is(err, errDecided) {
		return nil
	}
	return err
}

// plan lists rounds that are sure to be needed, opening by opening. It stops where
// the first match may end, so that the order of play is the same however often the
// tournament is resumed.
func (s *scheduler) plan() (batch []round) {
	var unfinished []int
	first, end := math.MaxInt, math.MaxInt
	for i, pairing := range s.tally.Pairings {
		if missing := s.Games - pairing.Games; missing > 0 && !s.tally.exhausted[i] {
			unfinished = append(unfinished, i)
			first, end = min(first, s.tally.next[i]), min(end, s.tally.next[i]+1+(missing-1)/s.seats)
		}
	}
	for opening := first; opening < end && len(batch) < batchRounds; opening++ {
		for _, i := range unfinished {
			if opening >= s.tally.next[i] {
				batch = append(batch, round{pairing: i, opening: opening, games: make([]game, s.seats)})
			}
		}
	}
	return batch
}

// playBatch counts rounds in the order planned, however their games finish, so that
// nothing depends on the number of workers.
func (s *scheduler) playBatch(ctx context.Context, batch []round) error {
	var mu sync.Mutex
	var halt error
	counted := 0
	return parallel.For(ctx, s.Concurrency(), len(batch)*s.seats, func(ctx context.Context, _, index int) error {
		r := &batch[index/s.seats]
		if err := s.playGame(ctx, r, index%s.seats); err != nil {
			return err
		}
		mu.Lock()
		defer mu.Unlock()
		r.finished++
		for halt == nil && counted < len(batch) && batch[counted].finished == s.seats {
			halt = s.count(batch[counted])
			batch[counted].games = nil
			counted++
		}
		return halt
	})
}

func (s *scheduler) playGame(ctx context.Context, r *round, seatA int) (err error) {
	record := s.openings.open(r.opening)
	if record == nil {
		return nil
	}
	pairing := &s.tally.Pairings[r.pairing]
	seated := make([]players.Player, s.seats)
	for seat := range seated {
		seated[seat] = s.Players[pairing.player(seatA, seat)]
	}
	gameSeed := seed.Derive(s.Seed, uint64(pairing.A), uint64(pairing.B), uint64(r.opening), uint64(seatA))
	r.games[seatA], err = s.play(ctx, record, seated, gameSeed, seed.Derive(s.Seed, uint64(r.opening))) // the games of a round have the same dice
	return err
}

func (s *scheduler) count(r round) error {
	if r.games[0].record == nil {
		s.tally.exhausted[r.pairing] = true
		return nil
	}
	counted, err := s.tally.add(r)
	if s.repeats[r.pairing]++; counted {
		s.repeats[r.pairing] = 0
	} else if err == nil && s.repeats[r.pairing] == repeatLimit {
		s.tally.exhausted[r.pairing] = true
		return errExhausted
	} else {
		return err
	}
	if s.archive != nil {
		if err := s.archive.save(s.tally, r); err != nil {
			return err
		}
	}
	return s.review()
}

// review reports the standings, and returns errDecided if they are final.
func (s *scheduler) review() error {
	if s.Progress != nil {
		s.Progress(s.tally.Standings)
	}
	if s.SPRT != nil && s.SPRT.Decide(s.tally.Pairings[0].Rounds) != stats.Undecided {
		return errDecided
	}
	return nil
}
