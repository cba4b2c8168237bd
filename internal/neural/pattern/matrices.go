package pattern

import "slices"

// Matrices are tables written as dense arithmetic, for another program to run. All their numbers
// but the weights are whole, and exact as floats.
type Matrices struct {
	// Steps, with a row for each feature, and Starts take a row of features to a row of the windows' cursors.
	Steps, Starts []float32
	// Filled counts a row's filled places. Each bound of the plan's Phases that they reach
	// moves every cursor on by PhaseSize.
	Filled    []float32
	PhaseSize int
	// Taps add to the outputs.
	Taps []Tap
	// Weights are as they are played, and long enough for every cursor and offset.
	Weights []float32
}

// A Tap takes the weights that lie Offset past the cursors, and sends them to the outputs by a
// matrix with a row for each window.
type Tap struct {
	Offset int
	Sums   []float32
}

// Matrices writes the tables out.
func (r *Reader) Matrices() Matrices {
	windows := len(r.Windows)
	m := Matrices{Steps: make([]float32, len(r.digits)*windows), Filled: make([]float32, len(r.digits)), PhaseSize: r.Outputs * r.planeSize()}
	for _, cursor := range r.empty {
		m.Starts = append(m.Starts, float32(cursor))
	}
	for feature, d := range r.digits {
		m.Filled[feature] = float32(min(d.value, 1))
		for _, t := range r.touches[d.place] {
			m.Steps[feature*windows+int(t.window)] = float32(d.value * t.step)
		}
	}
	for output := range r.Outputs {
		row := make([]float32, r.Outputs)
		row[output] = 1
		m.Taps = append(m.Taps, Tap{output * r.planeSize(), slices.Repeat(row, windows)})
	}
	if r.Outputs == 0 {
		m.Taps = r.moveTaps()
	}
	for _, weight := range append(r.Play().weights, make([]int16, len(m.Taps))...) {
		m.Weights = append(m.Weights, float32(weight)/(1<<Bits))
	}
	return m
}

// moveTaps has a tap for each slot of a window.
func (r *Reader) moveTaps() (taps []Tap) {
	for output, place := range r.placeOf {
		for _, t := range r.touches[place] {
			for len(taps) <= int(t.slot) {
				taps = append(taps, Tap{len(taps), make([]float32, len(r.Windows)*len(r.placeOf))})
			}
			taps[t.slot].Sums[int(t.window)*len(r.placeOf)+output] = 1
		}
	}
	return taps
}
