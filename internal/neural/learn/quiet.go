package learn

import (
	"slices"

	"github.com/kingmaker/kingmaker/rules"
)

// A quietTest finds the positions whose evaluation a search would trust. It plays the
// others out, so a network that learned them would only be taught to guess at tactics.
type quietTest struct {
	state  rules.State
	forcer rules.Forcer // these are the same state, or nil
	noisy  rules.Noisy
	moves  []rules.Move
}

func newQuietTest(scratch rules.State) quietTest {
	t := quietTest{state: scratch}
	t.forcer, _ = scratch.(rules.Forcer)
	if _, chance := scratch.(rules.Stochastic); !chance { // whose search tries no noisy moves
		t.noisy, _ = scratch.(rules.Noisy)
	}
	return t
}

// passes reports that a position is not forced, and that the move played was not noisy.
func (t *quietTest) passes(position []byte, played rules.Move) (bool, error) {
	if t.forcer == nil && t.noisy == nil {
		return true, nil
	}
	if err := t.state.Unpack(position); err != nil {
		return false, err
	}
	if t.forcer != nil && t.forcer.Forced() {
		return false, nil
	}
	if t.noisy != nil {
		t.moves = t.noisy.AppendNoisy(t.moves[:0])
	}
	return !slices.Contains(t.moves, played), nil
}
