package train

import (
	"bytes"
	"context"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/kingmaker/kingmaker/encode"
	"github.com/kingmaker/kingmaker/internal/arena"
	"github.com/kingmaker/kingmaker/internal/dev/fixture"
	"github.com/kingmaker/kingmaker/internal/dev/gametest"
	"github.com/kingmaker/kingmaker/internal/neural/mlp"
	"github.com/kingmaker/kingmaker/internal/run/rundir"
	"github.com/kingmaker/kingmaker/internal/sys/parallel"
	"github.com/kingmaker/kingmaker/nn"
	"github.com/kingmaker/kingmaker/rules"
)

// tinyRun gathers its notes in *notes.
func tinyRun(t *testing.T, generations int, notes *string) RunOptions {
	o := RunOptions{Game: fixture.Game(t, "checkers"), Dir: t.TempDir(), Seed: 1, LastGeneration: &generations, Workers: 1}
	o.Settings = o.Game.Settings()
	s := &o.Settings
	s.FirstGames, s.Games, s.Nodes, s.Hidden, s.ValueHidden, s.Batch, s.Reuse, s.PolicyReuse = 200, 30, 10, 16, 16, 512, 2, 1
	s.GameGrowth = 0
	if notes != nil {
		o.OnNote = func(note string) { *notes += note + "\n" }
	}
	return o
}

func models(dir string) []byte {
	return slices.Concat(gametest.Must(os.ReadFile(filepath.Join(dir, "policy.safetensors"))), gametest.Must(os.ReadFile(filepath.Join(dir, "value.safetensors"))))
}

func TestModelsDependOnTheSeedAlone(t *testing.T) {
	t.Parallel()
	whole, resumed, other := tinyRun(t, 5, nil), tinyRun(t, 5, nil), tinyRun(t, 5, nil)
	history := gametest.Must(Run(t.Context(), whole))

	resumed.Workers = 4
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	resumed.Progress = func(generation int, done, _ int64) {
		if generation == 4 && done == 20 {
			cancel()
		}
	}
	if kept, err := Run(ctx, resumed); err == nil || len(kept) != 4 {
		t.Fatalf("the interrupted run kept %d generations, with error %v", len(kept), err)
	}
	gametest.Must(Run(t.Context(), resumed))
	if !bytes.Equal(models(whole.Dir), models(resumed.Dir)) {
		t.Error("four workers and an interruption changed the models")
	}

	other.Seed = 2
	gametest.Must(Run(t.Context(), other))
	if weights := func(o RunOptions) string { return gametest.Must(o.Game.Model(nn.ValueKind, o.Dir)).Checksum() }; weights(whole) == weights(other) {
		t.Error("another seed gave the same weights")
	}
	var anchors []int
	for _, g := range history {
		anchors = append(anchors, g.Anchor)
	}
	snapshots := gametest.Must(filepath.Glob(filepath.Join(whole.Dir, "snapshots", "generation-[0124]", "*.safetensors")))
	if !slices.Equal(anchors, []int{0, 0, 1, 2, 2, 4}) || len(snapshots) != 8 {
		t.Errorf("anchors %v, snapshots %v", anchors, snapshots)
	}
}

func TestARunWithDiceRepeats(t *testing.T) {
	t.Parallel()
	var dirs []string
	for _, workers := range []int{1, 3} {
		o := RunOptions{Game: fixture.Game(t, "backgammon"), Dir: t.TempDir(), Seed: 1, LastGeneration: new(2), Workers: workers}
		o.Settings = o.Game.Settings()
		o.Settings.FirstGames, o.Settings.Games, o.Settings.Hidden, o.Settings.ValueHidden = 60, 30, 16, 16
		gametest.Must(Run(t.Context(), o))
		dirs = append(dirs, o.Dir)
	}
	if !bytes.Equal(models(dirs[0]), models(dirs[1])) {
		t.Error("three workers changed the models")
	}
}

func TestTimeCountsAcrossResumes(t *testing.T) {
	t.Parallel()
	o := tinyRun(t, 2, nil)
	first := gametest.Must(Run(t.Context(), o))
	*o.LastGeneration, o.Time = 3, time.Duration(first[2].Seconds*float64(time.Second))
	if again := gametest.Must(Run(t.Context(), o)); len(again) != 3 {
		t.Errorf("a run whose time is spent went on to %d generations", len(again))
	}
	o.Time = time.Hour
	if longer := gametest.Must(Run(t.Context(), o)); len(longer) != 4 || longer[3].Seconds <= first[2].Seconds {
		t.Errorf("got %+v", longer)
	}
}

