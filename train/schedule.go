package train

import (
	"math"

	"github.com/kingmaker/kingmaker/internal/sys/seed"
)

// Everything here depends on the generation alone, never on the clock.

// The uses of a generation's randomness.
const (
	forGames uint64 = iota
	forSamples
	forRating
	forWidening
)

func (r *run) seedFor(g *Generation, use uint64) uint64 {
	return seed.Derive(r.Seed, uint64(g.Generation), use)
}

// age is a generation's place in the schedule.
func (r *run) age(g *Generation) int { return r.state.Head + g.Generation }

// grown is a setting that rises from generation 1 on. A limit below its start holds it there.
func (r *run) grown(g *Generation, start, growth, limit int) int {
	return min(start+growth*(r.age(g)-1), max(start, limit))
}

// valueHidden is the width that a generation's value network should have reached.
func (r *run) valueHidden(g *Generation) int {
	const step = 64
	s := r.Settings
	if s.WidenEvery == 0 {
		return s.ValueHidden
	}
	return min(s.ValueHidden+min(g.Generation/s.WidenEvery, s.MaxValueHidden)*step, max(s.ValueHidden, s.MaxValueHidden))
}

// policyReuse falls once the rate has halved. By then the small policy network has
// learned most of what it can, and the time is better spent on the search.
func (r *run) policyReuse(g *Generation) float64 {
	share := min(1, float64(r.Settings.RateHalving)/float64(r.age(g)))
	return r.Settings.PolicyReuse * max(share*share, 1./4)
}

// peakRate falls as the inverse square root of age, which suits a run that may
// stop after two minutes or after a night.
func (r *run) peakRate(g *Generation, first float64) float64 {
	return first / math.Sqrt(1+3*float64(r.age(g))/float64(r.Settings.RateHalving))
}

// newShare is the weight of the newest generation in the published networks. A young
// run changes too fast for averaging.
func (r *run) newShare(g *Generation) float64 {
	const youth = 16
	return min(1, max(youth/float64(r.age(g)), 1/float64(r.Settings.Average)))
}
