// Package bots holds every way of choosing a move, behind one interface.
package bots

import (
	"context"
	"time"

	"github.com/kingmaker/kingmaker/rules"
)

// A Bot plays one game, and is then closed.
type Bot interface {
	// Move chooses among record.Legal(), which is not empty. It leaves the
	// record as it is, and returns promptly when ctx ends.
	Move(ctx context.Context, record *rules.Record) (Choice, error)
	Close() error
}

// A Factory makes a bot whose random choices all come from seed. It is safe for
// concurrent use.
type Factory func(seed uint64) (Bot, error)

// A Choice is a move, with what a search learned in finding it.
type Choice struct {
	Move  rules.Move
	Nodes int64
	// Depth is 0 where no search has given a score, and then so are the fields below.
	Depth int
	// Score is the mover's expected result, from 0 to 1.
	Score float32
	// Eval is the score in the evaluation's own units, where about 100 is a man
	// or a pawn. It is 0 when Mate is not, and beyond ±20,000 for a win or a loss
	// that endgame tables know.
	Eval int
	// Mate is the plies to a forced win, negative for a forced loss, or 0.
	Mate int
}

// Limits say when a search stops: at the first that it meets. Zero is no limit.
// With two seats, a search limited by depth alone follows every line that far.
type Limits struct {
	Depth int
	Nodes int64
	Time  time.Duration
	// Pace is the mean time of a game's searches. With two seats and no dice, an easy choice
	// gets less and a hard one up to five times as much, which plays better than a fixed Time.
	Pace time.Duration
	// Soft lets the iteration that passes Nodes finish, so that none of the work
	// is wasted. Self-play wants that; a match at equal nodes does not.
	Soft bool
	// Lines is how many of the best moves an [Analyzer] gives a line and a score; 0 means 1.
	// Each costs about as much as the first.
	Lines int
}

// FullWidth reports whether the limits ask for a search that follows every line to its depth.
func (l Limits) FullWidth() bool { return l.Depth > 0 && l.Nodes == 0 && l.Time == 0 && l.Pace == 0 }

// An Analyzer is a [Bot] that searches, and can say what it sees.
type Analyzer interface {
	Bot
	// Analyze searches within limits, even when there is only one move, and tells
	// report, unless that is nil, of each depth that it finishes. When ctx ends
	// it returns the best that it has found so far. With no legal move, the analysis is empty.
	Analyze(ctx context.Context, record *rules.Record, limits Limits, report func(Analysis)) Analysis
}

// An Analysis is a search's view of a position.
type Analysis struct {
	Choice
	// Line is the expected play, beginning with the move. It ends before any roll, so where one
	// is to come there is only a score.
	Line []rules.Move
	// Others are the next best lines, as many as [Limits.Lines] asks for, the best first.
	Others []Analysis
}

// Func is a [Bot] that holds nothing to close and cannot fail.
type Func func(record *rules.Record) rules.Move

// Move implements [Bot].
func (f Func) Move(_ context.Context, record *rules.Record) (Choice, error) {
	return Choice{Move: f(record)}, nil
}

// Close implements [Bot].
func (Func) Close() error { return nil }