func TestChangedSettingsAreAppliedOrRefused(t *testing.T) {
	t.Parallel()
	var notes string
	o := tinyRun(t, 1, &notes)
	gametest.Must(Run(t.Context(), o))
	for key, change := range map[string]func(*RunOptions){
		"seed":         func(o *RunOptions) { o.Seed++ },
		"game":         func(o *RunOptions) { o.Game = fixture.Game(t, "chess") },
		"value_hidden": func(o *RunOptions) { o.Settings.ValueHidden++ },
		"first_bots":   func(o *RunOptions) { o.Settings.FirstBots = []string{"greedy"} },
		"lambda":       func(o *RunOptions) { o.Settings.Lambda = 2 },
		"from":         func(o *RunOptions) { o.From = []*nn.Network{gametest.Must(o.Game.Model(nn.ValueKind, o.Dir))} },
	} {
		changed := o
		change(&changed)
		if _, err := Run(t.Context(), changed); err == nil || !strings.HasPrefix(err.Error(), key+" ") {
			t.Errorf("changing %s: got %v", key, err)
		}
	}
	*o.LastGeneration, o.Settings.Games = 2, 44
	if history := gametest.Must(Run(t.Context(), o)); history[2].Games != 44 || !strings.Contains(notes, "games changes from 30 to 44") {
		t.Errorf("%d games, with notes %q", history[2].Games, notes)
	}
}

func TestAnEditDuringARunOutlastsIt(t *testing.T) {
	t.Parallel()
	o := tinyRun(t, 1, nil)
	o.OnGeneration = func(g Generation) {
		if g.Generation == 0 && os.WriteFile(filepath.Join(o.Dir, rundir.Config), []byte(`{"games": 77}`), 0o666) != nil {
			t.Error("cannot edit the config")
		}
	}
	gametest.Must(Run(t.Context(), o))
	if config := new(Config); config.Load(o.Dir) != nil || config.Games != 77 || config.Hidden != 16 {
		t.Errorf("got %+v", config)
	}
}

func TestASecondRunIsRefused(t *testing.T) {
	t.Parallel()
	o := tinyRun(t, 0, nil)
	second, refusal := o, error(nil)
	o.OnGeneration = func(Generation) { _, refusal = Run(t.Context(), second) }
	if gametest.Must(Run(t.Context(), o)); refusal == nil || !strings.Contains(refusal.Error(), "in use") {
		t.Errorf("got %v", refusal)
	}
}

func TestDamageIsNamedAndPassedOver(t *testing.T) {
	t.Parallel()
	var notes string
	o := tinyRun(t, 2, &notes)
	gametest.Must(Run(t.Context(), o))
	for _, path := range []string{
		rundir.Dir(o.Dir).ShardPath(2, 230), rundir.Dir(o.Dir).Path(rundir.Checkpoint), rundir.Dir(o.Dir).SnapshotPath(4, nn.ValueKind),
	} {
		content := gametest.Must(os.ReadFile(path))
		content[len(content)/2] ^= 0x10
		if err := os.WriteFile(path, content, 0o666); err != nil {
			t.Fatal(err)
		}
		*o.LastGeneration += 1 + *o.LastGeneration/3
		if history := gametest.Must(Run(t.Context(), o)); len(history) != *o.LastGeneration+1 || !strings.Contains(notes, path) {
			t.Errorf("after damage to %s: %d generations, with notes %q", path, len(history), notes)
		}
	}
}

type faultyEncoder struct {
	encode.Encoder
	encode.Folder
	encode.Phaser
}

func (faultyEncoder) Features([]uint64, rules.State) { panic("a fault in the encoder") }

func TestAWorkersFailureFailsTheRun(t *testing.T) {
	t.Parallel()
	o := tinyRun(t, 0, nil)
	gametest.Must(Run(t.Context(), o))
	before, broken := models(o.Dir), *o.Game
	broken.Encoder = faultyEncoder{broken.Encoder, broken.Encoder.(encode.Folder), broken.Encoder.(encode.Phaser)}
	o.Game, *o.LastGeneration, o.Workers = &broken, 1, 3
	if _, err := Run(t.Context(), o); err == nil || !strings.Contains(err.Error(), "a fault in the encoder") || !bytes.Equal(before, models(o.Dir)) {
		t.Errorf("got %v", err)
	}
}

func TestAWorseModelIsNotPublished(t *testing.T) {
	t.Parallel()
	o := tinyRun(t, 0, nil)
	o.Settings.Games = 1000
	r := &run{RunOptions: o, folder: rundir.Dir(o.Dir), cores: parallel.NewCores(1), state: &checkpoint{History: []Generation{{}}, learners: networks{}, published: networks{}}}
	for _, kind := range kinds {
		r.state.published[kind] = gametest.Must(o.Game.Model(kind, ""))
		r.state.learners[kind] = gametest.Must(nn.New(kind, o.Game.Rules, o.Game.Encoder, []int{r.state.published[kind].Sizes()[1]}, 1))
	}
	good, g := maps.Clone(r.state.published), Generation{Generation: 1, Nodes: o.Settings.Nodes}
	if err := r.gate(t.Context(), &g); err != nil || !maps.Equal(good, r.state.published) || g.ValuePublished+g.PolicyPublished != 0 {
		t.Errorf("untrained networks against the shipped ones: %+v, %v", g, err)
	}
	r.state.learners, r.state.published = r.state.published, r.state.learners
	if err := r.gate(t.Context(), &g); err != nil || g.ValuePublished+g.PolicyPublished != 2 {
		t.Errorf("the shipped networks against untrained ones: %+v, %v", g, err)
	}
}

