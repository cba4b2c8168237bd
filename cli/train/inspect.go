package train

import (
	"cmp"
	"context"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"

	"github.com/spf13/cobra"

	"github.com/kingmaker/kingmaker/bots"
	"github.com/kingmaker/kingmaker/datasets"
	"github.com/kingmaker/kingmaker/games"
	"github.com/kingmaker/kingmaker/internal/console"
	"github.com/kingmaker/kingmaker/internal/run/distinct"
	"github.com/kingmaker/kingmaker/internal/run/rundir"
	"github.com/kingmaker/kingmaker/internal/sys/parallel"
	"github.com/kingmaker/kingmaker/nn"
	"github.com/kingmaker/kingmaker/train"
)

func inspectCommand(catalog games.Catalog) *cobra.Command {
	cmd := &cobra.Command{
		Use:     "inspect PATH",
		Short:   "Verify and describe a dataset, a model or a run",
		Long:    "Verify and describe a dataset, a model or a run: every checksum, and that every recorded move is legal.",
		Example: "  train inspect runs/checkers\n  train inspect data/greedy --json",
		Args:    cobra.ExactArgs(1), ValidArgsFunction: paths("parquet", "safetensors"),
	}
	game, workers := console.GameFlag(cmd), console.WorkersFlag(cmd)
	console.JSONFlag(cmd)
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		in := inspection{cmd: cmd, catalog: catalog, givenGame: *game, workers: *workers}
		if err := in.inspect(args[0]); err != nil {
			return err
		}
		return console.Report(cmd, in, in.describe)
	}
	return cmd
}

// An inspection is what was found, in whichever parts a path has.
type inspection struct {
	Game   string            `json:"game"`
	Last   *train.Generation `json:"last_generation,omitempty"`
	Models []modelFacts      `json:"models,omitempty"`
	*datasetFacts

	cmd       *cobra.Command
	catalog   games.Catalog
	givenGame string
	workers   int
}

type modelFacts struct {
	Kind     nn.Kind           `json:"kind"`
	Encoding string            `json:"encoding"`
	Layers   []int             `json:"layers"`
	Checksum string            `json:"sha256"`
	Training map[string]string `json:"training"`

	sizes string
}

type datasetFacts struct {
	Games         int64           `json:"games"`
	Rows          int64           `json:"rows"`
	KeptGames     int64           `json:"kept_games"` // those with a row
	DistinctGames int64           `json:"distinct_games"`
	Wins          []int64         `json:"wins"` // by seat, of the kept games
	Keep          []datasets.Keep `json:"keep"`
	MissingGames  int64           `json:"missing_games,omitempty"`
	Shards        int             `json:"shards"`
	Bytes         int64           `json:"bytes"`
}

func (in *inspection) inspect(path string) (err error) {
	exists := func(name string) bool {
		_, err := os.Stat(filepath.Join(path, name))
		return err == nil
	}
	switch info, err := stat(path); {
	case err != nil:
		return err
	case rundir.Dir(path).HoldsRun():
		return in.inspectRun(path)
	case exists(nn.PolicyKind.FileName()) || !info.IsDir() && !strings.EqualFold(filepath.Ext(path), ".parquet"):
		return in.inspectModels(path)
	}
	return in.inspectDataset(path)
}

func (in *inspection) inspectRun(dir string) error {
	history, err := train.History(dir)
	if err != nil {
		return err
	}
	in.Last = &history[len(history)-1]
	if err := cmp.Or(train.Verify(dir), in.inspectModels(dir)); err != nil {
		return err
	}
	if paths, err := datasets.Paths(dir); err != nil || len(paths) == 0 {
		in.datasetFacts = &datasetFacts{Wins: []int64{}, Keep: []datasets.Keep{}}
		return err
	}
	return in.inspectDataset(dir)
}

