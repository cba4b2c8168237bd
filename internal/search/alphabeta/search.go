// Package alphabeta is the search for games of two seats, over any evaluation.
package alphabeta

import (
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

// A Searcher is an alpha-beta search for a two-seat game. It serves one
// goroutine, and remembers what it has learned until Clear.
type Searcher struct {
	game    rules.Game
	eval    Evaluator
	params  Params
	tt      transpositions
	history history
	endgame endgame
	stack   [maxPly + 2]frame
	// hashes holds the game's recent positions, then from root those of the path.
	hashes []uint64
	root   int

	search.Budget
	timeManager timeManager
	// rivalNodes have gone to root moves that did not lead at the time.
	rivalNodes int64
	selective  bool
	helpers    []*Searcher // one for each thread but the first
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

	seat      int
	nullMoved bool       // the next ply follows a pass
	excluded  rules.Move // is left out of the search, unless it is noMove
	moves     []rules.Move
	ranks     []int32
	line      []rules.Move
	killer    rules.Move
}

// New returns a searcher whose hash table takes at most ttBytes.
func New(game rules.Game, eval Evaluator, ttBytes int) *Searcher {
	s := newSearcher(game, eval)
	s.tt = newTranspositions(ttBytes)
	return s
}

func newSearcher(game rules.Game, eval Evaluator) *Searcher {
	const perCacheLine = 16 // a shorter list would share its line with another thread's
	s := &Searcher{game: game, eval: eval, params: defaultParams}
	for ply := range s.stack {
		f := &s.stack[ply]
		f.state = game.Start()
		f.forcer, _ = f.state.(rules.Forcer)
		f.staller, _ = f.state.(rules.Staller)
		f.noisy, _ = f.state.(rules.Noisy)
		f.gainer, _ = f.state.(rules.Gainer)
		f.exchanger, _ = f.state.(rules.Exchanger)
		f.passer, _ = f.state.(rules.Passer)
		f.excluded = noMove
		f.moves, f.ranks, f.line = make([]rules.Move, 0, perCacheLine), make([]int32, 0, perCacheLine), make([]rules.Move, 0, perCacheLine)
	}
	return s
}

// Clear makes the searcher as good as new.
func (s *Searcher) Clear() {
	s.tt.clear()
	s.timeManager = timeManager{}
	s.clearOrder()
	for _, helper := range s.helpers {
		helper.clearOrder()
	}
}

func (s *Searcher) clearOrder() {
	s.history = history{}
	for ply := range s.stack {
		s.stack[ply].killer = 0
	}
}

// Search implements [search.Searcher].
func (s *Searcher) Search(ctx context.Context, record *rules.Record, limits search.Limits, rng *rand.Rand, report func(search.Result)) search.Result {
	s.tt.age++
	s.prepare(record, limits, rng)
	s.Budget = search.NewBudget(ctx, limits)
	s.consult(record)
	var result search.Result
	if len(s.helpers) > 0 {
		result = s.searchTogether(record, rng, report)
	} else {
		result = s.searchAlone(report)
	}
	// Time that a known result saves is not spent elsewhere.
	if limits.Pace > 0 && !search.Decisive(result.Score) && !s.endgame.drawn {
		s.timeManager.book(limits.Pace, s.Elapsed())
	}
	return result
}

// searchAlone is the loop of iterations for one thread.
func (s *Searcher) searchAlone(report func(search.Result)) search.Result {
	root := &s.stack[0]
	var result search.Result
	guess := 0
	for depth := 1; ; depth++ {
		if score, found := s.aspirate(depth, guess); found {
			result, guess = search.Result{Line: root.line, Score: s.endgame.shown(score), Depth: depth}, score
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
	proven := search.Mates(result.Score) && result.Depth >= 2*(search.Win-abs(result.Score))
	return proven || result.Depth == s.Limits.Depth || result.Depth == search.MaxDepth
}

func (s *Searcher) prepare(record *rules.Record, limits search.Limits, rng *rand.Rand) {
	s.selective, s.rivalNodes = !limits.FullWidth, 0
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

// aspirate searches one depth, first in a narrow window around the last score.
func (s *Searcher) aspirate(depth, guess int) (score int, found bool) {
	if len(s.endgame.decided) > 0 {
		return s.searchDecided(depth)
	}
	below, above := infinity, infinity
	if depth >= 6 && !search.Decisive(guess) {
		below, above = 30, 30
	}
	for {
		alpha, beta := max(guess-below, -infinity), min(guess+above, infinity)
		value, improved := s.searchRoot(depth, alpha, beta)
		if improved {
			score, found = value, true
		}
		switch {
		case s.Stopped:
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
		before := s.Nodes
		value := s.searchMove(0, m, i, depth-1, reduction, alpha, beta)
		if i > 0 {
			s.rivalNodes += s.Nodes - before
		}
		if s.Stopped {
			break
		}
		if value > alpha {
			alpha, improved = value, true
			root.extendLine(m, &s.stack[1])
			root.promote(i)
			if alpha >= beta {
				break
			}
		}
	}
	return alpha, improved
}

// promote brings the move at place i to the front.
func (f *frame) promote(i int) {
	m := f.moves[i]
	copy(f.moves[1:i+1], f.moves[:i])
	f.moves[0] = m
}

func (f *frame) extendLine(m rules.Move, child *frame) {
	f.line = append(append(f.line[:0], m), child.line...)
}
