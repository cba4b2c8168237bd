package pattern

import (
	"cmp"
	"maps"
	"math"
	"slices"

	"github.com/kingmaker/kingmaker/encode"
	"github.com/kingmaker/kingmaker/rules"
)

// A Pattern is what stands in one window, and what value tables think of that.
type Pattern struct {
	// Places are those of the window. With the default encoder they are the layout's cells.
	Places []int
	// Contents gives for each an index into the place's contents, or −1 for nothing. With the
	// default encoder that is kinds·seat + kind, with the seats counted from the mover, who sits as seat 0 does.
	Contents []int
	// Weight is what the pattern adds to the mover's logit.
	Weight float64
}

// Strongest lists the n patterns in some positions that count most in value tables, for the mover
// or against, the strongest first. Of those that have one shape and the same pieces, it lists only one.
func (t *Tables) Strongest(n int, enc encode.Encoder, positions []rules.State) []Pattern {
	if t == nil || t.Outputs == 0 {
		return nil
	}
	lookup, set := t.NewReader(enc).NewLookup(), make([]uint64, enc.Shape().Words())
	windowOf := map[int32]int{} // by the index of a weight that was picked
	for _, s := range positions {
		enc.Features(set, s)
		lookup.Read(set)
		for w, cursor := range lookup.cursors {
			if cursor != lookup.empty[w] && t.Weights[lookup.first+cursor] != 0 {
				windowOf[lookup.first+cursor] = w
			}
		}
	}
	strength := func(index int32) float64 { return math.Abs(float64(t.Weights[index])) }
	strongerFirst := func(a, b int32) int { return cmp.Or(cmp.Compare(strength(b), strength(a)), cmp.Compare(a, b)) }
	var patterns []Pattern
	listed := map[[2]int]bool{}
	for _, index := range slices.SortedFunc(maps.Keys(windowOf), strongerFirst) {
		w, p := windowOf[index], Pattern{Weight: float64(t.Weights[index])}
		entry := int(index)%t.planeSize() - int(lookup.empty[w])
		for slot, place := range t.Windows[w] {
			p.Places, p.Contents = append(p.Places, int(place)), append(p.Contents, entry/power(t.Radix, slot)%t.Radix-1)
		}
		pieces := 0
		for _, content := range slices.Sorted(slices.Values(p.Contents)) {
			pieces = pieces*t.Radix + content + 1
		}
		if key := [2]int{int(t.Families[t.Tables[w]]), pieces}; !listed[key] && len(patterns) < n {
			listed[key], patterns = true, append(patterns, p)
		}
	}
	return patterns
}
