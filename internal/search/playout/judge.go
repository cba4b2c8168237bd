package playout

import (
	"math"
	"slices"

	"github.com/kingmaker/kingmaker/internal/search"
	"github.com/kingmaker/kingmaker/internal/search/race"
	"github.com/kingmaker/kingmaker/nn"
	"github.com/kingmaker/kingmaker/rules"
)

const (
	// certain is an expected score of 1. Seats are compared by expected score and
	// not by logit, so that nothing is made of differences in a decided race.
	certain = 1 << 16
	// maxLogit is where the evaluation stops being told apart from certainty.
	maxLogit = 8 * nn.Scale

	// finishGain is the progress that taking the best open place counts as.
	finishGain = 64
)

var expectations = func() (table [2*maxLogit + 1]int32) {
	for i := range table {
		table[i] = int32(certain * search.Expectation(i-maxLogit))
	}
	return table
}()

// A worth is how a position stands for one seat.
type worth struct {
	expected int32
	// credit is for the progress made on the way, the earlier the more.
	credit int32
	// settled says that expected is the seat's final score, and unbeatable that its
	// own move has just made that the best that it could still get.
	settled, unbeatable bool
}

func (w worth) merit() int32 { return w.expected + w.credit }

// score is the worth as a [search.Result] gives it.
func (w worth) score() int {
	if w.unbeatable && w.expected == certain {
		return search.Win - 1
	}
	logit := math.Log(float64(w.expected) / float64(certain-w.expected))
	return int(math.Round(max(-maxLogit, min(nn.Scale*logit, maxLogit))))
}

// A judge weighs the moves of a [Searcher], from the evaluation and from what the
// rules already know.
type judge struct {
	eval    Evaluator
	seats   int
	headway race.Headway

	seat   int      // at the root
	hashes []uint64 // of the game's positions that can come again
}

func newJudge(game rules.Game, eval Evaluator) judge {
	return judge{eval: eval, seats: len(game.Seats()), headway: race.NewHeadway(game)}
}

func (j *judge) begin(record *rules.Record) {
	hashes := record.Hashes()
	j.seat, j.hashes = record.State().Seat(), hashes[max(0, len(hashes)-1-record.State().Reversible()):]
	j.headway.CatchUp(record)
}

// racing counts the seats that still take turns.
func (j *judge) racing(s rules.State) int {
	count := j.seats
	if racer, ok := s.(rules.Racer); ok {
		for seat := range j.seats {
			if lowest, highest := racer.ScoreRange(seat); lowest == highest {
				count--
			}
		}
	}
	return max(count, 1)
}

// A turn is what all the moves of one position share.
type turn struct {
	racer   rules.Racer // or nil
	mover   int
	highest int32 // the best score that the mover can still get
	weight  int32 // the credit for a unit of its progress
	credit  int32 // that the root's seat has so far
}

// turnOf describes a position that the root's seat has reached in some turns, with
// some credit.
func (j *judge) turnOf(s rules.State, turns int, credit int32) turn {
	t := turn{mover: s.Seat(), highest: certain, credit: credit}
	if t.racer, _ = s.(rules.Racer); t.racer != nil {
		_, highest := t.racer.ScoreRange(t.mover)
		t.highest, t.weight = int32(certain*highest), int32(certain*j.headway.Credit(t.mover))
	}
	if t.mover == j.seat {
		t.weight >>= turns
	}
	return t
}

// weigh gives the merit of a move to its mover, and its worth to the root's seat.
func (j *judge) weigh(t *turn, m rules.Move, child rules.State) (merit int32, root worth) {
	own, root := j.assess(child, t.mover)
	own.unbeatable = own.settled && own.expected >= t.highest
	switch {
	case own.unbeatable:
		own.credit = max(t.weight*finishGain, 1)
	case t.racer != nil:
		own.credit = t.weight * int32(max(-finishGain, min(t.racer.Gain(m), finishGain-1)))
	}
	if t.mover == j.seat {
		root = own
	}
	root.credit += t.credit
	return own.merit(), root
}

// assess says how a position stands for one seat, and for the root's.
func (j *judge) assess(s rules.State, seat int) (own, root worth) {
	if s.Over() {
		scores := s.Outcome().Scores
		return settledAt(scores[seat]), settledAt(scores[j.seat])
	}
	if s.Reversible() > 1 && slices.Contains(j.hashes, s.Hash()) {
		return settledAt(0.5), settledAt(0.5)
	}
	outputs := j.eval.Outputs(s)
	if own = j.estimate(s, outputs, seat); seat == j.seat {
		return own, own
	}
	return own, j.estimate(s, outputs, j.seat)
}

// estimate reads a seat's output, and keeps it to the places that are still open.
func (j *judge) estimate(s rules.State, outputs []int32, seat int) worth {
	index := seat - s.Seat()
	if index < 0 {
		index += j.seats
	}
	logit := -outputs[0] // two seats share one output
	if index < len(outputs) {
		logit = outputs[index]
	}
	expected := expectations[maxLogit+max(-maxLogit, min(logit, maxLogit))]
	racer, ok := s.(rules.Racer)
	if !ok {
		return worth{expected: expected}
	}
	lowest, highest := racer.ScoreRange(seat)
	return worth{expected: max(int32(certain*lowest), min(expected, int32(certain*highest))), settled: lowest == highest}
}

func settledAt(score float32) worth { return worth{expected: int32(certain * score), settled: true} }
