// Package rating puts networks on one scale of Elo, by fitting all their matches at once.
// [Curve] does so for the generations of one run, from the games that it plays as it goes.
// A [Job] chooses matches among the snapshots of several runs, and keeps their results in the runs' folders.
package rating

import (
	"math"
	"math/bits"
	"slices"

	"gonum.org/v1/gonum/mat"

	"github.com/kingmaker/kingmaker/internal/run/rundir"
	"github.com/kingmaker/kingmaker/internal/stats"
)

// A Curve is the strengths of one run's generations. Each plays too few games to be rated
// alone, so the fit also expects neighbours to be alike, as far as their games allow.
type Curve struct {
	players     map[int]int // by the generation that stands for them
	generations []int       // the reverse
	matches     []stats.Match
	fitted      stats.Strengths
}

// NewCurve makes room for the generations up to last.
func NewCurve(last int) *Curve {
	c := &Curve{players: map[int]int{}}
	for generation := range last + 1 {
		if representative(generation) == generation {
			c.players[generation], c.generations = len(c.generations), append(c.generations, generation)
		}
	}
	return c
}

// representative pools the generations of a long run, 16 groups to a doubling, so that the
// fit stays small. A snapshot stands alone.
func representative(generation int) int {
	dropped := bits.Len(uint(generation)) - 5
	if dropped <= 0 || rundir.IsSnapshot(generation) {
		return generation
	}
	first := generation >> dropped << dropped
	if rundir.IsSnapshot(first) {
		return first + 1
	}
	return first
}

func (c *Curve) player(generation int) int { return c.players[representative(generation)] }

// Add takes a match of generation a against b, as the rounds counted by a's score.
func (c *Curve) Add(a, b int, rounds []int) {
	if m := stats.NewMatch(c.player(a), c.player(b), rounds); m.Rounds() > 0 {
		c.matches = append(c.matches, m)
	}
}

// AddLead takes a match of which only a's lead over b is known.
func (c *Curve) AddLead(a, b int, lead stats.Estimate) {
	if math.Abs(lead.Elo) < 2000 && lead.Margin >= 1 && lead.Margin < 2000 {
		c.matches = append(c.matches, stats.MatchOfLead(c.player(a), c.player(b), lead))
	}
}

// Fit comes after the matches are added, and before Lead. It returns what the curve's trend
// gains between two generations, which leaves out the luck of those very two.
func (c *Curve) Fit(from, to int) (gain stats.Estimate) {
	// A smooth run can be known closely, but one that turns sharply must not be ironed flat, so the games choose.
	var priors []*mat.SymDense
	for _, roughness := range []float64{1, 0.15, 0.4, 2.5, 6} {
		priors = append(priors, c.prior(roughness, from, to))
	}
	c.fitted = stats.FitBest(c.matches, priors...)
	return c.fitted.Lead([]int{len(c.generations) + 1}, []int{len(c.generations)})
}

// Lead is how far generation a is above b.
func (c *Curve) Lead(a, b int) stats.Estimate {
	return c.fitted.Lead([]int{c.player(a)}, []int{c.player(b)})
}

// prior is a Gaussian process over the doublings of a run's generations. Its mean is 0, so it
// assumes no progress. After the players come some points of the trend itself.
func (c *Curve) prior(roughness float64, trendAt ...int) *mat.SymDense {
	// These are standard deviations, in Elo.
	const (
		slope = 300 // the gain of a doubling, at first
		bend  = 80  // how that changes in a doubling
		drift = 20  // how far the strength wanders in a doubling, beside that
		// How far one generation lies off the trend: far at first, and never nothing.
		earlyScatter, lateScatter = 200, 15
	)
	points := slices.Concat(c.generations, trendAt)
	prior := mat.NewSymDense(len(points), nil)
	for i, a := range points {
		for j, b := range points[:i+1] {
			x, y := math.Log2(float64(min(a, b)+1)), math.Log2(float64(max(a, b)+1))
			prior.SetSym(i, j, slope*slope*x*y+roughness*roughness*(bend*bend*x*x*(3*y-x)/6+drift*drift*x))
		}
		scatter := 1.0 // which keeps the matrix positive definite
		if i < len(c.generations) {
			scatter = lateScatter + earlyScatter/float64(a+1)
		}
		prior.SetSym(i, i, prior.At(i, i)+scatter*scatter)
	}
	return prior
}
