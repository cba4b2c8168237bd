package datasets_test

import (
	"bytes"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/parquet-go/parquet-go"

	"github.com/kingmaker/kingmaker/datasets"
	"github.com/kingmaker/kingmaker/internal/dev/fixture"
	"github.com/kingmaker/kingmaker/rules/checkers"
)

func saved(t testing.TB, shard *datasets.Shard) (path string, content []byte) {
	path = filepath.Join(t.TempDir(), "shard.parquet")
	if err := shard.Save(path); err != nil {
		t.Fatal(err)
	}
	content, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	return path, content
}

func load(t *testing.T, content []byte) (*datasets.Shard, error) {
	path := filepath.Join(t.TempDir(), "shard.parquet")
	if err := os.WriteFile(path, content, 0o666); err != nil {
		t.Fatal(err)
	}
	return datasets.Load(path, checkers.Game{})
}

func sameRows(a, b *datasets.Shard) bool {
	if !slices.Equal(a.Games, b.Games) || a.Len() != b.Len() {
		return false
	}
	for i := range a.Len() {
		x, y := a.Row(i), b.Row(i)
		if x.Ply != y.Ply || x.Seat != y.Seat || x.Move != y.Move || x.Scored() != y.Scored() || x.Scored() && x.Score != y.Score ||
			a.Bot(i) != b.Bot(i) || !bytes.Equal(a.Position(i), b.Position(i)) {
			return false
		}
	}
	return true
}

func TestRoundTrip(t *testing.T) {
	for _, job := range []struct {
		game string
		bots []string
	}{{"checkers", []string{"random", "classic:depth=1"}}, {"chinese-checkers:players=3", []string{"greedy"}}} {
		d := fixture.Game(t, job.game)
		for _, count := range []int64{0, 100} {
			shard := fixture.Shard(t, fixture.Job(t, d, count, job.bots...))
			path, _ := saved(t, shard)
			if loaded, err := datasets.Load(path, d.Rules); err != nil || loaded.Header != shard.Header || !sameRows(loaded, shard) {
				t.Errorf("%d games of %s changed in their file (%v)", count, job.game, err)
			}
		}
	}
}

func TestKeep(t *testing.T) {
	for _, test := range []struct {
		results           []float32
		winners, unbeaten []int
	}{
		{[]float32{0, 1}, []int{1}, []int{1}},
		{[]float32{0.5, 0.5}, nil, []int{0, 1}},
		{[]float32{0.5, 1, 0}, []int{1}, []int{1}},
		{[]float32{0.75, 0, 0.75}, []int{0, 2}, []int{0, 2}},
	} {
		for seat := range test.results {
			if datasets.Winners.Keeps(test.results, seat) != slices.Contains(test.winners, seat) ||
				datasets.Unbeaten.Keeps(test.results, seat) != slices.Contains(test.unbeaten, seat) || !datasets.All.Keeps(test.results, seat) {
				t.Errorf("seat %d of %v", seat, test.results)
			}
		}
	}
}

func TestHashIgnoresWhatIsKept(t *testing.T) {
	job := fixture.Job(t, fixture.Game(t, "checkers"), 50, "random")
	all := fixture.Shard(t, job)
	job.Keep = datasets.Winners
	winners := fixture.Shard(t, job)
	for _, game := range winners.Games {
		if game.Hash != all.Games[game.Number].Hash || game.Results[winners.Row(game.Start).Seat] != 1 {
			t.Errorf("game %d", game.Number)
		}
	}
	if winners.Played != 50 || len(winners.Games) < 40 || winners.Len() > all.Len()*6/10 {
		t.Errorf("%d games and %d of %d rows kept", len(winners.Games), winners.Len(), all.Len())
	}
}

func foreign(t *testing.T, metadata ...string) []byte {
	type row struct {
		Game int64 `parquet:"game"`
	}
	var options []parquet.WriterOption
	for _, pair := range metadata {
		key, value, _ := strings.Cut(pair, "=")
		options = append(options, parquet.KeyValueMetadata("kingmaker."+key, value))
	}
	var out bytes.Buffer
	if err := parquet.Write(&out, []row{{1}}, options...); err != nil {
		t.Fatal(err)
	}
	return out.Bytes()
}

func TestBadFilesAreNamed(t *testing.T) {
	_, good := saved(t, fixture.Shard(t, fixture.Job(t, fixture.Game(t, "checkers"), 20, "random")))
	_, chess := saved(t, fixture.Shard(t, fixture.Job(t, fixture.Game(t, "chess"), 1, "random")))
	flipped := bytes.Clone(good)
	flipped[len(good)/2] ^= 1
	for cause, content := range map[string][]byte{
		"no Parquet file":       []byte("game,move\n"),
		"cut off":               good[:len(good)/2],
		"is damaged":            flipped,
		"chess, not":            chess,
		"another program":       foreign(t),
		"upgrade":               foreign(t, "version=2"),
		"metadata is damaged":   foreign(t, "version=1"),
		`"position" is missing`: foreign(t, "version=1", "game=checkers", "seats=2", "keep=all", "first=0", "played=1"),
	} {
		if _, err := load(t, content); err == nil || !strings.Contains(err.Error(), cause) || !strings.Contains(err.Error(), "shard.parquet") {
			t.Errorf("got %v, want %q", err, cause)
		}
	}
}

func TestWhatIsSavedCanBeLoaded(t *testing.T) {
	game := checkers.Game{}
	path, _ := saved(t, datasets.NewShard(game, "", "a test", 0))
	if shard, err := datasets.Load(path, game); err != nil || shard.Keep != datasets.All {
		t.Errorf("a shard with no keep named loads as %+v, %v", shard, err)
	}
	for want, shard := range map[string]*datasets.Shard{
		"losers":                datasets.NewShard(game, "losers", "a test", 0),
		"game -1":               datasets.NewShard(game, datasets.All, "a test", -1),
		"game 1125899906842624": datasets.NewShard(game, datasets.All, "a test", 1<<50),
	} {
		if err := shard.Save(path); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got the error %v, want one with %q", err, want)
		}
	}
}
