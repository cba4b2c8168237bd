// Package pattern is the tables of local patterns that a network has beside its hidden layer.
//
// A window is a few places that lie together: a run along one of the board's lines, or a block.
// What stands on them is a number, which picks an entry of the window's table. In value tables
// an entry is a weight, and the weights of all windows are added to the network's output. In move
// tables an entry has a weight for each of the window's places, and a move is scored by those of
// the places where it begins and ends.
//
// # In a model's file
//
// The plan's windows are lists of cells, and its tables give each window's table. What stands in a window is a number
// in base radix, with the first cell as its lowest digit and 0 for an empty cell. The tables lie one after another.
// An empty window adds nothing to a value. Value tables are repeated for each of the outputs, and all those for each
// phase, and a new phase begins at each number of filled cells in phases. A value network's move tables stand alone,
// and only guide its search.
package pattern

import (
	"errors"
	"math"
	"slices"
)

// A weight is a whole number of 2^−Bits logits, within ±Limit, and so fits 16 bits.
const (
	Bits  = 12
	Limit = float32(math.MaxInt16) / (1 << Bits)
)

// These keep every sum of weights, and every place in the tables, within 32 bits.
const (
	maxWindows = 1 << 14
	maxEntries = 1 << 16 // of one table
	maxPhases  = 16
	maxOutputs = 16
	maxPlaces  = 1 << 14
	// MaxWeights is the most that one set of tables has.
	MaxWeights = 1 << 24
)

// A Plan says which windows there are, and which of them share a table. A model's file holds
// its plans, so that new models can be planned otherwise and the old ones still play.
type Plan struct {
	// Radix is the number of things that a place can hold, counting nothing.
	Radix int `json:"radix"`
	// Windows list their places, beginning with the lowest digit of their number.
	Windows [][]int32 `json:"windows"`
	// Tables gives each window's table. They are numbered in the order of their first use.
	Tables []int32 `json:"tables"`
	// Families gives for each table the first whose windows have the same shape. A family
	// learns together, and play takes no notice of it.
	Families []int32 `json:"families"`
	// Outputs is the number of the network's outputs, each with tables of its own, or 0 for move tables.
	Outputs int `json:"outputs,omitempty"`
	// Phases are the numbers of filled places from which a further set of value tables is used.
	Phases []int32 `json:"phases,omitempty"`
}

// Tables are the weights of a plan.
type Tables struct {
	Plan
	// Weights are by phase, output, table and entry, and in move tables then by place.
	Weights []float32

	starts []int32 // of each table within a plane, and then the plane's size
}

var errPlan = errors.New("its plan is impossible")

// New returns tables of zeros, if the plan has at most so many weights.
func New(plan Plan, most int) (*Tables, error) {
	t := &Tables{Plan: plan}
	if err := t.measure(); err != nil {
		return nil, err
	}
	if t.planes()*t.planeSize() > min(most, MaxWeights) {
		return nil, errors.New("its plan is larger than its weights")
	}
	t.Weights = make([]float32, t.planes()*t.planeSize())
	return t, nil
}

// measure checks a plan that may come from any file, and finds where its tables start.
func (t *Tables) measure() error {
	if t.Radix < 2 || t.Radix > maxEntries || len(t.Windows) == 0 || len(t.Windows) > maxWindows || len(t.Tables) != len(t.Windows) ||
		t.Outputs < 0 || t.Outputs > maxOutputs || len(t.Phases) >= maxPhases || t.Outputs == 0 && len(t.Phases) > 0 || !slices.IsSorted(t.Phases) {
		return errPlan
	}
	t.starts = []int32{0}
	for w, window := range t.Windows {
		if len(window) == 0 || math.Pow(float64(t.Radix), float64(len(window))) > maxEntries || slices.Min(window) < 0 || slices.Max(window) >= maxPlaces ||
			len(slices.Compact(slices.Sorted(slices.Values(window)))) != len(window) {
			return errPlan
		}
		size, table := power(t.Radix, len(window))*t.width(w), int(t.Tables[w])
		if table == len(t.starts)-1 && t.planeSize() <= MaxWeights {
			t.starts = append(t.starts, int32(t.planeSize()+size))
		}
		if table < 0 || table >= len(t.starts)-1 || t.size(table) != size {
			return errPlan
		}
	}
	if len(t.Families) != len(t.starts)-1 {
		return errPlan
	}
	for table, first := range t.Families {
		if first < 0 || int(first) > table || t.Families[first] != first || t.size(int(first)) != t.size(table) {
			return errPlan
		}
	}
	return nil
}

func power(base, exponent int) int {
	result := 1
	for range exponent {
		result *= base
	}
	return result
}

// width is the number of weights in an entry of a window's table.
func (p *Plan) width(window int) int {
	if p.Outputs == 0 {
		return len(p.Windows[window])
	}
	return 1
}

func (t *Tables) size(table int) int { return int(t.starts[table+1] - t.starts[table]) }

// A plane is all the tables of one phase and output.
func (t *Tables) planes() int    { return (len(t.Phases) + 1) * max(t.Outputs, 1) }
func (t *Tables) planeSize() int { return int(t.starts[len(t.starts)-1]) }

// Clone returns tables with the same plan, and weights of their own.
func (t *Tables) Clone() *Tables {
	if t == nil {
		return nil
	}
	return &Tables{t.Plan, slices.Clone(t.Weights), t.starts}
}

// Integers returns the weights as they are stored and played.
func (t *Tables) Integers() []int16 {
	integers := make([]int16, len(t.Weights))
	for i, weight := range t.Weights {
		integers[i] = toInteger(weight)
	}
	return integers
}

// SetIntegers is the reverse of Integers.
func (t *Tables) SetIntegers(integers []int16) {
	for i, integer := range integers {
		t.Weights[i] = float32(integer) / (1 << Bits)
	}
}

// Round makes the weights what they will be after a trip through a file, so that a run
// goes on alike whether or not it has been resumed.
func (t *Tables) Round() {
	for i, weight := range t.Weights {
		t.Weights[i] = float32(toInteger(weight)) / (1 << Bits)
	}
}

func toInteger(weight float32) int16 {
	return int16(max(-math.MaxInt16, min(int32(math.RoundToEven(float64(weight)*(1<<Bits))), math.MaxInt16)))
}

// A Group is stretches of the weights, all of one size, that mean much the same. What one of
// them learns is taught to all, which is how a pattern that is rare in each window is learned at all.
type Group struct {
	Size   int
	Starts []int
}

// Groups lists, for each output, each family over all phases, and each table over all phases.
func (t *Tables) Groups() []Group {
	var groups []Group
	outputs := max(t.Outputs, 1)
	for output := range outputs {
		families := make([]Group, len(t.Families))
		for table, first := range t.Families {
			own := Group{Size: t.size(table)}
			for plane := output; plane < t.planes(); plane += outputs {
				own.Starts = append(own.Starts, plane*t.planeSize()+int(t.starts[table]))
			}
			families[first] = Group{own.Size, append(families[first].Starts, own.Starts...)}
			if len(own.Starts) > 1 {
				groups = append(groups, own)
			}
		}
		for _, family := range families {
			if len(family.Starts) > len(t.Phases)+1 {
				groups = append(groups, family)
			}
		}
	}
	return groups
}
