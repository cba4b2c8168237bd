package playout

import (
	"slices"

	"github.com/kingmaker/kingmaker/internal/search"
	"github.com/kingmaker/kingmaker/internal/search/race"
	"github.com/kingmaker/kingmaker/rules"
)

const (
	// fullScore is an expected score of 1. Seats are compared by expected score and
	// not by logit, so that nothing is made of differences in a decided race.
	fullScore = 1 << 16

	// finishGain is the progress that taking the best open place counts as.
	finishGain = 64
)

var expectations = func() (table [2*search.MaxLogit + 1]int32) {
	for i := range table {
		table[i] = int32(fullScore * search.Expectation(i-search.MaxLogit))
	}
	return table
}()

// A value is how a position stands for one seat.
type value struct {
	expected int32
	// bonus is for the progress made on the way, the earlier the more.
	bonus int32
	// final says that expected is the seat's final score, and bestPlace that its
	// own move has just made that the best that it could still get.
	final, bestPlace bool
}

func (v value) utility() int32 { return v.expected + v.bonus }

// score is the value as a [search.Result] gives it.
func (v value) score() int {
	if v.bestPlace && v.expected == fullScore {
		return search.Win - 1
	}
	return search.Logit(float64(v.expected) / fullScore)
}

// A scorer scores the moves of a [Searcher], from the evaluation and from what the
// rules already know.
type scorer struct {
	eval     search.Evaluator
	seats    int
	progress race.Progress

	seat   int      // at the root
	hashes []uint64 // of the game's positions that can come again
}

func newScorer(game rules.Game, eval search.Evaluator) scorer {
	return scorer{eval: eval, seats: len(game.Seats()), progress: race.NewProgress(game)}
}

func (sc *scorer) begin(record *rules.Record) {
	hashes := record.Hashes()
	sc.seat, sc.hashes = record.State().Seat(), hashes[max(0, len(hashes)-1-record.State().Reversible()):]
	sc.progress.CatchUp(record)
}

// activeSeats counts the seats that still take turns.
func (sc *scorer) activeSeats(s rules.State) int {
	count := sc.seats
	if racer, ok := s.(rules.Racer); ok {
		for seat := range sc.seats {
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
	weight  int32 // the bonus for a unit of its progress
	bonus   int32 // that the root's seat has so far
}

// turnOf describes a position that the root's seat has reached in some turns, with
// some bonus.
func (sc *scorer) turnOf(s rules.State, turns int, bonus int32) turn {
	t := turn{mover: s.Seat(), highest: fullScore, bonus: bonus}
	t.racer, _ = s.(rules.Racer)
	if t.racer != nil {
		_, highest := t.racer.ScoreRange(t.mover)
		t.highest, t.weight = int32(fullScore*highest), int32(fullScore*sc.progress.Bonus(t.mover))
	}
	if t.mover == sc.seat {
		t.weight >>= turns
	}
	return t
}

// evaluateMove gives the utility of a move to its mover, and its value to the root's seat.
func (sc *scorer) evaluateMove(t *turn, m rules.Move, child rules.State) (utility int32, root value) {
	own, root := sc.evaluate(child, t.mover)
	own.bestPlace = own.final && own.expected >= t.highest
	switch {
	case own.bestPlace:
		own.bonus = max(t.weight*finishGain, 1)
	case t.racer != nil:
		own.bonus = t.weight * int32(max(-finishGain, min(t.racer.Gain(m), finishGain-1)))
	}
	if t.mover == sc.seat {
		root = own
	}
	root.bonus += t.bonus
	return own.utility(), root
}

// evaluate says how a position stands for one seat, and for the root's.
func (sc *scorer) evaluate(s rules.State, seat int) (own, root value) {
	if s.Over() {
		scores := s.Outcome().Scores
		return finalValue(scores[seat]), finalValue(scores[sc.seat])
	}
	if s.Reversible() > 1 && slices.Contains(sc.hashes, s.Hash()) {
		return finalValue(0.5), finalValue(0.5)
	}
	outputs := sc.eval.Outputs(s)
	own = sc.seatValue(s, outputs, seat)
	if seat == sc.seat {
		return own, own
	}
	return own, sc.seatValue(s, outputs, sc.seat)
}

// seatValue reads a seat's output, and keeps it to the places that are still open.
func (sc *scorer) seatValue(s rules.State, outputs []int32, seat int) value {
	logit := search.SeatOutput(outputs, seat, s.Seat(), sc.seats)
	expected := expectations[search.MaxLogit+max(-search.MaxLogit, min(logit, search.MaxLogit))]
	racer, ok := s.(rules.Racer)
	if !ok {
		return value{expected: expected}
	}
	lowest, highest := racer.ScoreRange(seat)
	return value{expected: max(int32(fullScore*lowest), min(expected, int32(fullScore*highest))), final: lowest == highest}
}

func finalValue(score float32) value { return value{expected: int32(fullScore * score), final: true} }
