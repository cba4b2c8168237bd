package train

import (
	"bytes"
	"maps"
	"math"
	"slices"
	"testing"

	"github.com/kingmaker/kingmaker/datasets"
	"github.com/kingmaker/kingmaker/games"
	"github.com/kingmaker/kingmaker/internal/dev/fixture"
	"github.com/kingmaker/kingmaker/nn"
)

func TestFitLearnsAPredictableTeacher(t *testing.T) {
	t.Parallel()
	d := fixture.Game(t, "checkers")
	o := FitOptions{Game: d, Files: fixture.Dataset(t, fixture.Job(t, d, 1000, "first:noise=0.1")), Kind: nn.PolicyKind, Hidden: []int{32}, Batch: 512, Epochs: 2}
	var sums []string
	for _, o.Workers = range []int{1, 3} {
		net, epochs, err := Fit(t.Context(), o)
		if err != nil {
			t.Fatal(err)
		}
		last := Epochs(net)[1]
		if last != epochs[1] || last.HeldOutAccuracy < 0.7 || last.HeldOutSamples < last.Samples/50 || last.HeldOutSamples > last.Samples/8 {
			t.Errorf("got %+v", last)
		}
		sums = append(sums, net.Checksum())
	}
	if sums[0] != sums[1] {
		t.Error("the weights depend on the number of workers")
	}
}

// shardsOf stores the same 360 games in shards of some sizes.
func shardsOf(t *testing.T, d *games.Definition, sizes ...int64) (files []datasets.File) {
	job := fixture.Job(t, d, 0, "random")
	for _, job.Games = range sizes {
		files = append(files, fixture.Dataset(t, job)...)
		job.First += job.Games
	}
	return files
}

func TestTheChunksDependOnTheGamesAlone(t *testing.T) {
	t.Parallel()
	d := fixture.Game(t, "checkers")
	const limit = 100_000
	var want []byte
	for _, c := range []struct {
		shards        []int64
		workers, room int
	}{{[]int64{360}, 1, 0}, {[]int64{1, 200, 7, 152}, 3, 0}, {slices.Repeat([]int64{5}, 72), 2, limit}, {[]int64{100, 260}, 1, cacheBytes}} {
		o := FitOptions{Game: d, Files: shardsOf(t, d, c.shards...), Kind: nn.PolicyKind, Epochs: 2, Workers: c.workers}
		s := newStream(o, labeller(&nn.Network{Kind: nn.PolicyKind}, datasets.All, d.Settings()))
		s.limit, s.segmentRows, s.room = limit, 1000, c.room
		var got []byte
		seen, reached := [...]map[string]int{1: {}, 2: {}}, 0.0
		for chunk, err := range s.chunks(t.Context()) {
			if err != nil || len(chunk.Data) > 2*limit || chunk.from != reached || chunk.last != (chunk.to == 1) {
				t.Fatalf("%v: a chunk of %d bytes from %v, after %v: %v", c, len(chunk.Data), chunk.from, reached, err)
			}
			for i := range chunk.Len() {
				seen[chunk.epoch][string(chunk.At(i))]++
			}
			got, reached = append(got, chunk.Data...), math.Mod(chunk.to, 1)
		}
		if got = append(got, s.heldOut.Data...); want == nil {
			want = got
		}
		if !bytes.Equal(got, want) || len(seen[1]) < 10000 || !maps.Equal(seen[1], seen[2]) || s.games != 360 {
			t.Errorf("%v: the samples differ: %d and %d different ones, of %d games", c, len(seen[1]), len(seen[2]), s.games)
		}
	}
}

func TestAFitGoesOnFromAModel(t *testing.T) {
	t.Parallel()
	d := fixture.Game(t, "checkers")
	o := FitOptions{Game: d, Files: fixture.Dataset(t, fixture.Job(t, d, 300, "first:noise=0.1")), Kind: nn.PolicyKind, Hidden: []int{16, 16}, Batch: 128, Epochs: 1}
	first, before, err := Fit(t.Context(), o)
	if err != nil {
		t.Fatal(err)
	}
	sum := first.Checksum()
	o.From, o.Hidden = first, nil
	second, after, err := Fit(t.Context(), o)
	if err != nil || after[0].Loss >= before[0].Loss || first.Checksum() != sum || second.Training["from"] != sum {
		t.Errorf("got %+v after %+v, and %v", after, before, err)
	}
}
