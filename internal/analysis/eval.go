package analysis

import (
	"cmp"
	"fmt"

	"github.com/kingmaker/kingmaker/bots"
	"github.com/kingmaker/kingmaker/internal/formats/display"
	"github.com/kingmaker/kingmaker/internal/search"
)

// An Eval is a position's worth to one seat: the first in a game of two, and
// otherwise the one whose move is judged.
type Eval struct {
	Seat int `json:"seat"`
	// Score is the expected result, from 0 to 1.
	Score float32 `json:"score"`
	// Units counts about 100 for a man or a pawn. It is 0 when Mate is not, and
	// beyond ±20,000 for a win or a loss that endgame tables know.
	Units int `json:"cp"`
	// Mate is the plies to a forced win, negative for a forced loss, or 0.
	Mate int `json:"mate_plies,omitempty"`
	// Final says that the game has ended, and Score is its result.
	Final bool `json:"final,omitempty"`
}

// EvalOf is what a search has found, for the seat that was to move.
func EvalOf(a bots.Analysis, seat int) Eval {
	return Eval{Seat: seat, Score: a.Score, Units: a.Eval, Mate: a.Mate}
}

// From is the evaluation as either seat of a two-seat game sees it.
func (e Eval) From(seat int) Eval {
	if seat == e.Seat {
		return e
	}
	return Eval{Seat: seat, Score: 1 - e.Score, Units: -e.Units, Mate: -e.Mate, Final: e.Final}
}

// earlier is the evaluation of a position from which some plies of best play lead to this one.
func (e Eval) earlier(plies int) Eval {
	switch {
	case plies == 0:
		return e
	case e.Mate > 0, e.Final && e.Score == 1:
		e.Mate += plies
	case e.Mate < 0, e.Final && e.Score == 0:
		e.Mate -= plies
	}
	e.Final = false
	return e
}

// later is the evaluation after the first ply of best play.
func (e Eval) later() Eval {
	if e.Mate != 0 {
		e.Mate -= cmp.Compare(e.Mate, 0)
		e.Final = e.Mate == 0
	}
	return e
}

// compare orders two evaluations for one seat, the worse first. A quick win is better than
// a slow one.
func (e Eval) compare(other Eval) int {
	const beyondUnits = 1 << 30
	rank := func(e Eval) int { return e.Units + cmp.Compare(e.Mate, 0)*beyondUnits - e.Mate }
	return cmp.Or(cmp.Compare(e.Score, other.Score), cmp.Compare(rank(e), rank(other)))
}

// String gives men or pawns, as in "+0.35"; the moves to a forced win, as in "#3"
// and "#-3"; or the "win" or "loss" of endgame tables.
func (e Eval) String() string {
	switch {
	case e.Final:
		return "end"
	case e.Mate > 0:
		return fmt.Sprintf("#%d", (e.Mate+1)/2)
	case e.Mate < 0:
		return fmt.Sprintf("#-%d", (1-e.Mate)/2)
	case search.Decisive(e.Units) && e.Units > 0:
		return "win"
	case search.Decisive(e.Units):
		return "loss"
	}
	return fmt.Sprintf("%+.2f", float64(e.Units)/100)
}

// Percent is the expected result, as in "53%".
func (e Eval) Percent() string { return display.Percent(float64(e.Score), 0) }
