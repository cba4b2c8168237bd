package datasets_test

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/parquet-go/parquet-go"

	"github.com/kingmaker/kingmaker/datasets"
	"github.com/kingmaker/kingmaker/internal/dev/fixture"
	"github.com/kingmaker/kingmaker/internal/dev/gametest"
)

func TestGamesThatAFolderHoldsTwiceAreNamed(t *testing.T) {
	d := fixture.Game(t, "checkers")
	for _, c := range []struct {
		first     int64
		bot, want string
	}{{0, "random", "games 0 to 9"}, {7, "random", "games 7 to 9"}, {10, "random", ""}, {0, "greedy", ""}} {
		dir := filepath.Dir(fixture.Dataset(t, fixture.Job(t, d, 10, "random"))[0].Path)
		job := fixture.Job(t, d, 10, c.bot)
		job.First = c.first
		if err := fixture.Shard(t, job).Save(filepath.Join(dir, "games-000000000000 (1).parquet")); err != nil {
			t.Fatal(err)
		}
		_, err := datasets.List(nil, dir)
		if (err != nil) != (c.want != "") || err != nil && (!strings.Contains(err.Error(), c.want) || !strings.Contains(err.Error(), "(1)")) {
			t.Errorf("%+v: got %v", c, err)
		}
	}
}

// A reader that trusts the page index skips a page whose bounds exclude what it looks for.
func TestThePageIndexBoundsEveryValue(t *testing.T) {
	for _, game := range []string{"checkers", "chess"} {
		info := fixture.Dataset(t, fixture.Job(t, fixture.Game(t, game), 300, "random", "greedy"))[0]
		handle := gametest.Must(os.Open(info.Path))
		defer handle.Close()
		file := gametest.Must(parquet.OpenFile(handle, info.Bytes))
		for c, chunk := range file.RowGroups()[0].ColumnChunks() {
			index, pages, compare := gametest.Must(chunk.ColumnIndex()), chunk.Pages(), chunk.Type().Compare
			for p := range index.NumPages() {
				page := gametest.Must(pages.ReadPage())
				values := make([]parquet.Value, page.NumValues())
				n, _ := page.Values().ReadValues(values)
				for _, v := range values[:n] {
					if !v.IsNull() && (index.NullPage(p) || compare(index.MinValue(p), v) > 0 || compare(index.MaxValue(p), v) < 0) {
						t.Fatalf("%s, %v: %v is outside %v to %v", game, file.Schema().Columns()[c], v, index.MinValue(p), index.MaxValue(p))
					}
				}
			}
			_ = pages.Close()
		}
	}
}
