package search

import (
	"time"

	"github.com/kingmaker/kingmaker/rules"
)

// PaceStretch is the most that a search passes [Limits.Pace] by, as a factor.
const PaceStretch = 5

// A tempo shares a game's time among its moves, so that they take [Limits.Pace] on average.
type tempo struct {
	// owed is what the game's searches have taken beyond their pace.
	owed time.Duration

	// The rest is of one search.
	move   rules.Move
	scores [2]int  // of the last two iterations, the later first
	whims  float64 // changes of the best move, each worth half as much an iteration later
}

// note follows the finished iterations. It returns how hard the choice seems, with
// about 1 for an ordinary one. rivals is the share of the nodes that went to moves
// other than the leader, which is small where they are all plainly worse.
func (t *tempo) note(result Result, rivals float64) (difficulty float64) {
	if result.Depth == 1 {
		t.move, t.scores, t.whims = result.Line[0], [2]int{result.Score, result.Score}, 0
	}
	if t.whims /= 2; result.Line[0] != t.move {
		t.whims++
	}
	fall := float64(max(t.scores[0], t.scores[1]) - result.Score)
	t.move, t.scores = result.Line[0], [2]int{result.Score, t.scores[0]}
	return (0.3 + 2*min(rivals, 0.5)) * (1 + 0.6*t.whims) * (1 + min(max(fall, 0), 40)/40)
}

// allowance is the time after which a search begins no further iteration.
func (t *tempo) allowance(pace time.Duration, difficulty float64) time.Duration {
	// The iteration that passes it runs on, and the debt is paid over some moves.
	const overshoot, paybackMoves = 1.5, 6
	share := min(max(pace-t.owed/paybackMoves, pace/4), 2*pace)
	return time.Duration(float64(share) * difficulty / overshoot)
}

// settle books a search. Little is saved up, since a game may end at any move.
func (t *tempo) settle(pace, spent time.Duration) {
	t.owed = max(t.owed+spent-pace, -PaceStretch*pace)
}

// lingers reports that a paced search has had the time that its choice deserves.
func (s *Searcher) lingers(result Result) bool {
	if s.limits.Pace == 0 {
		return false
	}
	difficulty := s.tempo.note(result, float64(s.rivalNodes)/float64(max(s.nodes, 1)))
	return time.Since(s.began) >= s.tempo.allowance(s.limits.Pace, difficulty)
}
