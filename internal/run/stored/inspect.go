package stored

import (
	"cmp"
	"context"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"

	"github.com/kingmaker/kingmaker/bots"
	"github.com/kingmaker/kingmaker/datasets"
	"github.com/kingmaker/kingmaker/games"
	"github.com/kingmaker/kingmaker/internal/run/rundir"
	"github.com/kingmaker/kingmaker/internal/sys/parallel"
	"github.com/kingmaker/kingmaker/nn"
	"github.com/kingmaker/kingmaker/train"
)

// Facts are what was found, in whichever parts a path has.
type Facts struct {
	Game   string            `json:"game"`
	Last   *train.Generation `json:"last_generation,omitempty"`
	Models []ModelFacts      `json:"models,omitempty"`
	*DatasetFacts
}

// An Inspector verifies every checksum of a path, and that every recorded move is legal.
type Inspector struct {
	Catalog games.Catalog
	// Game is a spec, or empty for the game that the files name.
	Game    string
	Workers int
	// Progress is told how many of a dataset's rows are verified.
	Progress func(done, total int64)
}

type inspection struct {
	Facts
	by Inspector
}

// Inspect takes a run, a model or a dataset.
func (i Inspector) Inspect(ctx context.Context, path string) (Facts, error) {
	in := inspection{by: i}
	err := in.inspect(ctx, path)
	return in.Facts, err
}

// ModelFacts describe a network.
type ModelFacts struct {
	Kind     nn.Kind           `json:"kind"`
	Encoding string            `json:"encoding"`
	Layers   []int             `json:"layers"`
	Checksum string            `json:"sha256"`
	Training map[string]string `json:"training"`
	// Description is as [Describe] gives it.
	Description string `json:"-"`
}

// DatasetFacts count recorded games.
type DatasetFacts struct {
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

func (in *inspection) inspect(ctx context.Context, path string) (err error) {
	exists := func(name string) bool {
		_, err := os.Stat(filepath.Join(path, name))
		return err == nil
	}
	switch info, err := Stat(path); {
	case err != nil:
		return err
	case rundir.Dir(path).HoldsRun():
		return in.inspectRun(ctx, path)
	case exists(nn.PolicyKind.FileName()) || !info.IsDir() && !strings.EqualFold(filepath.Ext(path), ".parquet"):
		return in.inspectModels(path)
	}
	return in.inspectDataset(ctx, path)
}

func (in *inspection) inspectRun(ctx context.Context, dir string) error {
	history, err := train.History(dir)
	if err != nil {
		return err
	}
	in.Last = &history[len(history)-1]
	if err := cmp.Or(train.Verify(dir), in.inspectModels(dir)); err != nil {
		return err
	}
	if paths, err := datasets.Paths(dir); err != nil || len(paths) == 0 {
		in.DatasetFacts = &DatasetFacts{Wins: []int64{}, Keep: []datasets.Keep{}}
		return err
	}
	return in.inspectDataset(ctx, dir)
}

func (in *inspection) inspectModels(path string) error {
	nets, err := Models(path)
	if err != nil {
		return err
	}
	for _, net := range nets {
		d, err := in.by.Catalog.Find(net.Game)
		if err == nil {
			_, err = d.NetworkBot(net, bots.SearchOptions{})
		}
		if err != nil {
			return fmt.Errorf("%s: %w", path, err)
		}
		delete(net.Training, "history")
		in.Game, in.Models = net.Game, append(in.Models, ModelFacts{net.Kind, net.Encoding, net.Sizes(), net.Checksum(), net.Training, Describe(net)})
	}
	return nil
}

func (in *inspection) inspectDataset(ctx context.Context, path string) error {
	d, files, err := Dataset(in.by.Catalog, in.by.Game, path)
	if err != nil {
		return err
	}
	facts := &DatasetFacts{Shards: len(files), Wins: make([]int64, len(d.Rules.Seats()))}
	in.Game, in.DatasetFacts = d.Rules.Name(), facts
	for _, file := range files {
		facts.Games, facts.Rows, facts.Bytes = facts.Games+file.Played, facts.Rows+file.Rows, facts.Bytes+file.Bytes
		if !slices.Contains(facts.Keep, file.Keep) {
			facts.Keep = append(facts.Keep, file.Keep)
		}
	}
	if in.Last == nil && IsDir(path) { // a run deletes its oldest games
		facts.MissingGames = missingGames(files)
	}
	var mu sync.Mutex
	var different datasets.Distinct
	var done int64
	err = parallel.For(ctx, in.by.Workers, len(files), func(_ context.Context, _, i int) error {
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
		in.by.Progress(done, facts.Rows)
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
