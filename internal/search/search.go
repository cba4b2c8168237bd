// Package search looks ahead in any game, over any evaluation.
package search

import (
	"context"
	"math/rand/v2"
	"slices"
	"time"

	"github.com/kingmaker/kingmaker/rules"
)

// An Evaluator judges a position for its mover. About 100 is a man or a pawn.
type Evaluator interface {
	Evaluate(s rules.State) int
}

// Limits say when a search stops: at the first that it meets, though never
// before it has looked one ply ahead. Zero is no limit.
type Limits struct {
	Depth int
	Nodes int64
	Time  time.Duration
	// Soft lets the iteration that passes Nodes finish, so that no work is wasted.
	Soft bool
	// FullWidth follows every line to its depth, with no pruning that can err.
	FullWidth bool
}

// A Result is what a search has found.
type Result struct {
	// Line is the expected play, beginning with the best move.
	Line []rules.Move
	// Score is for the mover, in the evaluator's units unless it is [Decisive].
	Score int
	Depth int
	Nodes int64
}

const (
	// MaxDepth is the deepest iteration.
	MaxDepth = 100
	maxPly   = 127
)

// A Searcher is an alpha-beta search for a two-seat game. It serves one
// goroutine, and remembers what it has learned until Clear.
type Searcher struct {
	eval    Evaluator
	table   table
	history history
	endgame endgame
	stack   [maxPly + 2]frame
	// hashes holds the game's recent positions, then from root those of the path.
	hashes []uint64
	root   int

	budget
	selective bool
}

// A frame is what the search keeps for one ply.
type frame struct {
	state     rules.State
	forcer    rules.Forcer // these are the same state, or nil
	staller   rules.Staller
	noisy     rules.Noisy
	gainer    rules.Gainer
	exchanger rules.Exchanger
	passer    rules.Passer

	seat    int
	passed  bool       // the next ply follows a pass
	skipped rules.Move // is left out of the search, unless it is noMove
	moves   []rules.Move
	ranks   []int32
	line    []rules.Move
	killer  rules.Move
}

// New returns a searcher whose hash table takes at most tableBytes.
func New(game rules.Game, eval Evaluator, tableBytes int) *Searcher {
	s := &Searcher{eval: eval, table: newTable(tableBytes)}
	for ply := range s.stack {
		f := &s.stack[ply]
		f.state = game.Start()
		f.forcer, _ = f.state.(rules.Forcer)
		f.staller, _ = f.state.(rules.Staller)
		f.noisy, _ = f.state.(rules.Noisy)
		f.gainer, _ = f.state.(rules.Gainer)
		f.exchanger, _ = f.state.(rules.Exchanger)
		f.passer, _ = f.state.(rules.Passer)
		f.skipped = noMove
	}
	return s
}

// Clear makes the searcher as good as new.
func (s *Searcher) Clear() {
	s.table.clear()
	s.history = history{}
	for ply := range s.stack {
		s.stack[ply].killer = 0
	}
}

// Search finds the best move in a record's position, which must have one. rng
// breaks ties, and report, if not nil, is told of each finished iteration. When
// ctx ends, the result is the best found so far. Its line lasts until the next
// search.
func (s *Searcher) Search(ctx context.Context, record *rules.Record, limits Limits, rng *rand.Rand, report func(Result)) Result {
	s.prepare(record, limits, rng)
	s.budget = newBudget(ctx, limits)
	s.consult(record)
	root := &s.stack[0]
	var result Result
	guess := 0
	for depth := 1; depth <= MaxDepth; depth++ {
		if score, found := s.aspire(depth, guess); found {
			result, guess = Result{Line: root.line, Score: s.endgame.shown(score), Depth: depth}, score
		}
		result.Nodes = s.nodes
		if s.stopped {
			break
		}
		if report != nil {
			report(result)
		}
		// Pruning can hide a quicker win, so a proven result gets some more depth.
		proven := Mates(result.Score) && depth >= 2*(Win-abs(result.Score))
		if depth == limits.Depth || proven || !s.deepen() {
			break
		}
	}
	return result
}

func (s *Searcher) prepare(record *rules.Record, limits Limits, rng *rand.Rand) {
	s.selective = !limits.FullWidth
	s.table.age++
	root := &s.stack[0]
	root.state.CopyFrom(record.State())
	root.seat = root.state.Seat()
	root.moves = append(root.moves[:0], record.Legal()...)
	rng.Shuffle(len(root.moves), func(i, j int) { root.moves[i], root.moves[j] = root.moves[j], root.moves[i] })

	hashes := record.Hashes()
	s.root = min(root.state.Reversible(), len(hashes)-1)
	s.hashes = append(s.hashes[:0], hashes[len(hashes)-1-s.root:]...)
	s.hashes = slices.Grow(s.hashes, len(s.stack))[:s.root+len(s.stack)]
}

// aspire searches one depth, first in a narrow window around the last score.
func (s *Searcher) aspire(depth, guess int) (score int, found bool) {
	if len(s.endgame.decided) > 0 {
		return s.searchDecided(depth)
	}
	below, above := infinity, infinity
	if depth >= 6 && !Decisive(guess) {
		below, above = 30, 30
	}
	for {
		alpha, beta := max(guess-below, -infinity), min(guess+above, infinity)
		value, improved := s.searchRoot(depth, alpha, beta)
		if improved {
			score, found = value, true
		}
		switch {
		case s.stopped:
			return score, found
		case !improved:
			below *= 4
		case value >= beta:
			above *= 4
		default:
			return score, found
		}
	}
}

// searchRoot reports whether a move beat alpha. The best such move goes to the
// front of the list and of the root's line, even if the search is then stopped.
func (s *Searcher) searchRoot(depth, alpha, beta int) (score int, improved bool) {
	root := &s.stack[0]
	for i, m := range root.moves {
		reduction := 0
		if s.selective {
			reduction = lateReduction(depth, i, true)
		}
		value := s.searchMove(0, m, i, depth-1, reduction, alpha, beta)
		if s.stopped {
			break
		}
		if value > alpha {
			alpha, improved = value, true
			root.extendLine(m, &s.stack[1])
			copy(root.moves[1:i+1], root.moves[:i])
			root.moves[0] = m
			if alpha >= beta {
				break
			}
		}
	}
	return alpha, improved
}

func (f *frame) extendLine(m rules.Move, child *frame) {
	f.line = append(append(f.line[:0], m), child.line...)
}
