package datasets_test

import (
	"crypto/sha256"
	"fmt"
	"path/filepath"
	"strings"
	"testing"

	"github.com/kingmaker/kingmaker/datasets"
	"github.com/kingmaker/kingmaker/internal/dev/fixture"
	"github.com/kingmaker/kingmaker/internal/dev/gametest"
)

// The datasets in testdata/v1 were made by train selfplay at format version 1. Every later
// version must open them, so they are never to be regenerated.
func v1Shard(game string) string { return datasets.ShardPath(filepath.Join("testdata", "v1", game), 0) }

// The digests are of the rows as pyarrow reads them.
func TestVersion1Datasets(t *testing.T) {
	for _, want := range []struct {
		game             string
		keep             datasets.Keep
		played, rows     int64
		digest, lastMove string
	}{
		{"checkers", datasets.All, 4, 154, "622835fdf11dcc25", "10x19"},
		{"chess", datasets.Winners, 2, 66, "dfc5116dc7b790f3", "Qd8#"},
		{"yali:rules=basic", datasets.Unbeaten, 2, 108, "7f13902a6d368c84", "d10-c11"},
		{"chinese-checkers:players=3", datasets.All, 1, 161, "c2f57d2b2126d34b", "m8-n3"},
	} {
		folder, _, _ := strings.Cut(want.game, ":")
		file, game := gametest.Must(datasets.List(nil, filepath.Dir(v1Shard(folder))))[0], fixture.Game(t, want.game).Rules
		if file.Game != want.game || file.Keep != want.keep || file.Played != want.played || file.Rows != want.rows || !strings.HasPrefix(file.Source, "selfplay with seed 1, ") {
			t.Errorf("got %+v", file)
		}
		shard, sum := gametest.Must(datasets.Load(file.Path, game)), sha256.New()
		for _, g := range shard.Games {
			for i := g.Start; i < g.End; i++ {
				row := shard.Row(i)
				fmt.Fprintf(sum, "%d %d %d %d %x %d %v %.4f %s\n", g.Number, g.Hash, row.Ply, row.Seat, shard.Position(i), row.Move, g.Results[:shard.Seats], row.Score, shard.Bot(i))
			}
		}
		last, state := shard.Len()-1, game.Start()
		if err := state.Unpack(shard.Position(last)); err != nil {
			t.Fatal(err)
		}
		if digest, move := fmt.Sprintf("%.8x", sum.Sum(nil)), game.FormatMove(state, shard.Row(last).Move); digest != want.digest || move != want.lastMove {
			t.Errorf("%s: the rows have the digest %s, and end with %s", want.game, digest, move)
		}
	}
}
