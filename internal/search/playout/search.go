// Package playout is the search for games of more than two seats, and what keeps a
// two-seat race from stalling.
package playout

import (
	"cmp"
	"context"
	"math/rand/v2"
	"slices"
	"sync/atomic"

	"github.com/kingmaker/kingmaker/internal/search"
	"github.com/kingmaker/kingmaker/rules"
)

const (
	// An iteration begins with this many moves, and halves them for some rounds.
	maxCandidates, halvingRounds = 12, 3
	// The second iteration begins with firstPlayouts playouts of each move, and each
	// later one with three times as many, up to maxPlayouts.
	firstPlayouts, maxPlayouts = 2, 162
	// noiseBits sizes the noise in the other seats' choices: up to 1/32 of a score.
	noiseBits = 11
	// gainWindow is how much less progress than the most a move in a playout may make.
	gainWindow = 4
)

// A Searcher is the search for a game of more than two seats, where alpha-beta can
// prune nothing. It plays its most promising moves out for a few turns, many times
// over, and compares the averages. In a playout every seat makes the move that looks
// best for itself, the others with some noise: a plan that needs five rivals to
// move just so is worth little. Each iteration sees one more turn of the root's seat.
//
// It is always selective, whatever [search.Limits] say, and has no use for forced or noisy
// moves. It serves one goroutine.
type Searcher struct {
	scorer
	search.Budget

	start, state, child rules.State
	candidates          []candidate // the root's moves, the best first
	moves, lines        []rules.Move
	results             []search.Result

	game    rules.Game
	helpers []*Searcher     // one for each thread but the first
	returns []playoutReturn // of the playouts of a round
	started atomic.Int64    // how many of those have been begun
}

// A playoutReturn is the value of one playout.
type playoutReturn struct{ expected, utility int64 }

// A candidate is a move at the root.
type candidate struct {
	move  rules.Move
	first value // one ply ahead
	// These sum its value over the playouts of the present iteration.
	expected, utility int64
	playouts          int
	line              []rules.Move // of the playout without noise
}

// New returns a search for any number of seats.
func New(game rules.Game, eval search.Evaluator) *Searcher {
	return &Searcher{game: game, scorer: newScorer(game, eval), start: game.Start(), state: game.Start(), child: game.Start()}
}

// AddThread gives the search another thread, with an evaluator of its own. The threads
// divide the playouts, and so reach sooner what one would find.
func (s *Searcher) AddThread(eval search.Evaluator) {
	s.helpers = append(s.helpers, New(s.game, eval))
}

// Clear makes the search as good as new.
func (s *Searcher) Clear() { s.progress.Clear() }

// Search is as [search.Searcher]. The score is the logit of the mover's expected
// score, or a forced win where one move takes first place.
func (s *Searcher) Search(ctx context.Context, record *rules.Record, limits search.Limits, rng *rand.Rand, report func(search.Result)) search.Result {
	s.Budget = search.NewBudget(ctx, limits)
	s.Hurry(1) // a pace is kept by taking it for every move
	s.begin(record)
	s.start.CopyFrom(record.State())
	s.prepareHelpers()
	s.selectCandidates(record.Legal(), rng)

	best := s.candidates[0]
	result := s.result(1, s.Nodes)
	deepest := min(cmp.Or(limits.Depth, search.MaxDepth), search.MaxDepth)
	for count := firstPlayouts; ; count = min(3*count, maxPlayouts) {
		if report != nil {
			report(result)
		}
		if result.Depth == deepest || best.first.bestPlace {
			return result
		}
		finished := s.sequentialHalving(&result, min(result.Depth+s.activeSeats(s.start), deepest), count)
		if !finished {
			return result
		}
	}
}

// result copies out the lines of the best candidates, as many as are asked for.
func (s *Searcher) result(depth int, nodes int64) search.Result {
	s.lines, s.results = s.lines[:0], s.results[:0]
	for _, c := range s.candidates[:max(1, min(s.Limits.Lines, len(s.candidates)))] {
		first, mean := len(s.lines), c.first
		if c.playouts == 0 {
			s.lines = append(s.lines, c.move)
		} else {
			s.lines, mean = append(s.lines, c.line...), value{expected: int32(c.expected / int64(c.playouts))}
		}
		s.results = append(s.results, search.Result{Line: slices.Clip(s.lines[first:]), Score: mean.score(), Depth: depth, Nodes: nodes})
	}
	best := s.results[0]
	if len(s.results) > 1 {
		best.Others = s.results[1:]
	}
	return best
}

// prepareHelpers tells the helpers of a new search.
func (s *Searcher) prepareHelpers() {
	if len(s.helpers) > 0 {
		s.Divide(1 + len(s.helpers))
	}
	for _, h := range s.helpers {
		h.Budget, h.seat, h.hashes, h.progress.Idle = s.Share(), s.seat, s.hashes, s.progress.Idle
		h.start.CopyFrom(s.start)
	}
}

// selectCandidates ranks the root's moves by one ply, with ties at random. A seat that is making
// progress in a race does not look at retreats, unless it is asked for several lines.
func (s *Searcher) selectCandidates(moves []rules.Move, rng *rand.Rand) {
	s.moves = append(s.moves[:0], moves...)
	if racer, ok := s.start.(rules.Racer); ok && s.progress.Idle[s.seat] == 0 && s.Limits.Lines <= 1 {
		s.moves = withoutRetreats(racer, s.moves)
	}
	rng.Shuffle(len(s.moves), func(i, j int) { s.moves[i], s.moves[j] = s.moves[j], s.moves[i] })
	s.candidates = s.candidates[:0]
	turn, kept := s.turnOf(s.start, 0, 0), max(maxCandidates, s.Limits.Lines)
	for _, m := range s.moves {
		s.Count()
		s.child.Play(s.start, m)
		utility, first := s.evaluateMove(&turn, m, s.child)
		place := len(s.candidates)
		for place > 0 && s.candidates[place-1].first.utility() < utility {
			place--
		}
		if place < kept {
			s.candidates = slices.Insert(s.candidates[:min(len(s.candidates), kept-1)], place, candidate{move: m, first: first})
		}
	}
}

// sequentialHalving plays the candidates out to one depth, in rounds that keep the better half
// and double the playouts. Each finished round updates the result. It reports
// whether all of them were finished.
func (s *Searcher) sequentialHalving(result *search.Result, depth, count int) bool {
	for i := range s.candidates {
		c := &s.candidates[i]
		c.expected, c.utility, c.playouts = 0, 0, 0
	}
	remaining := s.candidates
	for range halvingRounds {
		withinLimits := s.Deepen()
		if !withinLimits || !s.affordable(result.Nodes, len(remaining)*count*depth) {
			return false
		}
		s.playRound(remaining, count, depth)
		result.Nodes = s.Tally()
		if s.Stopped {
			return false
		}
		slices.SortStableFunc(remaining, func(a, b candidate) int { return cmp.Compare(b.utility, a.utility) })
		*result = s.result(depth, result.Nodes)
		remaining, count = remaining[:max((len(remaining)+1)/2, min(s.Limits.Lines, len(remaining)))], 2*count
	}
	return true
}

// affordable guesses whether the nodes that are not yet spent will pay for some plies of
// playouts, since a round that is cut short yields nothing.
func (s *Searcher) affordable(spent int64, plies int) bool {
	const nodesPerPly = 8
	return s.Limits.Nodes == 0 || spent+nodesPerPly*int64(plies) <= s.Limits.Nodes
}
