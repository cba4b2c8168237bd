// Package patterntest reads pattern tables slowly and plainly, as the manual describes them.
package patterntest

import (
	"math"
	"slices"

	"github.com/kingmaker/kingmaker/encode"
	"github.com/kingmaker/kingmaker/internal/neural/pattern"
)

// Value lists the weights that value tables add to an output.
func Value(plan pattern.Plan, enc encode.Encoder, set []uint64, output int) (indices []int32) {
	digits, phase := digitsOf(enc, set), 0
	filled := len(slices.DeleteFunc(slices.Clone(digits), func(digit int) bool { return digit == 0 }))
	for phase < len(plan.Phases) && filled >= int(plan.Phases[phase]) {
		phase++
	}
	starts := startsOf(plan)
	for w, window := range plan.Windows {
		if entry := entryOf(plan, window, digits); entry > 0 {
			indices = append(indices, int32((phase*plan.Outputs+output)*starts[len(starts)-1]+starts[plan.Tables[w]]+entry))
		}
	}
	return indices
}

// Move lists the weights that move tables add to a policy output.
func Move(plan pattern.Plan, enc encode.Encoder, set []uint64, output int32) (indices []int32) {
	place := slices.IndexFunc(enc.(encode.Spatial).Places(), func(p encode.Place) bool { return slices.Contains(p.Outputs, int(output)) })
	digits, starts := digitsOf(enc, set), startsOf(plan)
	for w, window := range plan.Windows {
		if slot := slices.Index(window, int32(place)); slot >= 0 {
			indices = append(indices, int32(starts[plan.Tables[w]]+entryOf(plan, window, digits)*len(window)+slot))
		}
	}
	return indices
}

func digitsOf(enc encode.Encoder, set []uint64) (digits []int) {
	for _, place := range enc.(encode.Spatial).Places() {
		digits = append(digits, 1+slices.IndexFunc(place.Contents, func(feature int) bool { return set[feature/64]>>(feature%64)&1 == 1 }))
	}
	return digits
}

func entryOf(plan pattern.Plan, window []int32, digits []int) (entry int) {
	for _, place := range slices.Backward(window) {
		entry = entry*plan.Radix + digits[place]
	}
	return entry
}

// startsOf ends with the size of all the tables.
func startsOf(plan pattern.Plan) []int {
	starts := []int{0}
	for table := range int32(len(plan.Families)) {
		length := len(plan.Windows[slices.Index(plan.Tables, table)])
		size := int(math.Pow(float64(plan.Radix), float64(length)))
		if plan.Outputs == 0 {
			size *= length
		}
		starts = append(starts, starts[table]+size)
	}
	return starts
}
