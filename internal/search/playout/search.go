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

// An Evaluator judges a position for every seat, counted from the mover, in
// logits of the expected score times nn.Scale. Two seats need only one output.
type Evaluator interface {
	Outputs(s rules.State) []int32
}

const (
	// An iteration begins with this many moves, and halves them for some rounds.
	contenders, rounds = 12, 3
	// The second iteration begins with firstSamples playouts of each move, and each
	// later one with three times as many, up to maxSamples.
	firstSamples, maxSamples = 2, 162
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
	judge
	search.Budget

	start, now, child rules.State
	options           []option // the root's moves, the best first
	moves, lines      []rules.Move
	results           []search.Result

	game    rules.Game
	helpers []*Searcher  // one for each thread but the first
	yields  []yield      // of the playouts of a round
	taken   atomic.Int64 // how many of those have been begun
}

// A yield is the worth of one playout.
type yield struct{ expected, merit int64 }

// An option is a move at the root.
type option struct {
	move  rules.Move
	first worth // one ply ahead
	// These sum its worth over the playouts of the present iteration.
	expected, merit int64
	playouts        int
	line            []rules.Move // of the playout without noise
}

// New returns a search for any number of seats.
func New(game rules.Game, eval Evaluator) *Searcher {
	return &Searcher{game: game, judge: newJudge(game, eval), start: game.Start(), now: game.Start(), child: game.Start()}
}

// AddThread gives the search another thread, with an evaluator of its own. The threads
// divide the playouts, and so reach sooner what one would find.
func (s *Searcher) AddThread(eval Evaluator) {
	s.helpers = append(s.helpers, New(s.game, eval))
}

// Clear makes the search as good as new.
func (s *Searcher) Clear() { s.headway.Clear() }

// Search is as [search.Searcher]. The score is the logit of the mover's expected
// score, or a forced win where one move takes first place.
func (s *Searcher) Search(ctx context.Context, record *rules.Record, limits search.Limits, rng *rand.Rand, report func(search.Result)) search.Result {
	s.Budget = search.NewBudget(ctx, limits)
	s.Hurry(1) // a pace is kept by taking it for every move
	s.begin(record)
	s.start.CopyFrom(record.State())
	s.enlist()
	s.glance(record.Legal(), rng)

	best := s.options[0]
	result := s.result(1, s.Nodes)
	deepest := min(cmp.Or(limits.Depth, search.MaxDepth), search.MaxDepth)
	for samples := firstSamples; ; samples = min(3*samples, maxSamples) {
		if report != nil {
			report(result)
		}
		if result.Depth == deepest || best.first.unbeatable ||
			!s.iterate(&result, min(result.Depth+s.racing(s.start), deepest), samples) {
			return result
		}
	}
}

// result copies out the lines of the best options, as many as are asked for.
func (s *Searcher) result(depth int, nodes int64) search.Result {
	s.lines, s.results = s.lines[:0], s.results[:0]
	for _, o := range s.options[:max(1, min(s.Limits.Lines, len(s.options)))] {
		first, mean := len(s.lines), o.first
		if o.playouts == 0 {
			s.lines = append(s.lines, o.move)
		} else {
			s.lines, mean = append(s.lines, o.line...), worth{expected: int32(o.expected / int64(o.playouts))}
		}
		s.results = append(s.results, search.Result{Line: slices.Clip(s.lines[first:]), Score: mean.score(), Depth: depth, Nodes: nodes})
	}
	best := s.results[0]
	if len(s.results) > 1 {
		best.Others = s.results[1:]
	}
	return best
}

// enlist tells the helpers of a new search.
func (s *Searcher) enlist() {
	if len(s.helpers) > 0 {
		s.Divide(1 + len(s.helpers))
	}
	for _, h := range s.helpers {
		h.Budget, h.seat, h.hashes, h.headway.Idle = s.Share(), s.seat, s.hashes, s.headway.Idle
		h.start.CopyFrom(s.start)
	}
}

// glance ranks the root's moves by one ply, with ties at random. A seat that is making
// headway in a race does not look at retreats, unless it is asked for several lines.
func (s *Searcher) glance(moves []rules.Move, rng *rand.Rand) {
	s.moves = append(s.moves[:0], moves...)
	if racer, ok := s.start.(rules.Racer); ok && s.headway.Idle[s.seat] == 0 && s.Limits.Lines <= 1 {
		s.moves = withoutRetreats(racer, s.moves)
	}
	rng.Shuffle(len(s.moves), func(i, j int) { s.moves[i], s.moves[j] = s.moves[j], s.moves[i] })
	s.options = s.options[:0]
	turn, kept := s.turnOf(s.start, 0, 0), max(contenders, s.Limits.Lines)
	for _, m := range s.moves {
		s.Count()
		s.child.Play(s.start, m)
		merit, first := s.weigh(&turn, m, s.child)
		place := len(s.options)
		for place > 0 && s.options[place-1].first.merit() < merit {
			place--
		}
		if place < kept {
			s.options = slices.Insert(s.options[:min(len(s.options), kept-1)], place, option{move: m, first: first})
		}
	}
}

// iterate plays the options out to one depth, in rounds that keep the better half
// and double the playouts. Each finished round updates the result. It reports
// whether all of them were finished.
func (s *Searcher) iterate(result *search.Result, depth, samples int) bool {
	for i := range s.options {
		o := &s.options[i]
		o.expected, o.merit, o.playouts = 0, 0, 0
	}
	field := s.options
	for range rounds {
		if !s.Deepen() || !s.affordable(len(field)*samples*depth) {
			return false
		}
		s.playRound(field, samples, depth)
		result.Nodes = s.Tally()
		if s.Stopped {
			return false
		}
		slices.SortStableFunc(field, func(a, b option) int { return cmp.Compare(b.merit, a.merit) })
		*result = s.result(depth, result.Nodes)
		field, samples = field[:max((len(field)+1)/2, min(s.Limits.Lines, len(field)))], 2*samples
	}
	return true
}

// affordable guesses whether the nodes that are left will pay for some plies of
// playouts, since a round that is cut short yields nothing.
func (s *Searcher) affordable(plies int) bool {
	const nodesPerPly = 8
	return s.Limits.Nodes == 0 || s.Tally()+nodesPerPly*int64(plies) <= s.Limits.Nodes
}
