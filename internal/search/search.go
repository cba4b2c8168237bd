// Package search holds what every search shares: limits, results, scores, and the budget
// of nodes and time. The searches themselves are in its sub-packages.
package search

import (
	"context"
	"math/rand/v2"
	"time"

	"github.com/kingmaker/kingmaker/rules"
)

// A Searcher finds moves in one game. It serves one goroutine.
type Searcher interface {
	// Search finds the best move in a record's position, which must have one. rng breaks
	// any ties that a guide leaves, and report, if not nil, is told of each finished iteration. When ctx ends, the
	// result is the best found so far. Its line lasts until the next search.
	Search(ctx context.Context, record *rules.Record, limits Limits, rng *rand.Rand, report func(Result)) Result
	// Clear makes the searcher as good as new.
	Clear()
}

// Limits say when a search stops: at the first that it meets, though never
// before it has looked one ply ahead. Zero is no limit.
type Limits struct {
	Depth int
	// Nodes counts those of all threads. Several can pass it by a few hundred each.
	Nodes int64
	Time  time.Duration
	// Pace is the mean time of a game's searches. Alpha-beta gives an easy choice less and
	// a hard one more.
	Pace time.Duration
	// Soft lets the iteration that passes Nodes finish, so that no work is wasted.
	Soft bool
	// FullWidth follows every line to its depth, with no pruning that can err.
	FullWidth bool
	// Lines is how many of the best moves get a line and an exact score; 0 means 1.
	Lines int
}

// A Result is what a search has found.
type Result struct {
	// Line is the expected play, beginning with the best move. It ends before any roll.
	Line []rules.Move
	// Score is for the mover, in the evaluator's units unless it is [Decisive].
	Score int
	Depth int
	Nodes int64
	// Others are the next best lines, as many as [Limits.Lines] asks for, the best first.
	Others []Result
}

// MaxDepth is the deepest iteration.
const MaxDepth = 100
