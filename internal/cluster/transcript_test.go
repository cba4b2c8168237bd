package cluster

import (
	"bytes"
	"slices"
	"strings"
	"testing"

	"github.com/kingmaker/kingmaker/datasets"
	"github.com/kingmaker/kingmaker/internal/fixture"
)

func TestATranscriptGivesItsShardBack(t *testing.T) {
	t.Parallel()
	for _, game := range []string{"checkers", "chess", "yali", "chinese-checkers:players=3"} {
		j := must(someWork(t, game, 2).Job())
		if shard := must(must(transcribe(t.Context(), j)).replay(t.Context(), j)); !bytes.Equal(parquet(t, shard), parquet(t, fixture.Shard(t, j))) {
			t.Errorf("the games of %s changed", game)
		}
	}
}

func TestDamagedTranscriptsAreRefused(t *testing.T) {
	j := must(someWork(t, "checkers", 3).Job())
	whole := must(transcribe(t.Context(), j))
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

func FuzzTranscript(f *testing.F) {
	j := must(someWork(f, "checkers", 1).Job())
	f.Add([]byte(must(transcribe(f.Context(), j))))
	f.Fuzz(func(t *testing.T, content []byte) {
		if shard, err := transcript(content).replay(t.Context(), j); err == nil {
			if _, err := datasets.Load(writeFile(t, parquet(t, shard)), j.Game.Rules); err != nil {
				t.Errorf("an accepted shard does not load: %v", err)
			}
		}
	})
}

func FuzzJob(f *testing.F) {
	work := someWork(f, "checkers", 1)
	good := string(marshal(job{Round: 1, span: span{0, 1}, Terms: work.Terms, Model: work.Value.Checksum()}))
	must(parseJob([]byte(good)))
	f.Add(good)
	f.Add(strings.Replace(good, `"opening_plies":13`, `"opening_plies":0`, 1))
	f.Add(strings.Replace(good, work.Value.Checksum(), "../../value.safetensors", 1))
	f.Fuzz(func(t *testing.T, content string) {
		j, err := parseJob([]byte(content))
		if err != nil {
			return
		}
		if strings.Trim(j.Model, "0123456789abcdefABCDEF") != "" {
			t.Errorf("the model is %q", j.Model)
		}
		work.Terms, work.Nodes = j.Terms, 1
		if _, err := transcribe(t.Context(), narrow(must(work.Job()), span{j.First, 1})); err != nil {
			t.Errorf("an accepted job cannot be played: %v", err)
		}
	})
}