func TestAnOldRunPublishesAnAverage(t *testing.T) {
	o := tinyRun(t, 0, nil)
	o.Settings.Average = 4
	filled := func(weight float32) networks {
		net := gametest.Must(nn.New(nn.PolicyKind, o.Game.Rules, o.Game.Encoder, []int{1}, 1))
		mlp.Of(net).Layers[1].Params[0] = weight
		return networks{nn.PolicyKind: net}
	}
	r := &run{RunOptions: o, state: &checkpoint{learners: filled(5), published: filled(1)}}
	for generation, want := range map[int]float32{1: 5, 32: 3, 1000: 2} {
		if got := mlp.Of(r.candidate(&Generation{Generation: generation}, nn.PolicyKind)).Layers[1].Params[0]; got != want {
			t.Errorf("generation %d: got %v, want %v", generation, got, want)
		}
	}
}

func TestAllDrawsAreNoProgress(t *testing.T) {
	draws := arena.Result{Games: 40, Draws: 40, Rounds: []int{0, 0, 20, 0, 0}}
	if lead, margin := draws.Elo(); lead != 0 || margin <= 0 || measurablyWorse(draws) {
		t.Errorf("%v ± %v", lead, margin)
	}
}

func TestFromBeginsWithThoseWeights(t *testing.T) {
	t.Parallel()
	old, o := tinyRun(t, 3, nil), tinyRun(t, 0, nil)
	gametest.Must(Run(t.Context(), old))
	value := gametest.Must(o.Game.Model(nn.ValueKind, old.Dir))
	o.From = []*nn.Network{value}
	if gametest.Must(Run(t.Context(), o)); gametest.Must(o.Game.Model(nn.ValueKind, o.Dir)).Checksum() != value.Checksum() {
		t.Error("generation 0 is not the model given")
	}
	*o.LastGeneration = 1
	if got, want := gametest.Must(Run(t.Context(), o))[1].Nodes, o.Settings.Nodes+age(value)*o.Settings.NodeGrowth; got != want || age(value) == 0 {
		t.Errorf("%d nodes after a model of age %d, want %d", got, age(value), want)
	}
}

func TestTheWindowIsCapped(t *testing.T) {
	r := &run{state: &checkpoint{History: []Generation{{}}}}
	r.Settings.Window, r.Settings.WindowMB = 0.25, 10
	for generation := 1; generation <= 100; generation++ {
		g := Generation{Generation: generation, SampleBytes: 1 << 20}
		g.WindowStart = r.windowStart(g)
		r.state.History = append(r.state.History, g)
	}
	for generation, want := range map[int]int{1: 1, 3: 1, 4: 2, 20: 16, 40: 31, 100: 91} {
		if got := r.state.History[generation].WindowStart; got != want {
			t.Errorf("generation %d learns from %d on, want %d", generation, got, want)
		}
	}
}

func TestGenerationsGrowAndTheModelNamesItsTables(t *testing.T) {
	o := tinyRun(t, 3, nil)
	o.Settings.GameGrowth, o.Settings.MaxGames = 6, 40
	history := gametest.Must(Run(t.Context(), o))
	if got := []int64{history[1].Games, history[2].Games, history[3].Games}; !slices.Equal(got, []int64{30, 36, 40}) {
		t.Errorf("generations of %v games", got)
	}
	if got := gametest.Must(o.Game.Model(nn.ValueKind, o.Dir)).Training["tables"]; !strings.HasPrefix(got, "4 pieces") {
		t.Errorf("the model was trained with the tables %q", got)
	}
}

func TestOldGradesGoAndDamagedOnesAreNamed(t *testing.T) {
	t.Parallel()
	var notes string
	o := tinyRun(t, 6, &notes)
	gametest.Must(Run(t.Context(), o))
	folder := rundir.Dir(o.Dir)
	if got := folder.Graded(); !slices.Equal(got, []int{2, 3, 4, 5, 6}) {
		t.Errorf("the grades of generations %v are kept", got)
	}
	content := gametest.Must(os.ReadFile(folder.GradesPath(4)))
	content[len(content)/2] ^= 1
	if err := os.WriteFile(folder.GradesPath(4), content, 0o644); err != nil {
		t.Fatal(err)
	}
	*o.LastGeneration = 7
	if gametest.Must(Run(t.Context(), o)); !strings.Contains(notes, folder.GradesPath(4)+" is damaged") {
		t.Errorf("the notes are %q", notes)
	}
}
