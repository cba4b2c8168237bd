package rating

import (
	"math"
	"math/rand/v2"
	"testing"

	"github.com/kingmaker/kingmaker/internal/run/rundir"
	"github.com/kingmaker/kingmaker/internal/stats"
)

// simulate plays pairs of games whose expected score follows from a gap in Elo. The openings
// favour one side, and there are as many draws as the gap leaves room for, up to a share.
func simulate(rng *rand.Rand, gap, draws float64, rounds int) []int {
	p, counts := 1/(1+math.Pow(10, -gap/400)), make([]int, 5)
	for range rounds {
		points, bias := 0, rng.Float64()*min(p, 1-p)/2
		for _, score := range []float64{p + bias, p - bias} {
			drawn := 2 * draws * min(score, 1-score)
			if x := rng.Float64(); x < drawn {
				points++
			} else if x < score+drawn/2 {
				points += 2
			}
		}
		counts[points]++
	}
	return counts
}

// A coverage counts how often intervals hold the truth, and how wide they are for their errors.
type coverage struct{ trials, held, squares, margins float64 }

func (c *coverage) add(e stats.Estimate, truth float64) {
	c.trials++
	c.squares += (e.Elo - truth) * (e.Elo - truth)
	c.margins += e.Margin
	if math.Abs(e.Elo-truth) <= e.Margin {
		c.held++
	}
}

func (c *coverage) check(t *testing.T, name string, widest float64) {
	t.Helper()
	share, margin, needed := c.held/c.trials, c.margins/c.trials, 1.96*math.Sqrt(c.squares/c.trials)
	t.Logf("%s: %.1f%% held, at ± %.0f where ± %.0f is needed", name, 100*share, margin, needed)
	if share < 0.91 || margin > widest*needed {
		t.Errorf("%s: the intervals are not honest", name)
	}
}

func TestTheIntervalsOfATournamentAreHonest(t *testing.T) {
	truth := []float64{-800, -500, -300, -120, -30, 0, -750, -520, -270, -130, 20, 60}
	for _, draws := range []float64{0, 0.7} {
		rng := rand.New(rand.NewPCG(1, 2))
		var near, far coverage
		for range 400 {
			f := &field{Job: Job{Games: 400}, entries: make([][]entry, 2)}
			for i := range truth {
				f.entries[i/6] = append(f.entries[i/6], entry{i / 6, i % 6, i, float64(int(1) << (i % 6))})
			}
			var matches []stats.Match
			pairs, played := schedule{}, schedule{}
			play := func() stats.Strengths {
				for a := range truth {
					for b := range truth {
						if pair := [2]int{a, b}; pairs[pair] > played[pair] {
							matches = append(matches, stats.NewMatch(a, b, simulate(rng, truth[a]-truth[b], draws, (pairs[pair]-played[pair]+1)/2)))
							played[pair] = pairs[pair]
						}
					}
				}
				return stats.Fit(matches, stats.Vague(len(truth)))
			}
			f.pairWithinRuns(pairs)
			f.pairNewest(pairs)
			f.pairEquals(pairs, play())
			s := play()
			near.add(s.Lead([]int{11}, []int{5}), 60)
			far.add(s.Lead([]int{0}, []int{5}), -800)
		}
		near.check(t, "the newest", 1.2)
		far.check(t, "the oldest", 1.2)
	}
}

func TestTheIntervalsOfACurveAreHonest(t *testing.T) {
	const last, half = 44, 30
	for name, trend := range map[string]func(generation float64) float64{
		"learning": func(g float64) float64 { return 1100 * (1 - 1/math.Sqrt(g+1)) },
		"level":    func(float64) float64 { return 0 },
		"stalled":  func(g float64) float64 { return 200 * math.Log2(min(g, 20)+1) },
		"decaying": func(g float64) float64 { return 200*math.Log2(min(g, 24)+1) - 6*max(0, g-24) },
	} {
		rng := rand.New(rand.NewPCG(3, 4))
		var gain, total coverage
		for range 60 {
			curve, truth := NewCurve(last), make([]float64, last+1)
			for g, snapshot := 1, 0; g <= last; g++ {
				truth[g] = trend(float64(g)) + 15*rng.NormFloat64()
				anchor := snapshot
				if g%2 == 0 && 2*g <= 3*snapshot {
					anchor /= 2
				}
				rounds := 5 + 2*g/3
				if rundir.IsSnapshot(g) {
					snapshot, rounds = g, 4*rounds
				}
				curve.Add(g, anchor, simulate(rng, truth[g]-truth[anchor], 0.3, rounds))
			}
			gain.add(curve.Fit(half, last), trend(last)-trend(half))
			total.add(curve.Lead(last, 0), truth[last])
		}
		gain.check(t, name+", the last doubling", 1.6)
		total.check(t, name+", the whole gain", 1.6)
	}
}

func TestALongRunHasFewPlayersAndEverySnapshotAlone(t *testing.T) {
	c, members := NewCurve(100000), map[int]int{}
	for generation := range 100001 {
		if stand := c.generations[c.player(generation)]; stand > generation || float64(stand) < 0.94*float64(generation) {
			t.Fatalf("generation %d is pooled with %d", generation, stand)
		}
		members[c.player(generation)]++
	}
	if len(c.generations) > 250 || members[c.player(4096)] != 1 {
		t.Errorf("%d players, and %d generations in a snapshot", len(c.generations), members[c.player(4096)])
	}
}

func TestAKnownLeadComesBack(t *testing.T) {
	c := NewCurve(1)
	c.AddLead(1, 0, stats.Estimate{Elo: 150, Margin: 20})
	c.AddLead(1, 0, stats.Estimate{Elo: -900, Margin: math.NaN()})
	c.Fit(0, 1)
	if got := c.Lead(1, 0); math.Abs(got.Elo-150) > 1 || math.Abs(got.Margin-20) > 1 {
		t.Errorf("got %+v", got)
	}
}
