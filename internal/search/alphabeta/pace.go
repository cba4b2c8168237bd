package alphabeta

import (
	"time"

	"github.com/kingmaker/kingmaker/internal/search"
	"github.com/kingmaker/kingmaker/rules"
)

// A timeManager shares a game's time among its moves, so that they take [search.Limits.Pace] on average.
type timeManager struct {
	// owed is what the game's searches have taken beyond their pace.
	owed time.Duration

	// The rest is of one search.
	move        rules.Move
	scores      [2]int  // of the last two iterations, the later first
	instability float64 // changes of the best move, each worth half as much an iteration later
}

// note follows the finished iterations. It returns how hard the choice seems, with
// about 1 for an ordinary one. rivals is the share of the nodes that went to moves
// other than the leader, which is small where they are all plainly worse.
func (t *timeManager) note(result search.Result, rivals float64) (difficulty float64) {
	if result.Depth == 1 {
		t.move, t.scores, t.instability = result.Line[0], [2]int{result.Score, result.Score}, 0
	}
	if t.instability /= 2; result.Line[0] != t.move {
		t.instability++
	}
	fall := float64(max(t.scores[0], t.scores[1]) - result.Score)
	t.move, t.scores = result.Line[0], [2]int{result.Score, t.scores[0]}
	return (0.3 + 2*min(rivals, 0.5)) * (1 + 0.6*t.instability) * (1 + min(max(fall, 0), 40)/40)
}

// allowance is the time after which a search begins no further iteration.
func (t *timeManager) allowance(pace time.Duration, difficulty float64) time.Duration {
	// The iteration that passes it runs on, and the debt is paid over some moves.
	const overshoot, paybackMoves = 1.5, 6
	share := min(max(pace-t.owed/paybackMoves, pace/4), 2*pace)
	return time.Duration(float64(share) * difficulty / overshoot)
}

// record accounts for a search. Little is saved up, since a game may end at any move.
func (t *timeManager) record(pace, spent time.Duration) {
	t.owed = max(t.owed+spent-pace, -search.PaceStretch*pace)
}

// outOfTime reports that a paced search has had the time that its choice deserves.
func (s *Searcher) outOfTime(result search.Result) bool {
	if s.Limits.Pace == 0 {
		return false
	}
	difficulty := s.timeManager.note(result, float64(s.rivalNodes)/float64(max(s.Nodes, 1)))
	return s.Elapsed() >= s.timeManager.allowance(s.Limits.Pace, difficulty)
}
