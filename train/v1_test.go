package train

import (
	"bytes"
	"os"
	"strings"
	"testing"

	"github.com/kingmaker/kingmaker/datasets"
	"github.com/kingmaker/kingmaker/internal/dev/fixture"
	"github.com/kingmaker/kingmaker/internal/dev/gametest"
	"github.com/kingmaker/kingmaker/internal/run/rundir"
	"github.com/kingmaker/kingmaker/nn"
)

// v1Run was made by train at format version 1, and lacks only its report, which nothing
// reads. Every later version must go on with it, so it is never to be regenerated.
const v1Run rundir.Dir = "testdata/v1/run"

// resumable copies that run, and gives the options for one more generation of it.
func resumable(t *testing.T, notes *string) RunOptions {
	o := RunOptions{Dir: t.TempDir(), LastGeneration: new(2), OnNote: func(note string) { *notes += note + "\n" }}
	var config Config
	if err := os.CopyFS(o.Dir, os.DirFS(string(v1Run))); err != nil || config.Load(o.Dir) != nil {
		t.Fatal("cannot copy the run, or read its config:", err)
	}
	o.Game, o.Seed, o.Settings = fixture.Game(t, config.Game), config.Seed, config.Settings
	return o
}

func TestAVersion1RunOpensAndGoesOn(t *testing.T) {
	t.Parallel()
	var notes string
	o := resumable(t, &notes)
	if s := o.Settings; o.Seed != 5 || s.FirstGames != 10 || s.Hidden != 4 || s.ValueHidden != 1 || s.Games != 8 || s.PolicyRate != 0.035 {
		t.Errorf("the seed is %d, and the settings %+v", o.Seed, s)
	}
	if err := Verify(o.Dir); err != nil {
		t.Error(err)
	}
	before := gametest.Must(History(o.Dir))
	if g := before[len(before)-1]; len(before) != 2 || g.TotalGames != 18 || g.Rows != 488 || g.DrawRate != 0.375 || g.Seconds != 0.600552172 {
		t.Errorf("the history is %+v", before)
	}
	for i, file := range gametest.Must(datasets.List(nil, o.Dir)) {
		if shard := gametest.Must(datasets.Load(file.Path, o.Game.Rules)); int64(shard.Len()) != before[i].Rows || int64(len(shard.Games)) != before[i].Games {
			t.Errorf("%s has %d rows of %d games", file.Path, shard.Len(), len(shard.Games))
		}
	}
	stored := gametest.Must(readCheckpoint(v1Run.Path(rundir.Checkpoint)))
	for kind, want := range map[nn.Kind]string{nn.PolicyKind: "ad63539535de38fd", nn.ValueKind: "03be3fb74e244794"} {
		if sum := gametest.Must(o.Game.Model(kind, o.Dir)).Checksum(); !strings.HasPrefix(sum, want) || stored.published[kind].Checksum() != sum {
			t.Errorf("the %s network has the checksum %s", kind, sum)
		}
	}

	o.Settings.Window = 1 // so that the stored games are learned from, however few samples the new ones give
	after := gametest.Must(Run(t.Context(), o))
	if g := after[len(after)-1]; len(after) != 3 || g.TotalGames != 28 || g.Nodes != 11 || g.WindowStart != 1 || g.Anchor != 1 || after[1].Elo != before[1].Elo {
		t.Errorf("the history is now %+v", after)
	}
	if err := Verify(o.Dir); err != nil || notes != o.Dir+" has reached generation 1\nwindow changes from 0.4 to 1\n" {
		t.Errorf("%v, with notes %q", err, notes)
	}
	if !bytes.Contains(gametest.Must(os.ReadFile(rundir.Dir(o.Dir).Path(rundir.Report))), []byte("checkers, generation 2: 28 games")) {
		t.Error("the report is not that of generation 2")
	}
}

func TestTheVersionsOfConfigAndMetrics(t *testing.T) {
	for name, read := range map[string]func(dir string) error{
		rundir.Config:  func(dir string) error { return new(Config).Load(dir) },
		rundir.Metrics: func(dir string) error { _, err := History(dir); return err },
	} {
		text := strings.Replace(string(gametest.Must(os.ReadFile(v1Run.Path(name)))), "\n  \"version\": 1,", `"version":1,`, 1)
		for version, newer := range map[string]bool{``: false, `"version":2,"games":"many",`: true} {
			dir := t.TempDir()
			if err := os.WriteFile(rundir.Dir(dir).Path(name), []byte(strings.ReplaceAll(text, `"version":1,`, version)), 0o666); err != nil {
				t.Fatal(err)
			}
			if err := read(dir); (err != nil) != newer || newer && (!strings.Contains(err.Error(), name) || !strings.Contains(err.Error(), "upgrade")) {
				t.Errorf("%s with %q: got %v", name, version, err)
			}
		}
	}
}
