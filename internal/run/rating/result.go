package rating

import (
	"fmt"
	"path/filepath"
	"slices"

	"github.com/kingmaker/kingmaker/internal/stats"
	"github.com/kingmaker/kingmaker/nn"
)

// A Rating is the strength of one generation of a run. Its margin is that of the gap to the
// scale's zero.
type Rating struct {
	Generation int     `json:"generation"`
	CPUSeconds float64 `json:"cpu_seconds"`
	Elo        float64 `json:"elo"`
	EloError   float64 `json:"elo_error"`
	// Nodes is its budget for a move, or 0 for a policy.
	Nodes int `json:"nodes"`
	// Network is the [ID] of its weights.
	Network string `json:"network"`
}

// A Scale holds ratings that can be compared.
type Scale struct {
	Terms
	// Zero says in words what has the rating 0.
	Zero string `json:"zero"`
	// Runs has the ratings of each run, oldest first.
	Runs [][]Rating `json:"runs"`
}

// Describe says in a sentence or two what the scale measures.
func (s Scale) Describe() string {
	zero := fmt.Sprintf(" The zero is %s, and ± is the 95%% interval of the gap to it.", s.Zero)
	most := 0
	for _, r := range slices.Concat(s.Runs...) {
		most = max(most, r.Nodes)
	}
	switch {
	case s.Kind == nn.PolicyKind:
		return "The policy networks played alone, with no search." + zero
	case s.EqualNodes:
		return fmt.Sprintf("The value networks searched %d nodes a move, however long that took, which flatters a wider one.", s.Nodes) + zero
	case most > s.Nodes:
		return fmt.Sprintf("The value networks had equal time: the slowest searched %d nodes a move, and the fastest %d.", s.Nodes, most) + zero
	}
	return fmt.Sprintf("The value networks are equally fast, and searched %d nodes a move.", s.Nodes) + zero
}

// A Result is the outcome of a job. Its zero is the newest network of the first run or,
// in a brief job, the mean of all the newest.
type Result struct {
	Scale
	// Games is how many the ratings rest on, and Played how many of them are new.
	Games, Played int64

	entries [][]entry
	fitted  stats.Strengths
}

func (f *field) result(matches []stats.Match) *Result {
	r := &Result{Scale: Scale{Terms: f.Terms}, Played: f.played, entries: f.entries, fitted: stats.Fit(matches, stats.Vague(len(f.players)))}
	for _, m := range matches {
		r.Games += int64(m.Rounds()) * int64(len(f.Game.Rules.Seats()))
	}
	zero := []int{f.newest(0).player}
	r.Zero = fmt.Sprintf("generation %d of %s", f.newest(0).generation, f.Runs[0].Dir)
	if f.Brief {
		for run := 1; run < len(f.Runs); run++ {
			zero = append(zero, f.newest(run).player)
		}
		r.Zero = "the mean of the runs' newest networks"
	}
	for _, entries := range f.entries {
		var ratings []Rating
		for _, e := range entries {
			lead, p := r.fitted.Lead([]int{e.player}, zero), f.players[e.player]
			ratings = append(ratings, Rating{e.generation, e.cpuSeconds, lead.Elo, lead.Margin, p.nodes, p.id})
		}
		r.Runs = append(r.Runs, ratings)
	}
	return r
}

// Newest is the rating of a run's newest network.
func (s Scale) Newest(run int) Rating { return s.Runs[run][len(s.Runs[run])-1] }

// Lead is how far the newest networks of some runs are, on average, above those of others.
func (r *Result) Lead(of, over []int) stats.Estimate {
	newest := func(runs []int) (players []int) {
		for _, run := range runs {
			players = append(players, r.entries[run][len(r.entries[run])-1].player)
		}
		return players
	}
	return r.fitted.Lead(newest(of), newest(over))
}

// Gain is what a run has gained since the snapshot that is nearest to half its CPU time.
func (r *Result) Gain(run int) (gain stats.Estimate, since Rating, found bool) {
	entries := r.entries[run]
	half, found := halfway(entries)
	if !found {
		return gain, since, false
	}
	return r.fitted.Lead([]int{entries[len(entries)-1].player}, []int{half.player}), r.Runs[run][slices.Index(entries, half)], true
}

// Shared looks in the runs' folders for a scale that has the newest network of every one,
// and returns it with just those runs, in their order.
func Shared(dirs []string) (Scale, bool) {
	newest := map[nn.Kind][]string{}
	for _, kind := range []nn.Kind{nn.ValueKind, nn.PolicyKind} {
		for _, dir := range dirs {
			id := "" // which no scale has
			if net, err := nn.Load(filepath.Join(dir, kind.FileName())); err == nil {
				id = ID(net)
			}
			newest[kind] = append(newest[kind], id)
		}
	}
	for _, dir := range dirs {
		f, _ := readFile(dir) // a damaged one has no scale
		if f.Scale == nil {
			continue
		}
		shared := Scale{Terms: f.Scale.Terms, Zero: f.Scale.Zero}
		for _, id := range newest[f.Scale.Kind] {
			if i := slices.IndexFunc(f.Scale.Runs, func(run []Rating) bool { return len(run) > 0 && run[len(run)-1].Network == id }); i >= 0 {
				shared.Runs = append(shared.Runs, f.Scale.Runs[i])
			}
		}
		if len(shared.Runs) == len(dirs) {
			return shared, true
		}
	}
	return Scale{}, false
}
