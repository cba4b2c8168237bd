// Package checkers holds what American checkers has beyond its rules and its encoder.
package checkers

// These training settings differ from the defaults. The classic policy network must work
// everything out from 32 inputs, which takes many samples and long steps.
const (
	PolicyReuse = 8
	PolicyBatch = 2048
	PolicyRate  = 0.035
)
