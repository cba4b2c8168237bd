package pattern

import (
	"fmt"
	"math"
	"slices"

	"github.com/kingmaker/kingmaker/encode"
)

// A Planner chooses the windows of one board.
type Planner struct {
	places     []encode.Place
	symmetries []encode.Symmetry
	lattice    lattice
	regular    bool
	radix      int
}

// NewPlanner returns false for an encoder that has no board to look for patterns on.
func NewPlanner(enc encode.Encoder) (*Planner, bool) {
	spatial, ok := enc.(encode.Spatial)
	if !ok || len(spatial.Places()) < 2 || len(spatial.Places()[0].Contents) == 0 {
		return nil, false
	}
	p := &Planner{places: spatial.Places(), symmetries: spatial.Symmetries()}
	p.radix = len(p.places[0].Contents) + 1
	p.lattice, p.regular = latticeOf(p.places)
	return p, true
}

// A sharing says which windows have one table, besides those that a symmetry makes the same.
type sharing int

const (
	apart   sharing = iota // no others
	byEdges                // those of one shape that meet the board's edge alike
	byShape                // all of one shape
)

const (
	// A window is smaller where a place can hold many things, since a larger table is too slow to learn.
	longestRun   = 6
	largestBlock = 7
	mostEntries  = 2500
	// Value tables take a small board's lines whole, if the longest has no more entries than this.
	mostLineEntries = 6561
	// A board that fills or empties has phases, if its tables are small enough for several.
	fewestPhases  = 4
	mostPhases    = 6
	shortestPhase = 8
)

// Values returns value tables of at most so many weights, or nil if none fit. The number of filled
// places runs from fewest to most in the course of a game.
func (p *Planner) Values(weights, outputs, fewest, most int) *Tables {
	windows := p.windows(true)
	for phases := min(mostPhases, 1+(most-fewest)/shortestPhase); phases >= fewestPhases; phases-- {
		plan := p.share(windows, apart, outputs)
		for phase := 1; phase < phases; phase++ {
			plan.Phases = append(plan.Phases, int32(fewest+(most-fewest)*phase/phases))
		}
		if t, err := New(plan, weights); err == nil {
			return t
		}
	}
	return p.fit(windows, weights, outputs)
}

// Moves returns move tables of at most so many weights, or nil if none fit.
func (p *Planner) Moves(weights int) *Tables {
	return p.fit(p.windows(false), weights, 0)
}

// fit shares the windows' tables as little as the number of weights allows.
func (p *Planner) fit(windows [][]int32, weights, outputs int) *Tables {
	for _, sharing := range []sharing{apart, byEdges, byShape} {
		if t, err := New(p.share(windows, sharing, outputs), weights); err == nil {
			return t
		}
	}
	return nil
}

func (p *Planner) windows(wholeLines bool) [][]int32 {
	longest := int(math.Log(float64(mostEntries)) / math.Log(float64(p.radix)))
	if longest < 2 {
		return nil
	}
	if !p.regular {
		return p.largest(neighbourhoods(p.places, min(longestRun, longest)), 2)
	}
	runs := p.lattice.runs(len(p.places))
	if !wholeLines || slices.ContainsFunc(runs, func(line []int32) bool { return math.Pow(float64(p.radix), float64(len(line))) > mostLineEntries }) {
		runs = p.lattice.runs(min(longestRun, longest))
	}
	return p.largest(append(runs, p.lattice.blocks(min(largestBlock, longest))...), min(3, longest))
}

// largest leaves out the windows that are too small, or that lie within another.
func (p *Planner) largest(windows [][]int32, fewest int) (kept [][]int32) {
	over := make([][]int, len(p.places))
	for w, window := range windows {
		for _, place := range window {
			over[place] = append(over[place], w)
		}
	}
	for w, window := range windows {
		covers := func(other int) bool {
			return (len(windows[other]) > len(window) || other < w) &&
				!slices.ContainsFunc(window, func(place int32) bool { return !slices.Contains(windows[other], place) })
		}
		if len(window) >= fewest && !slices.ContainsFunc(over[window[0]], covers) {
			kept = append(kept, window)
		}
	}
	return kept
}

// share gives the windows their tables. The images of a window under the symmetries have its
// table, and list their places in the order of its own.
func (p *Planner) share(windows [][]int32, sharing sharing, outputs int) Plan {
	plan, left := Plan{Radix: p.radix, Outputs: outputs}, map[string]bool{}
	key := func(window []int32) string { return fmt.Sprint(slices.Sorted(slices.Values(window))) }
	for _, window := range windows {
		left[key(window)] = true
	}
	tables := map[string]int32{} // by what makes one, and by the shape alone for a family's first
	for _, window := range windows {
		if !left[key(window)] {
			continue
		}
		shape := p.shape(window)
		kind := shape + [...]string{apart: key(window), byEdges: p.edges(window), byShape: " "}[sharing]
		for _, name := range []string{shape, kind} {
			if _, known := tables[name]; !known {
				tables[name] = int32(len(plan.Families))
			}
		}
		if int(tables[kind]) == len(plan.Families) {
			plan.Families = append(plan.Families, tables[shape])
		}
		for _, image := range p.images(window) {
			if left[key(image)] {
				delete(left, key(image))
				plan.Windows, plan.Tables = append(plan.Windows, image), append(plan.Tables, tables[kind])
			}
		}
	}
	return plan
}

// images begins with the window itself.
func (p *Planner) images(window []int32) [][]int32 {
	images := [][]int32{window}
	for _, symmetry := range p.symmetries {
		image := make([]int32, len(window))
		for slot, place := range window {
			image[slot] = int32(symmetry.Places[place])
		}
		images = append(images, image)
	}
	return images
}

// shape is the same for windows that differ only in where they lie.
func (p *Planner) shape(window []int32) string {
	var offsets []int
	for _, place := range window {
		v := between(p.places[window[0]], p.places[place])
		offsets = append(offsets, int(math.Round(v.x/slack)), int(math.Round(v.y/slack)))
	}
	return fmt.Sprint(offsets)
}

func (p *Planner) edges(window []int32) string {
	if !p.regular {
		return " "
	}
	return p.lattice.edges(window)
}
