package train

import (
	"context"
	"math/rand/v2"
	"slices"

	"github.com/kingmaker/kingmaker/datasets"
	"github.com/kingmaker/kingmaker/internal/neural/learn"
	"github.com/kingmaker/kingmaker/internal/run/rundir"
	"github.com/kingmaker/kingmaker/internal/sys/parallel"
	"github.com/kingmaker/kingmaker/nn"
)

// A block is the value samples of one shard, or the graded positions of one generation.
type block struct {
	generation int
	first      int64 // its first game
	samples    learn.Samples
}

func (r *run) newBlock(generation int, value *nn.Network, shard *datasets.Shard) (block, error) {
	state, labeller := r.Game.Rules.Start(), labeller(value, datasets.All, r.Settings)
	b := block{generation, shard.First, labeller.Empty(r.Game.Rules)}
	for _, game := range shard.Games {
		if err := labeller.Append(&b.samples, shard, game, state); err != nil {
			return b, err
		}
	}
	b.samples.Data = slices.Clone(b.samples.Data) // without the spare capacity
	return b, nil
}

// A window is the recent samples, in the order of their games.
type window []block

func (w *window) add(b block) {
	*w = append(*w, b)
	slices.SortFunc(*w, func(a, b block) int { return int(a.first - b.first) })
}

// since returns the part of the window from a generation on.
func (w window) since(generation int) window {
	return slices.DeleteFunc(slices.Clone(w), func(b block) bool { return b.generation < generation })
}

// size counts the samples, and their bytes.
func (w window) size() (samples int, bytes int64) {
	for _, b := range w {
		samples, bytes = samples+b.samples.Len(), bytes+int64(len(b.samples.Data))
	}
	return samples, bytes
}

// draw fills into with count samples at random, padded to the length of the longest.
func (w window) draw(into *learn.Samples, count int, rng *rand.Rand) {
	starts := []int{0}
	for _, b := range w {
		into.Size, into.Graded = max(into.Size, b.samples.Size), b.samples.Graded
		starts = append(starts, starts[len(starts)-1]+b.samples.Len())
	}
	// The places are found first, so that the cache misses of the copying overlap.
	places := make([][]byte, count)
	for i := range places {
		n := rng.IntN(starts[len(w)])
		next, _ := slices.BinarySearch(starts, n+1)
		places[i] = w[next-1].samples.At(n - starts[next-1])
	}
	into.Data = slices.Grow(into.Data[:0], count*into.Size)[:count*into.Size]
	for i, sample := range places {
		copy(into.At(i), sample)
	}
}

// windowStart is the oldest generation of a window that holds its share of the run's
// samples, within the memory allowed. It is never before the generations in memory,
// and always leaves the newest one, however large.
func (r *run) windowStart(newest Generation) int {
	history := append(slices.Clip(r.state.History), newest)
	var total int64
	for _, g := range history {
		total += g.SampleBytes
	}
	// A young run has too few games to spare any.
	const fewestGenerations = 3
	budget := min(max(int64(r.Settings.Window*float64(total)), fewestGenerations*newest.SampleBytes), int64(r.Settings.WindowMB)<<20)
	start, used := newest.Generation, newest.SampleBytes
	for start > max(1, r.state.last().WindowStart) && used+history[start-1].SampleBytes <= budget {
		start--
		used += history[start].SampleBytes
	}
	return start
}

// reloadWindow reads the window back from its shards, naming any that is damaged.
func (r *run) reloadWindow(ctx context.Context) error {
	shards, err := r.folder.Shards()
	if err != nil {
		return err
	}
	shards = slices.DeleteFunc(shards, func(file rundir.Shard) bool { return file.Generation < max(1, r.state.last().WindowStart) })
	blocks, played, damage := make([]block, len(shards)), make([]int64, len(shards)), make([]error, len(shards))
	err = parallel.For(ctx, min(r.Workers, maxLoaders), len(shards), func(_ context.Context, _, i int) (err error) {
		var shard *datasets.Shard
		if shard, damage[i] = datasets.Load(shards[i].Path, r.Game.Rules); damage[i] == nil {
			played[i] = shard.Played
			blocks[i], err = r.newBlock(shards[i].Generation, r.state.learners[nn.ValueKind], shard)
		}
		return err
	})
	if err != nil {
		return err
	}
	found := map[int]int64{}
	for i, b := range blocks {
		if damage[i] != nil {
			r.notef("%v: going on without it", damage[i])
			continue
		}
		r.window.add(b)
		found[b.generation] += played[i]
	}
	for _, gap := range gaps(r.folder, r.state, found) {
		r.notef("%v: going on without them", gap)
	}
	return nil
}
