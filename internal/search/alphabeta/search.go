// Package alphabeta is the search for games of two seats, over any evaluation.
package alphabeta

import (
	"cmp"
	"context"
	"math/rand/v2"
	"slices"

	"github.com/kingmaker/kingmaker/internal/search"
	"github.com/kingmaker/kingmaker/rules"
)

// An Evaluator judges a position for its mover. About 100 is a man or a pawn.
type Evaluator interface {
	Evaluate(s rules.State) int
}

const maxPly = 127

// noMove stands for a pass in the search, and for no move in the hash table.
const noMove = ^rules.Move(0)

// A Searcher is an alpha-beta search for a two-seat game. It serves one
// goroutine, and remembers what it has learned until Clear.
type Searcher struct {
	search.Budget
	game      rules.Game
	eval      Evaluator
	guide     Guide  // or nil
	unit      int    // of the Units
	params    Params // in the evaluation's units
	selective bool
	depth     int // of the present iteration
	tt        transpositions
	endgame   endgame
	// hashes holds the game's recent positions, then from root those of the path.
	hashes []uint64
	root   int

	timeManager timeManager
	// rivalNodes have gone to root moves that did not lead at the time.
	rivalNodes int64
	helpers    []*Searcher // one for each thread but the first

	beforeRoot frame
	stack      [maxPly + 2]frame
	history    *histories
}

// New returns a searcher whose hash table takes at most ttBytes.
func New(game rules.Game, eval Evaluator, ttBytes int) *Searcher {
	s := newSearcher(game, eval)
	s.tt = newTranspositions(ttBytes)
	return s
}

func newSearcher(game rules.Game, eval Evaluator) *Searcher {
	s := &Searcher{game: game, eval: eval, history: new(histories)}
	s.beforeRoot = frame{parent: &s.beforeRoot, seat: -1, eval: noEval, played: newChoice(noMove, 0)}
	for ply := range s.stack {
		parent := &s.beforeRoot
		if ply > 0 {
			parent = &s.stack[ply-1]
		}
		s.stack[ply] = newFrame(game.Start(), ply, parent)
	}
	// A game that lists its moves in stages knows their order and its threats by itself.
	if guide, ok := eval.(Guide); ok && guide.Guides() && s.stack[0].staged == nil {
		s.guide = guide
	}
	s.Tune(HandUnits, Params{})
	return s
}

// Clear makes the searcher as good as new.
func (s *Searcher) Clear() {
	s.tt.clear()
	s.timeManager = timeManager{}
	s.clearHistory()
	for _, helper := range s.helpers {
		helper.clearHistory()
	}
}

func (s *Searcher) clearHistory() {
	*s.history = histories{}
	for ply := range s.stack {
		s.stack[ply].killer, s.stack[ply].cutoffs = noMove, 0
	}
}

// Search implements [search.Searcher].
func (s *Searcher) Search(ctx context.Context, record *rules.Record, limits search.Limits, rng *rand.Rand, report func(search.Result)) search.Result {
	s.tt.age++
	s.prepare(record, limits, rng)
	s.Budget = search.NewBudget(ctx, limits)
	s.probeRoot(record)
	var result search.Result
	if len(s.helpers) > 0 {
		result = s.searchTogether(record, rng, report)
	} else {
		result = s.searchAlone(report)
	}
	// Time that a known result saves is not spent elsewhere.
	if limits.Pace > 0 && !search.Decisive(result.Score) && !s.endgame.drawn {
		s.timeManager.record(limits.Pace, s.Elapsed())
	}
	return result
}

// searchAlone is the loop of iterations for one thread.
func (s *Searcher) searchAlone(report func(search.Result)) search.Result {
	var result search.Result
	guess := 0
	for depth := 1; ; depth++ {
		if deeper, score, found := s.iterate(depth, guess); found {
			result, guess = deeper, score
		}
		result.Nodes = s.Nodes
		if s.Stopped {
			break
		}
		if report != nil {
			report(result)
		}
		if s.concludes(result) || s.outOfTime(result) || !s.Deepen() {
			break
		}
	}
	return result
}

// concludes reports whether a finished iteration is the last that is wanted.
func (s *Searcher) concludes(result search.Result) bool {
	// Pruning can hide a quicker win, so a proven result gets some more depth.
	proven := s.Limits.Lines <= 1 && search.Mates(result.Score) && result.Depth >= 2*(search.Win-abs(result.Score))
	return proven || result.Depth == s.Limits.Depth || result.Depth == search.MaxDepth
}

func (s *Searcher) prepare(record *rules.Record, limits search.Limits, rng *rand.Rand) {
	s.selective, s.rivalNodes = !limits.FullWidth, 0
	root := &s.stack[0]
	root.state.CopyFrom(record.State())
	root.seat = root.state.Seat()
	root.moves = append(root.moves[:0], record.Legal()...)
	root.reversible, root.forced = root.state.Reversible(), root.forcer != nil && root.forcer.Forced()
	root.eval = noEval
	if !root.forced {
		root.eval = s.evaluate(root)
	}
	// The last search has often seen this position.
	if known := s.tt.probe(ttKey(root.state.Hash(), root.reversible, noMove)).move; s.guide != nil {
		s.listGuidedRoot(known)
	} else {
		rng.Shuffle(len(root.moves), func(i, j int) { root.moves[i], root.moves[j] = root.moves[j], root.moves[i] })
		s.rankAll(root, known)
		slices.SortStableFunc(root.picks, func(a, b choice) int { return cmp.Compare(b.rank(), a.rank()) })
	}

	hashes := record.Hashes()
	s.root = min(root.reversible, len(hashes)-1)
	s.hashes = append(s.hashes[:0], hashes[len(hashes)-1-s.root:]...)
	s.hashes = slices.Grow(s.hashes, len(s.stack))[:s.root+len(s.stack)]
}
