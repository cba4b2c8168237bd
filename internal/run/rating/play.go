package rating

import (
	"context"
	"hash/crc32"
	"maps"
	"slices"
	"sync"
	"time"

	"github.com/kingmaker/kingmaker/internal/arena"
	"github.com/kingmaker/kingmaker/internal/stats"
	"github.com/kingmaker/kingmaker/internal/sys/parallel"
	"github.com/kingmaker/kingmaker/internal/sys/seed"
)

const (
	// A match is played and kept in blocks of about blockGames, each on its own openings, so
	// that a longer match begins with a shorter one.
	blockGames = 20
	// saveEvery bounds the work that a kill loses.
	saveEvery = 10 * time.Second
)

// A task is one block of a match.
type task struct {
	a, b int
	key  blockKey
}

// tasks lists the blocks of each match. Their keys do not depend on the order of the runs.
func (f *field) tasks(pairs schedule) (matches [][]task) {
	for _, pair := range slices.SortedFunc(maps.Keys(pairs), func(x, y [2]int) int { return slices.Compare(x[:], y[:]) }) {
		a, b := pair[0], pair[1]
		if f.players[a].id > f.players[b].id {
			a, b = b, a
		}
		names := uint64(crc32.ChecksumIEEE([]byte(f.players[a].id + f.players[b].id)))
		var blocks []task
		for block := 0; block*f.blockGames() < pairs[pair]; block++ {
			blocks = append(blocks, task{a, b, blockKey{f.players[a].key(), f.players[b].key(), seed.Derive(f.Seed, names, uint64(block))}})
		}
		matches = append(matches, blocks)
	}
	return matches
}

// blockGames is a whole number of rounds.
func (f *field) blockGames() int {
	seats := len(f.Game.Rules.Seats())
	return (blockGames + seats - 1) / seats * seats
}

// play returns the results of a schedule, and plays what the store lacks of it.
func (f *field) play(ctx context.Context, stage int, pairs schedule) (matches []stats.Match, err error) {
	all := f.tasks(pairs)
	missing := slices.DeleteFunc(slices.Concat(all...), func(t task) bool { return f.store.blocks[t.key] != nil })
	before := f.played
	var mu sync.Mutex
	saved := time.Now()
	err = parallel.For(ctx, f.Workers, len(missing), func(ctx context.Context, _, i int) error {
		t := missing[i]
		result, err := arena.Match{Game: f.Game, A: f.players[t.a].bot, B: f.players[t.b].bot, Games: f.blockGames(), Seed: t.key.Seed}.Play(ctx)
		if err != nil {
			return err
		}
		mu.Lock()
		defer mu.Unlock()
		f.store.blocks[t.key] = result.Rounds
		f.played += int64(f.blockGames())
		f.Progress(stage, f.played-before, int64(len(missing)*f.blockGames()))
		if time.Since(saved) > saveEvery {
			f.save()
			saved = time.Now()
		}
		return nil
	})
	if err != nil {
		return nil, err
	}
	for _, blocks := range all {
		matches = append(matches, f.total(blocks))
	}
	return slices.DeleteFunc(matches, func(m stats.Match) bool { return m.Rounds() == 0 }), nil
}

// total adds up the blocks of one match.
func (f *field) total(blocks []task) stats.Match {
	var counts []int
	for _, t := range blocks {
		rounds := f.store.blocks[t.key]
		counts = append(counts, make([]int, max(0, len(rounds)-len(counts)))...)
		for i, count := range rounds {
			counts[i] += count
		}
	}
	return stats.NewMatch(blocks[0].a, blocks[0].b, counts)
}

// save gives each run the blocks that its networks played.
func (f *field) save() {
	for run, entries := range f.entries {
		var ids []string
		for _, e := range entries {
			ids = append(ids, f.players[e.player].id)
		}
		f.store.save(run, ids)
	}
}
