package cluster

import (
	"bytes"
	"context"
	"slices"
	"testing"
	"testing/synctest"
	"time"

	"github.com/kingmaker/kingmaker/internal/dev/fixture"
	"github.com/kingmaker/kingmaker/internal/dev/gametest"
	"github.com/kingmaker/kingmaker/internal/sys/parallel"
)

func TestATranscriptGivesItsShardBack(t *testing.T) {
	t.Parallel()
	for _, game := range []string{"checkers", "chess", "yali", "chinese-checkers:players=3", "pig", "backgammon"} {
		j := gametest.Must(someWork(t, game, 2).Job())
		if shard := gametest.Must(gametest.Must(transcribe(t.Context(), j)).replay(t.Context(), j)); !bytes.Equal(parquet(t, shard), parquet(t, fixture.Shard(t, j))) {
			t.Errorf("the games of %s changed", game)
		}
	}
}

func TestDamagedTranscriptsAreRefused(t *testing.T) {
	j := gametest.Must(someWork(t, "checkers", 3).Job())
	whole := gametest.Must(transcribe(t.Context(), j))
	for reason, damaged := range map[string]transcript{
		"stop before":    whole[:len(whole)-1],
		"follow the end": slices.Concat(whole, whole[:choiceBytes]),
		"is not legal":   slices.Concat(make(transcript, 4), whole[4:]),
		"outside 0 to 1": slices.Concat(whole[:4], transcript{0, 0, 0xc0, 0x7f}, whole[8:]), // NaN
	} {
		_, err := damaged.replay(t.Context(), j)
		wantError(t, err, reason)
	}
}

func TestASpanIsPlayedWhileAFitHoldsEveryCore(t *testing.T) {
	part := someWork(t, "checkers", 3)
	want := parquet(t, fixture.Shard(t, gametest.Must(part.Job())))
	whole := part
	whole.First, whole.Games, whole.Workers = part.First-10, 40, 4
	whole.Progress = func(int64) { t.Error("a span's games were reported as the generation's progress") }
	synctest.Test(t, func(t *testing.T) { // where the hour passes as soon as all wait
		ctx, cancel := context.WithTimeout(t.Context(), time.Hour)
		defer cancel()
		whole.Cores = parallel.NewCores(whole.Workers)
		whole.Cores.Reserve(whole.Workers)
		j := forSpan(gametest.Must(whole.Job()), span{part.First, part.Games})
		if j.Workers != 1 {
			t.Fatalf("%d threads would write one transcript", j.Workers)
		}
		played, err := transcribe(ctx, j)
		if err != nil {
			t.Fatal(err)
		}
		if !bytes.Equal(parquet(t, gametest.Must(played.replay(ctx, j))), want) {
			t.Error("the games are not those of the span")
		}
	})
}
