package train

import (
	"bytes"
	"context"
	"testing"

	"github.com/kingmaker/kingmaker/internal/dev/gametest"
	"github.com/kingmaker/kingmaker/internal/run/rundir"
)

func TestPlayingAheadChangesNoModel(t *testing.T) {
	t.Parallel()
	const generations = overlapAge + 3
	inTurn, ahead := tinyRun(t, generations, nil), tinyRun(t, generations, nil)
	gametest.Must(Run(t.Context(), inTurn))

	// One generation is held back until the next is being played, and the run is then interrupted.
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	begun := make(chan struct{})
	ahead.Workers = 3
	ahead.Progress = func(generation int, done, _ int64) {
		if generation == overlapAge+1 && done == 1 {
			close(begun)
		}
	}
	ahead.OnGeneration = func(g Generation) {
		if g.Generation == overlapAge {
			<-begun
			cancel()
		}
	}
	kept, err := Run(ctx, ahead)
	shards := gametest.Must(rundir.Dir(ahead.Dir).Shards())
	if err == nil || len(kept) != overlapAge+1 || shards[len(shards)-1].Generation != overlapAge {
		t.Fatalf("the interrupted run kept %d generations and the shards %v, with error %v", len(kept), shards, err)
	}
	ahead.Progress, ahead.OnGeneration = nil, nil
	if gametest.Must(Run(t.Context(), ahead)); !bytes.Equal(models(inTurn.Dir), models(ahead.Dir)) {
		t.Error("playing ahead, and an interruption, changed the models")
	}
}
