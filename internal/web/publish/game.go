package publish

import (
	"context"
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"time"

	"github.com/kingmaker/kingmaker/bots"
	"github.com/kingmaker/kingmaker/games"
	"github.com/kingmaker/kingmaker/internal/builtin/endgame"
	"github.com/kingmaker/kingmaker/internal/formats/spec"
	"github.com/kingmaker/kingmaker/internal/neural/mlp"
	"github.com/kingmaker/kingmaker/internal/web/worker"
	"github.com/kingmaker/kingmaker/nn"
)

// A Game is what a page plays.
type Game struct {
	*games.Definition
	// Models stand in for the shipped ones. There is at most one of each kind.
	Models []*nn.Network
	// Think is the longest that a bot thinks about a move.
	Think time.Duration
}

// Choose returns a game with the networks of a model file or a run's folder, which then name
// the game unless gameSpec does. Without a path they are the shipped ones, if it has any.
func Choose(catalog games.Catalog, gameSpec, path string) (g Game, err error) {
	var own []*nn.Network
	if path != "" {
		if own, err = loadModels(path); err != nil {
			return g, err
		}
		if gameSpec == "" {
			gameSpec = own[0].Game
		}
	}
	if g.Definition, err = catalog.Find(gameSpec); err != nil {
		return g, &spec.Error{Err: err}
	}
	for _, net := range own {
		if _, err := g.NetworkBot(net, bots.SearchOptions{}); err != nil {
			return g, fmt.Errorf("%s: %w", path, err)
		}
	}
	if g.Models = own; path == "" {
		g.Models, err = shippedModels(g.Definition)
	}
	return g, err
}

var kinds = []nn.Kind{nn.ValueKind, nn.PolicyKind}

func loadModels(path string) (models []*nn.Network, err error) {
	if info, err := os.Stat(path); err != nil || !info.IsDir() {
		net, err := nn.Load(path)
		return []*nn.Network{net}, err
	}
	for _, kind := range kinds {
		file := filepath.Join(path, kind.FileName())
		if _, err := os.Lstat(file); os.IsNotExist(err) {
			continue
		}
		net, err := nn.Load(file)
		if err != nil {
			return nil, err
		}
		if net.Kind != kind {
			return nil, fmt.Errorf("%s holds a %s network", file, net.Kind)
		}
		models = append(models, net)
	}
	if models == nil {
		return nil, fmt.Errorf("%s has neither %s nor %s: give a model file or a run's folder", path, kinds[0].FileName(), kinds[1].FileName())
	}
	return models, nil
}

func shippedModels(d *games.Definition) (models []*nn.Network, err error) {
	for _, kind := range kinds {
		if !d.Ships(kind) {
			continue
		}
		net, err := d.Model(kind, "")
		if err != nil {
			return nil, err
		}
		models = append(models, net)
	}
	return models, nil
}

// Has reports whether the game is published with a network of some kind.
func (g Game) Has(kind nn.Kind) bool {
	return slices.ContainsFunc(g.Models, func(net *nn.Network) bool { return net.Kind == kind })
}

// files are those that the worker reads: the settings, the models and the endgame tables.
func (g Game) files(ctx context.Context) (Files, error) {
	files, settings := Files{}, worker.Settings{Game: g.Rules.Name(), Think: g.Think}
	add := func(name string, content []byte) { files[name+".gz"] = compress(content) }
	for _, net := range g.Models {
		content, err := compact(net).MarshalBinary()
		if err != nil {
			return nil, err
		}
		add(net.Kind.FileName(), content)
		settings.Models = append(settings.Models, net.Kind.FileName())
	}
	if g.Has(nn.ValueKind) { // no other bot uses tables
		tables, err := g.Tables(ctx, runtime.GOMAXPROCS(0))
		if err != nil {
			return nil, err
		}
		// A user's own kind of tables is opened in the page, as anywhere else.
		if solved, ok := tables.(*endgame.Tables); ok {
			add(worker.TablesFile, solved.Bytes())
			settings.Tables = true
		}
	}
	content, err := json.Marshal(settings)
	add(worker.SettingsFile, content)
	return files, err
}

// compact stores a value network in 16 bits, which changes none of its moves.
func compact(net *nn.Network) *nn.Network {
	if net.Kind == nn.ValueKind {
		net = net.Clone()
		mlp.Of(net).Halve()
	}
	return net
}