func (in *inspection) inspectModels(path string) error {
	nets, err := loadModels(path)
	if err != nil {
		return err
	}
	for _, net := range nets {
		d, err := in.catalog.Find(net.Game)
		if err == nil {
			_, err = d.NetworkBot(net, bots.SearchOptions{})
		}
		if err != nil {
			return fmt.Errorf("%s: %w", path, err)
		}
		delete(net.Training, "history")
		in.Game, in.Models = net.Game, append(in.Models, modelFacts{net.Kind, net.Encoding, net.Sizes(), net.Checksum(), net.Training, describeSizes(net)})
	}
	return nil
}

func (in *inspection) inspectDataset(path string) error {
	d, files, err := listData(in.catalog, in.givenGame, []string{path})
	if err != nil {
		return err
	}
	facts := &datasetFacts{Shards: len(files), Wins: make([]int64, len(d.Rules.Seats()))}
	in.Game, in.datasetFacts = d.Rules.Name(), facts
	for _, file := range files {
		facts.Games, facts.Rows, facts.Bytes = facts.Games+file.Played, facts.Rows+file.Rows, facts.Bytes+file.Bytes
		if !slices.Contains(facts.Keep, file.Keep) {
			facts.Keep = append(facts.Keep, file.Keep)
		}
	}
	if in.Last == nil && isDir(path) { // a run deletes its oldest games
		facts.MissingGames = missingGames(files)
	}
	progress := console.NewProgress(in.cmd, "verifying", facts.Rows, "rows")
	defer progress.Close()
	var mu sync.Mutex
	var different distinct.Counter
	var done int64
	err = parallel.For(in.cmd.Context(), in.workers, len(files), func(_ context.Context, _, i int) error {
		shard, err := datasets.Load(files[i].Path, d.Rules)
		if err != nil {
			return err
		}
		mu.Lock()
		defer mu.Unlock()
		for _, game := range shard.Games {
			different.Add(game.Hash)
			for seat := range facts.Wins {
				if datasets.Winners.Keeps(game.Results[:shard.Seats], seat) {
					facts.Wins[seat]++
				}
			}
		}
		facts.KeptGames, done = facts.KeptGames+int64(len(shard.Games)), done+files[i].Rows
		progress.Set(done)
		return nil
	})
	facts.DistinctGames = different.Count(facts.KeptGames)
	return err
}

// missingGames counts the numbers that the shards of one job leave out.
func missingGames(files []datasets.File) (missing int64) {
	next := int64(0)
	for _, file := range files {
		if file.Source != files[0].Source {
			return 0
		}
		missing, next = missing+max(0, file.First-next), max(next, file.First+file.Played)
	}
	return missing
}

func (in *inspection) describe(w *strings.Builder) {
	line := func(label, format string, args ...any) {
		fmt.Fprintln(w, console.Printable(fmt.Sprintf("%-12s %s", label, fmt.Sprintf(format, args...))))
	}
	line("game", "%s", in.Game)
	if g := in.Last; g != nil {
		line("run", "generation %d, %d games in %s, Elo %+.0f ± %.0f", g.Generation, g.TotalGames, elapsed(*g), g.Elo, g.EloError)
	}
	for _, model := range in.Models {
		line("model", "%s, encoding %s, checksum %.12s", model.sizes, model.Encoding, model.Checksum)
		for _, key := range slices.Sorted(maps.Keys(model.Training)) {
			if key != "settings" { // too long for a line, and in the JSON
				line("  "+key, "%s", model.Training[key])
			}
		}
	}
	if f := in.datasetFacts; f != nil && f.Shards > 0 {
		line("games", "%d, of which %d have rows and %d of those are distinct", f.Games, f.KeptGames, f.DistinctGames)
		line("wins by seat", "%s", strings.Trim(fmt.Sprint(f.Wins), "[]"))
		line("rows", "%d (%s)", f.Rows, strings.Trim(fmt.Sprint(f.Keep), "[]"))
		line("shards", "%d, %.2f MB", f.Shards, float64(f.Bytes)/1e6)
		if f.MissingGames > 0 {
			line("warning", "%d games before the last are missing, as when a shard is lost; train selfplay plays them again", f.MissingGames)
		}
		if f.DistinctGames < 2 {
			line("warning", "nothing to learn from: the dataset is empty or one game repeated; let the bots vary with noise=")
		}
	}
}
