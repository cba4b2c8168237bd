package train

import (
	"maps"
	"testing"

	"github.com/kingmaker/kingmaker/datasets"
	"github.com/kingmaker/kingmaker/internal/dev/fixture"
	"github.com/kingmaker/kingmaker/internal/neural/learn"
	"github.com/kingmaker/kingmaker/internal/sys/seed"
	"github.com/kingmaker/kingmaker/nn"
)

func TestFitLearnsAPredictableTeacher(t *testing.T) {
	t.Parallel()
	d := fixture.Game(t, "checkers")
	o := FitOptions{Game: d, Files: fixture.Dataset(t, fixture.Job(t, d, 1000, "first:noise=0.1")), Kind: nn.PolicyKind, Hidden: 32, Batch: 512, Epochs: 2}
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

func TestStreamGivesEverySampleOnceInBoundedChunks(t *testing.T) {
	t.Parallel()
	d := fixture.Game(t, "checkers")
	var files []datasets.File
	for i := range int64(9) {
		job := fixture.Job(t, d, 40, "random")
		job.First = 40 * i
		files = append(files, fixture.Dataset(t, job)...)
	}
	var want map[string]int
	for _, limit := range []int64{chunkBytes, 100_000} {
		s := newStream(FitOptions{Game: d, Files: files, Kind: nn.PolicyKind, Workers: 2}, learn.Labeller{Kind: nn.PolicyKind, Keep: datasets.All})
		s.limit = limit
		for epoch := range uint64(2) {
			got, reached := map[string]int{}, 0.0
			err := s.each(t.Context(), seed.Rand(epoch), func(chunk learn.Samples, from, to float64) error {
				if int64(len(chunk.Data)) > 2*limit || from != reached {
					t.Errorf("a chunk of %d bytes from %v, after %v", len(chunk.Data), from, reached)
				}
				for i := range chunk.Len() {
					got[string(chunk.At(i))]++
				}
				reached = to
				return nil
			})
			if want == nil {
				want = got
			}
			if err != nil || reached != 1 || len(got) < 10000 || !maps.Equal(got, want) || s.games != 360 {
				t.Errorf("limit %d, epoch %d: %d different samples of %d, %d games, %v", limit, epoch, len(got), len(want), s.games, err)
			}
		}
	}
}
