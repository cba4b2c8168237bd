package rating

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"math"
	"slices"
	"strconv"

	"github.com/kingmaker/kingmaker/games"
	"github.com/kingmaker/kingmaker/internal/players"
	"github.com/kingmaker/kingmaker/internal/run/rundir"
	"github.com/kingmaker/kingmaker/internal/stats"
	"github.com/kingmaker/kingmaker/nn"
)

// MaxRuns keeps the fit, whose time grows with the cube of the networks, to seconds.
const MaxRuns = 200

// A Run is one whose networks are to be rated.
type Run struct {
	// Dir is its folder, as the user wrote it.
	Dir string
	// CPUSeconds is its total after each generation, from generation 0.
	CPUSeconds []float64
}

// Terms say what a scale measures.
type Terms struct {
	Kind nn.Kind `json:"net"`
	// Nodes is a move's budget for the slowest value network. Faster ones get what they search
	// in the same time, unless EqualNodes is set. A policy does not search.
	Nodes      int  `json:"nodes"`
	EqualNodes bool `json:"equal_nodes"`
}

// A Job rates the snapshots and the newest networks of some runs of one game.
// Given the networks' speeds, its result depends on the seed and not on the workers.
type Job struct {
	Game *games.Definition
	Runs []Run
	Terms
	// Games is how many each run's newest network plays against those of the others. Matches
	// of older networks are shorter.
	Games int
	// Brief spends little on anything but those games.
	Brief   bool
	Seed    uint64
	Workers int

	// Progress is told of the games played in stage 1 or 2, from any goroutine. Kept games do not count.
	Progress func(stage int, done, total int64)
	// Notef is given warnings.
	Notef func(format string, args ...any)
}

// An entry is one generation of one run. Entries with the same weights are one player.
type entry struct {
	run, generation, player int
	cpuSeconds              float64
}

// Run has the arena play the matches that the runs' folders do not already hold, and leaves the results
// and the scale in each. When ctx ends, the games played so far are kept.
func (j Job) Run(ctx context.Context) (*Result, error) {
	if len(j.Runs) > MaxRuns {
		return nil, fmt.Errorf("%d runs are too many to rate at once: the most is %d", len(j.Runs), MaxRuns)
	}
	f := &field{Job: j}
	for i := range j.Runs {
		if err := f.enter(i); err != nil {
			return nil, err
		}
	}
	f.store = openStore(j.Runs, j.Notef)
	if err := f.seat(ctx); err != nil {
		return nil, err
	}
	result, err := f.rate(ctx)
	if err == nil {
		f.store.scale = &result.Scale
	}
	f.save()
	return result, err
}

// A field is a job under way.
type field struct {
	Job
	entries [][]entry // of each run, oldest first
	players []player
	store   *store
	played  int64 // games, in this call
}

// enter loads a run's networks.
func (f *field) enter(run int) error {
	const briefSnapshots = 3
	r, folder := f.Runs[run], rundir.Dir(f.Runs[run].Dir)
	last := len(r.CPUSeconds) - 1
	var generations []int
	for generation := range last {
		if rundir.IsSnapshot(generation) {
			generations = append(generations, generation)
		}
	}
	if f.Brief {
		generations = generations[max(0, len(generations)-briefSnapshots):]
	}
	var entries []entry
	for _, generation := range append(generations, last) {
		path := folder.SnapshotPath(generation, f.Kind)
		if generation == last {
			path = folder.Path(f.Kind.FileName())
		}
		net, err := f.Game.Model(f.Kind, path)
		if err != nil && generation == last {
			return err
		} else if err != nil {
			f.Notef("warning: %v: it is left out", err)
			continue
		}
		entries = append(entries, entry{run, generation, f.playerOf(net), r.CPUSeconds[generation]})
	}
	f.entries = append(f.entries, entries)
	return nil
}

func (f *field) playerOf(net *nn.Network) int {
	id := ID(net)
	i := slices.IndexFunc(f.players, func(p player) bool { return p.id == id })
	if i < 0 {
		i, f.players = len(f.players), append(f.players, player{net: net, id: id})
	}
	return i
}

