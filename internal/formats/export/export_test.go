package export_test

import (
	"bytes"
	"encoding/csv"
	"encoding/json"
	"io"
	"math"
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/kingmaker/kingmaker/datasets"
	"github.com/kingmaker/kingmaker/games"
	"github.com/kingmaker/kingmaker/games/builtin"
	"github.com/kingmaker/kingmaker/internal/dev/fixture"
	"github.com/kingmaker/kingmaker/internal/dev/gametest"
	"github.com/kingmaker/kingmaker/internal/formats/export"
	"github.com/kingmaker/kingmaker/internal/formats/importer"
	"github.com/kingmaker/kingmaker/internal/formats/pgn"
	"github.com/kingmaker/kingmaker/nn"
)

func played(t *testing.T, d *games.Definition, count int64, bot string) export.Dataset {
	return export.Dataset{Game: d, Kind: nn.PolicyKind, Encoder: d.Encoders()[0], Files: fixture.Dataset(t, fixture.Job(t, d, count, bot))}
}

func load(t *testing.T, data export.Dataset) *datasets.Shard {
	shard, err := datasets.Load(data.Files[0].Path, data.Game.Rules)
	if err != nil {
		t.Fatal(err)
	}
	return shard
}

func TestGamesReadBackAsTheDataset(t *testing.T) {
	for _, d := range builtin.Catalog() {
		data := played(t, d, 3, "greedy")
		var text bytes.Buffer
		if _, err := data.Games(t.Context(), &text); err != nil {
			t.Fatal(err)
		}
		back, r := datasets.NewShard(d.Rules, datasets.All, "", 0), pgn.NewReader(&text, "export")
		for entry, err := r.Scan(); err == nil; entry, err = r.Scan() {
			g, err := entry.Replay(d.Rules)
			if err != nil || g.Player(1) != "greedy" {
				t.Fatalf("%s: %v, %v", d.Rules.Name(), g.Tags, err)
			}
			back.Add(g.Record, *g.Outcome, nil)
		}
		if want := load(t, data).Games; !reflect.DeepEqual(back.Games, want) {
			t.Errorf("%s: got %v, want %v", d.Rules.Name(), back.Games, want)
		}
	}
}

func TestOpeningRowOfCheckers(t *testing.T) {
	var text bytes.Buffer
	totals, err := played(t, fixture.Game(t, "checkers"), 2, "random").CSV(t.Context(), &text)
	if err != nil {
		t.Fatal(err)
	}
	rows, err := csv.NewReader(&text).ReadAll()
	if err != nil || int64(len(rows)) != totals.Rows+1 {
		t.Fatalf("%d lines for %d rows: %v", len(rows), totals.Rows, err)
	}
	cell := func(name string) string { return rows[1][slices.Index(rows[0], name)] }
	outputs := map[string]string{"9-13": "[87]", "9-14": "[119]", "10-14": "[86]", "10-15": "[118]", "11-15": "[85]", "11-16": "[117]", "12-16": "[84]"}
	var legal [][]int
	if err := json.Unmarshal([]byte(cell("legal")), &legal); err != nil || cell("target") != outputs[cell("move")] ||
		!slices.Equal(slices.Sorted(slices.Values(slices.Concat(legal...))), []int{84, 85, 86, 87, 117, 118, 119}) {
		t.Errorf("got %v (%v)", rows[1], err)
	}
	want := strings.Repeat(",-0.5", 12) + strings.Repeat(",0", 8) + strings.Repeat(",0.5", 12)
	if got := strings.Join(rows[1][slices.Index(rows[0], "x0"):], ","); got != want[1:] {
		t.Errorf("the inputs are %s", got)
	}
}

func TestScoresSurviveAGameFile(t *testing.T) {
	for game, bot := range map[string]string{"checkers": "classic:depth=2,noise=0.2", "chess": "classic:depth=1,noise=0.2", "chinese-checkers:players=3": "search:nodes=5"} {
		d := fixture.Game(t, game)
		data, path := played(t, d, 2, bot), filepath.Join(t.TempDir(), "games")
		file := gametest.Must(os.Create(path))
		gametest.Must(data.Games(t.Context(), file))
		file.Close()
		want, scored := load(t, data), 0
		gametest.Must(importer.Job{
			Paths: []string{path}, Catalog: games.Catalog{d}, Keep: datasets.All, Problem: func(err error) { t.Error(err) }, Progress: func(int64) {},
			Save: func(got *datasets.Shard) error {
				for i := range want.Len() {
					if a, b := got.Row(i), want.Row(i); a.Scored() != b.Scored() || math.Abs(float64(a.Score-b.Score)) > 0.0005 { // half a centipawn
						t.Fatalf("%s, row %d: got %v, want %v", game, i, a.Score, b.Score)
					} else if a.Scored() {
						scored++
					}
				}
				return nil
			},
		}.Run(t.Context()))
		if scored < 20 {
			t.Errorf("%s: only %d rows have scores", game, scored)
		}
	}
}

func TestOnlyAValueTableHasRolls(t *testing.T) {
	for _, game := range []string{"pig", "backgammon"} {
		data := played(t, fixture.Game(t, game), 1, "random")
		shard, rolls := load(t, data), 0
		for i := range shard.Len() {
			if shard.Bot(i) == datasets.DiceBot {
				rolls++
			}
		}
		data.Encoder = data.Game.Encoders()[0]
		for kind, want := range map[nn.Kind]int{nn.PolicyKind: shard.Len() - rolls, nn.ValueKind: shard.Len()} {
			data.Kind = kind
			if totals, err := data.CSV(t.Context(), io.Discard); err != nil || totals.Rows != int64(want) || rolls == 0 {
				t.Errorf("%s, %s: %d rows, want %d; %v", game, kind, totals.Rows, want, err)
			}
		}
	}
}
