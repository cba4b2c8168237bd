package alphabeta

import "github.com/kingmaker/kingmaker/rules"

// A frame is what the search keeps for one ply.
type frame struct {
	ply    int
	parent *frame // the root's is a blank one, which is its own parent

	state      rules.State
	forcer     rules.Forcer // these are the same state, or nil
	staller    rules.Staller
	noisy      rules.Noisy
	gainer     rules.Gainer
	passer     rules.Passer
	staged     rules.Staged
	threatened rules.Threatened
	structured rules.Structured
	// races says that gains are mere progress, which leaves a move quiet.
	races bool
	// cyclic says that reversible is no measure of progress.
	cyclic bool

	// These describe the position.
	seat, reversible int
	forced           bool
	wasPV            bool // on this visit or an earlier one
	corrections      [structureParts + 1]*int16
	raw, eval        int // before and after its correction, or noEval

	// These follow the search of its moves.
	moves            []rules.Move // scratch
	dangers          []rules.Danger
	picks            []choice
	stage            stage
	checksOnly       bool // the other quiet moves have been dropped
	verifying        bool // the search of a null move is being checked
	played           choice
	best             int // the score of the moves before it
	reduction        int // the plies that it has lost, while it is first tried
	ttMove, excluded rules.Move
	line             []rules.Move

	// These are a guide's guesses: by how much each of the moves trails the likeliest, and
	// the widest such gap among the picks.
	gaps                 []int32
	likeliest            rules.Move
	leastSurprise, reach int

	// These outlast it: the last quiet move that refuted at this ply, and how many of
	// the parent's moves have been refuted.
	killer  rules.Move
	cutoffs int
}

func newFrame(state rules.State, ply int, parent *frame) frame {
	const perCacheLine = 16 // a shorter list would share its line with another thread's
	f := frame{
		ply: ply, parent: parent, state: state, excluded: noMove, killer: noMove, likeliest: noMove,
		moves: make([]rules.Move, 0, perCacheLine), picks: make([]choice, 0, perCacheLine), line: make([]rules.Move, 0, perCacheLine),
		dangers: make([]rules.Danger, 0, 4*perCacheLine),
	}
	f.forcer, _ = state.(rules.Forcer)
	f.staller, _ = state.(rules.Staller)
	f.noisy, _ = state.(rules.Noisy)
	f.gainer, _ = state.(rules.Gainer)
	f.passer, _ = state.(rules.Passer)
	f.staged, _ = state.(rules.Staged)
	f.threatened, _ = state.(rules.Threatened)
	f.structured, _ = state.(rules.Structured)
	_, f.races = state.(rules.Racer)
	_, f.cyclic = state.(rules.Cyclic)
	return f
}