// rate has two stages. The first joins all the networks into one scale, and the second has
// each meet its equal in another run, since an even match says the most.
func (f *field) rate(ctx context.Context) (*Result, error) {
	pairs := schedule{}
	f.pairWithinRuns(pairs)
	f.pairNewest(pairs)
	matches, err := f.play(ctx, 1, pairs)
	if err != nil {
		return nil, err
	}
	f.pairEquals(pairs, stats.Fit(matches, stats.Vague(len(f.players))))
	if matches, err = f.play(ctx, 2, pairs); err != nil {
		return nil, err
	}
	if len(matches) == 0 && len(f.Runs) == 1 {
		return nil, errors.New(f.Runs[0].Dir + " has only one network so far: train it further, or name another run beside it")
	}
	return f.result(matches), nil
}

// A schedule is the games that pairs of players need. The lower number comes first.
type schedule map[[2]int]int

func (s schedule) add(a, b entry, games int) {
	if pair := [2]int{min(a.player, b.player), max(a.player, b.player)}; a.player != b.player {
		s[pair] = max(s[pair], games, 1)
	}
}

// length is the games of a match for a network with so many newer ones in its run.
func (f *field) length(newer int) int {
	const shortest = 10 // parts of Games
	if f.Brief {
		return f.Games / shortest
	}
	return max(f.Games>>(newer+1), f.Games/shortest)
}

func (f *field) pairWithinRuns(pairs schedule) {
	for _, entries := range f.entries {
		last := len(entries) - 1
		for i := range last {
			pairs.add(entries[i], entries[i+1], f.length(last-i-1))
		}
		if half, found := halfway(entries); found && !f.Brief {
			pairs.add(half, entries[last], f.Games)
		}
	}
}

// halfway is the snapshot that is nearest to half a run's CPU time, but not just before its end.
func halfway(entries []entry) (half entry, found bool) {
	last := entries[len(entries)-1]
	earlier := slices.DeleteFunc(slices.Clone(entries), func(e entry) bool { return 1.25*e.cpuSeconds >= last.cpuSeconds })
	if len(earlier) == 0 {
		return half, false
	}
	distance := func(e entry) float64 { return math.Abs(math.Log2(2 * e.cpuSeconds / last.cpuSeconds)) }
	return slices.MinFunc(earlier, func(a, b entry) int { return cmp.Compare(distance(a), distance(b)) }), true
}

// pairNewest has each run meet all the others or, of very many, the next few in a ring.
func (f *field) pairNewest(pairs schedule) {
	runs := len(f.entries)
	reach := min(runs/2, max(1, f.Games/(2*blockGames)))
	for i := range runs {
		for step := 1; step <= reach; step++ {
			pairs.add(f.newest(i), f.newest((i+step)%runs), f.Games/min(runs-1, 2*reach))
		}
	}
}

func (f *field) newest(run int) entry { return f.entries[run][len(f.entries[run])-1] }

func (f *field) pairEquals(pairs schedule, s stats.Strengths) {
	for run, entries := range f.entries {
		others := slices.DeleteFunc(slices.Concat(f.entries...), func(e entry) bool { return e.run == run })
		for i, e := range entries {
			distance := func(other entry) float64 {
				if other.player == e.player {
					return math.Inf(1)
				}
				return math.Abs(s.Strength(other.player) - s.Strength(e.player))
			}
			if len(others) > 0 {
				pairs.add(e, slices.MinFunc(others, func(a, b entry) int { return cmp.Compare(distance(a), distance(b)) }), f.length(len(entries)-i))
			}
		}
	}
}

// ID names a network by its weights.
func ID(net *nn.Network) string { return net.Checksum()[:16] }

// A player is a network, and how it plays.
type player struct {
	net   *nn.Network
	id    string
	nodes int // a move, or 0 for a policy
	bot   players.Player
}

// key tells apart the results of one network at different nodes.
func (p player) key() string { return p.id + ":" + strconv.Itoa(p.nodes) }
