package cluster

import (
	"bytes"
	"slices"
	"testing"

	"github.com/kingmaker/kingmaker/internal/dev/fixture"
	"github.com/kingmaker/kingmaker/internal/dev/gametest"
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
