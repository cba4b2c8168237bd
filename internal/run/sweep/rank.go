package sweep

import (
	"cmp"
	"math"
	"slices"

	"gonum.org/v1/gonum/stat/distuv"

	"github.com/kingmaker/kingmaker/internal/stats"
)

// A Rank is the strength of a cell: the mean of its runs.
type Rank struct {
	// Cell is a place in the grid.
	Cell int
	// Estimate is its lead over the mean of all, and Behind its gap to the best.
	stats.Estimate
	Behind stats.Estimate
}

// Ranking orders the cells, best first. runs has the numbers of each cell's runs, equally many,
// and lead gives the gap between two sets of runs, as far as their matches measure it.
//
// A margin also covers the luck of the seed, which the runs of one cell show by how they
// differ. A few runs say little about that, so all the cells pool what they say. With one seed
// nothing does, and the margin is that of the matches alone. The best of many is partly the
// luckiest, so the margin of a gap to it allows for all the cells that it was compared with.
func Ranking(runs [][]int, lead func(of, over []int) stats.Estimate) []Rank {
	all, cells, seeds := slices.Concat(runs...), float64(len(runs)), float64(len(runs[0]))
	squares := 0.0
	for _, cell := range runs {
		for _, run := range cell {
			gap := lead([]int{run}, cell).Elo
			squares += gap * gap
		}
	}
	// The runs' differences include the noise of the matches, so the two margins are not added.
	widened := func(e stats.Estimate, factor float64, comparisons int) stats.Estimate {
		level := 1 - 0.025/float64(comparisons)
		e.Margin *= stats.Among(comparisons)
		if freedom := cells * (seeds - 1); freedom > 0 {
			e.Margin = max(e.Margin, factor*distuv.StudentsT{Sigma: 1, Nu: freedom}.Quantile(level)*math.Sqrt(squares/freedom/seeds))
		}
		return e
	}
	ranks := make([]Rank, len(runs))
	for i, cell := range runs {
		ranks[i] = Rank{Cell: i, Estimate: widened(lead(cell, all), math.Sqrt(1-1/cells), 1)}
	}
	slices.SortStableFunc(ranks, func(a, b Rank) int { return cmp.Compare(b.Elo, a.Elo) })
	for i := 1; i < len(ranks); i++ {
		ranks[i].Behind = widened(lead(runs[ranks[0].Cell], runs[ranks[i].Cell]), math.Sqrt2, len(runs)-1)
	}
	return ranks
}
