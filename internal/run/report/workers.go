package report

import (
	"cmp"
	"fmt"
	"maps"
	"math"
	"slices"
	"strings"

	"github.com/kingmaker/kingmaker/internal/run/chart"
)

const (
	workerKey = "worker_games_per_second."
	// maxWorkerCurves is as many as can be told apart. The table has every worker.
	maxWorkerCurves = 6
)

// workers shows who played a run's games, if a cluster did.
func (s Source) workers() (section chart.Section, found bool) {
	type total struct{ generations, games, seconds float64 }
	totals, all := map[string]total{}, 0.0
	for _, r := range s.rows {
		for key, rate := range r {
			if name, isWorker := strings.CutPrefix(key, workerKey); isWorker {
				t, seconds := totals[name], r["play_seconds"]
				totals[name], all = total{t.generations + 1, t.games + rate*seconds, t.seconds + seconds}, all+rate*seconds
			}
		}
	}
	if len(totals) == 0 {
		return section, false
	}
	names := slices.SortedFunc(maps.Keys(totals), func(a, b string) int { return cmp.Or(cmp.Compare(totals[b].games, totals[a].games), cmp.Compare(a, b)) })
	table := &chart.Table{Header: []string{"worker", "generations", "share of games", "games a second"}, TextColumns: 1}
	speeds := plot{title: "Each worker's speed", unit: "games a second"}
	for i, name := range names {
		t := totals[name]
		table.Rows = append(table.Rows, []string{name, fmt.Sprint(t.generations), fmt.Sprintf("%.1f%%", 100*t.games/all), fmt.Sprintf("%.1f", t.games/t.seconds)})
		if i < maxWorkerCurves {
			speeds.curves = append(speeds.curves, curve{name: name, y: func(r row) float64 { return cmp.Or(r[workerKey+name], math.NaN()) }})
		}
	}
	return chart.Section{
		Heading: "Workers", Text: "A worker's rate is its accepted games over the time that their generations spent playing.",
		Figures: []*chart.Figure{speeds.figure(Sources{s}, "generation", "generation")}, Table: table,
	}, true
}
