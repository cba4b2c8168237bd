package sweep

import (
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"gonum.org/v1/gonum/floats"

	"github.com/kingmaker/kingmaker/games/builtin"
	"github.com/kingmaker/kingmaker/internal/stats"
)

var base = builtin.Catalog()[0].Settings()

func TestAGridHasEveryCombination(t *testing.T) {
	cells, err := Grid(base, []string{"value-hidden=32, 64", "first_bots=random+greedy:noise=0.1,greedy"})
	if err != nil || len(cells) != 4 {
		t.Fatalf("%d cells: %v", len(cells), err)
	}
	c := cells[2]
	if c.Folder() != "value_hidden-64_first_bots-random-greedy-noise-0.1" || c.Settings.ValueHidden != 64 || c.Varied["value_hidden"] != 64 ||
		!slices.Equal(c.Settings.FirstBots, []string{"random", "greedy:noise=0.1"}) || c.Settings.Nodes != base.Nodes || c.OnlyPolicy() {
		t.Errorf("got %+v in %s", c, c.Folder())
	}
}

func TestABadGridIsRefusedByName(t *testing.T) {
	for axes, want := range map[string]string{
		"nodes": "KEY=V1,V2", "nodes=": `nodes cannot be ""`, "nodes=1.5": `nodes cannot be "1.5"`, "seed=1,2": "several seeds",
		"lambda=.5,0.50": "twice", "nodes=1 nodes=2": "named twice", "lambda=NaN": "from 0 to 1", "width=1": `no setting "width"`,
		"nodes=1,2,3,4,5,6 games=2,3,4,5,6,7 batch=1,2,3,4,5,6": "more than 200",
	} {
		if _, err := Grid(base, strings.Fields(axes)); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v", axes, err)
		}
	}
}

func FuzzGrid(f *testing.F) {
	f.Add("lambda=0.5,1e-3", "first_bots=../a+b,c")
	f.Fuzz(func(t *testing.T, first, second string) {
		cells, _ := Grid(base, []string{first, second})
		folders := map[string]bool{}
		for _, cell := range cells {
			if name := cell.Folder(); folders[name] || strings.ContainsAny(name, `/\:,=`) || name[0] == '.' {
				t.Errorf("the folder %q is unsafe or taken", name)
			}
			folders[cell.Folder()] = true
		}
	})
}

// Two settings are 50 Elo apart. A seed moves a run by 40, and its matches misjudge it by 15.
func TestTheBestOfManyEqualSettingsIsNotAhead(t *testing.T) {
	const trials, cells, luck = 500, 8, 40
	for _, seeds := range []int{1, 3} {
		rng, runs := rand.New(rand.NewPCG(1, 2)), make([][]int, cells)
		for run := range cells * seeds {
			runs[run/seeds] = append(runs[run/seeds], run)
		}
		var elo, behind float64
		for range trials {
			measured := make([]float64, cells*seeds)
			for i := range measured {
				measured[i] = luck * rng.NormFloat64()
			}
			for i, rank := range Ranking(runs, func(of, over []int) (e stats.Estimate) {
				weights := make([]float64, len(measured))
				for _, run := range of {
					weights[run] += 1 / float64(len(of))
				}
				for _, run := range over {
					weights[run] -= 1 / float64(len(over))
				}
				if e.Elo = floats.Dot(weights, measured); seeds == 1 { // the matches are then all the noise
					e.Margin = 1.96 * luck * floats.Norm(weights, 2)
				}
				return e
			}) {
				if math.Abs(rank.Elo) <= rank.Margin {
					elo += 1. / trials / cells
				}
				if i > 0 && rank.Behind.Elo <= rank.Behind.Margin {
					behind += 1. / trials / (cells - 1)
				}
			}
		}
		t.Logf("with %d seeds the intervals hold in %.1f%%, and those behind the best in %.1f%%", seeds, 100*elo, 100*behind)
		if min(elo, behind) < 0.935 {
			t.Fail()
		}
	}
}

func TestAGapBetweenSettingsCoversTheLuckOfTheSeed(t *testing.T) {
	const trials, gap, luck, noise = 2000, 50, 40, 15
	rng, held := rand.New(rand.NewPCG(1, 2)), 0
	for range trials {
		var elo [6]float64
		for i := range elo {
			elo[i] = gap*float64(i/3) + luck*rng.NormFloat64() + noise*rng.NormFloat64()
		}
		mean := func(runs []int) (sum float64) {
			for _, run := range runs {
				sum += elo[run] / float64(len(runs))
			}
			return sum
		}
		ranks := Ranking([][]int{{0, 1, 2}, {3, 4, 5}}, func(of, over []int) stats.Estimate {
			return stats.Estimate{Elo: mean(of) - mean(over), Margin: 1.96 * noise * math.Sqrt(2./3)}
		})
		truth := gap * float64(ranks[0].Cell-ranks[1].Cell)
		if ranks[1].Behind.Elo < 0 {
			t.Fatalf("out of order: %+v", ranks)
		} else if math.Abs(ranks[1].Behind.Elo-truth) <= ranks[1].Behind.Margin {
			held++
		}
	}
	if share := float64(held) / trials; share < 0.935 || share > 0.965 {
		t.Errorf("the interval held the truth in %.1f%% of sweeps", 100*share)
	}
}
