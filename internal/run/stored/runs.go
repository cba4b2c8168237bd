package stored

import (
	"cmp"
	"fmt"
	"maps"
	"path/filepath"
	"strings"

	"github.com/kingmaker/kingmaker/games"
	"github.com/kingmaker/kingmaker/internal/run/chart"
	"github.com/kingmaker/kingmaker/internal/run/rating"
	"github.com/kingmaker/kingmaker/internal/run/report"
	"github.com/kingmaker/kingmaker/internal/run/rundir"
	"github.com/kingmaker/kingmaker/nn"
	"github.com/kingmaker/kingmaker/train"
)

// GameOfRuns refuses anything but runs of one game.
func GameOfRuns(catalog games.Catalog, dirs []string) (*games.Definition, error) {
	var first train.Config
	for i, dir := range dirs {
		if _, err := Stat(dir); err != nil {
			return nil, err
		} else if !IsDir(dir) {
			return nil, fmt.Errorf("%s is not a run's folder: to compare model files, use 'play match'", dir)
		} else if _, err := train.History(dir); err != nil {
			return nil, err
		}
		var config train.Config
		if err := config.Load(dir); err != nil {
			return nil, err
		}
		if i == 0 {
			first = config
		} else if config.Game != first.Game {
			return nil, fmt.Errorf("%s plays %s and %s plays %s, so they cannot meet", dirs[0], first.Game, dir, config.Game)
		}
	}
	return catalog.Find(first.Game)
}

// RunsToRate reads what a [rating.Job] needs to know of the runs in some folders.
func RunsToRate(dirs []string) (runs []rating.Run, err error) {
	for _, dir := range dirs {
		history, err := train.History(dir)
		if err != nil {
			return nil, err
		}
		run := rating.Run{Dir: dir}
		for _, g := range history {
			run.CPUSeconds = append(run.CPUSeconds, g.CPUSeconds)
		}
		runs = append(runs, run)
	}
	return runs, nil
}

// Source reads a run's folder or a fit's model for a report.
func Source(path string) (report.Source, error) {
	if _, err := Stat(path); err != nil {
		return report.Source{}, err
	}
	name := filepath.Clean(path)
	if IsDir(path) {
		history, err := train.History(path)
		if err != nil {
			return report.Source{}, err
		}
		var config train.Config
		if err := config.Load(path); err != nil {
			return report.Source{}, err
		}
		return report.NewSource(name, config, history)
	}
	net, err := nn.Load(path)
	if err != nil {
		return report.Source{}, err
	}
	epochs := train.Epochs(net)
	if len(epochs) == 0 {
		return report.Source{}, fmt.Errorf("%s was not made by 'train fit': for a run's model, give the run's folder", path)
	}
	settings := maps.Clone(net.Training)
	delete(settings, "history")
	settings["game"], settings["network"] = net.Game, Describe(net)
	return report.NewSource(strings.TrimSuffix(name, ".safetensors"), settings, epochs)
}

// Learned is [report.Learned] for the run in dir. It is empty for anything else, and for a game that the catalog lacks.
func Learned(catalog games.Catalog, dir string) []chart.Section {
	game, gameErr := GameOfRuns(catalog, []string{dir})
	history, err := train.History(dir)
	if cmp.Or(gameErr, err) != nil {
		return nil
	}
	return report.Learned(game, rundir.Dir(dir), len(history)-1, false)
}
