package importer_test

import (
	"bytes"
	"compress/gzip"
	"errors"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/kingmaker/kingmaker/datasets"
	"github.com/kingmaker/kingmaker/games/builtin"
	"github.com/kingmaker/kingmaker/internal/formats/importer"
)

func newJob(t *testing.T, content []byte) importer.Job {
	path := filepath.Join(t.TempDir(), "games.pdn")
	if err := os.WriteFile(path, content, 0o666); err != nil {
		t.Fatal(err)
	}
	return importer.Job{
		Paths: []string{path}, Catalog: builtin.Catalog(), Keep: datasets.Winners, Workers: 2,
		Save: func(*datasets.Shard) error { return nil }, Problem: func(err error) { t.Error(err) }, Progress: func(int64) {},
	}
}

func TestWinnersAndTheirNames(t *testing.T) {
	job := newJob(t, []byte(`[Black "Ann"][White "Bo"] 11-15 23-19 8-11 1-0 [White "Cy"] 9-13 22-18 0-1`))
	var names []string
	job.Save = func(s *datasets.Shard) error {
		for i := range s.Len() {
			names = append(names, s.Bot(i))
		}
		return nil
	}
	if _, err := job.Run(t.Context()); err != nil || !slices.Equal(names, []string{"Ann", "Ann", "Cy"}) {
		t.Errorf("got %v, %v", names, err)
	}
}

func TestShardsFollowOneAnother(t *testing.T) {
	const count, plies = 70, 4000
	game := `[FEN "B:WK32:BK1"] ` + strings.Repeat("1-5 32-28 5-1 28-32 ", plies/4) + "1/2-1/2\n"
	job := newJob(t, []byte(strings.Repeat(game, count)))
	var spans [][2]int64
	job.Keep, job.Save = datasets.All, func(s *datasets.Shard) error {
		spans = append(spans, [2]int64{s.First, s.Played})
		return nil
	}
	totals, err := job.Run(t.Context())
	const full = datasets.ShardRows/plies + 1
	if err != nil || totals != (importer.Totals{Games: count, Rows: count * plies}) || !slices.Equal(spans, [][2]int64{{0, full}, {full, count - full}}) {
		t.Errorf("got %+v in shards %v, %v", totals, spans, err)
	}
}

func TestCutOffGzipKeepsItsWholeGames(t *testing.T) {
	var packed bytes.Buffer
	w := gzip.NewWriter(&packed)
	_, err := w.Write([]byte(strings.Repeat("1. 11-15 23-19 1-0\n", 100) + "[Result \"0-1\"] 1. 11-15 23-19 "))
	if err = errors.Join(err, w.Flush()); err != nil {
		t.Fatal(err)
	}
	job := newJob(t, packed.Bytes())
	var problem string
	job.Problem = func(err error) { problem = err.Error() }
	totals, err := job.Run(t.Context())
	if err != nil || totals != (importer.Totals{Games: 100, Rows: 100, BadFiles: 1}) || !strings.Contains(problem, "games.pdn: its compressed data is cut off") {
		t.Errorf("got %+v, %q, %v", totals, problem, err)
	}
}

func TestFailureToSaveEndsTheImport(t *testing.T) {
	job, full := newJob(t, []byte("1. 11-15 1-0")), errors.New("no space left")
	job.Save = func(*datasets.Shard) error { return full }
	if totals, err := job.Run(t.Context()); !errors.Is(err, full) || totals.Games != 0 {
		t.Errorf("got %+v, %v", totals, err)
	}
}
