// Package expectimax is the search for games with chance, for any number of seats. A roll is worth
// the mean of its outcomes, and each seat takes the move that is best for itself.
//
// Depth counts choices: one ply judges the position after each move, and two take the mean of the
// best answers to every roll. A mean leaves alpha-beta almost nothing to cut, but it also seldom
// moves far from the static score. So the search prunes by looking less deep at moves that lag.
//
// It never draws a roll, and its lines end where the next one comes. It does not see repetitions.
package expectimax

import (
	"cmp"
	"context"
	"math/rand/v2"
	"slices"

	"github.com/kingmaker/kingmaker/internal/search"
	"github.com/kingmaker/kingmaker/nn"
	"github.com/kingmaker/kingmaker/rules"
)

// margin is how far a move may lag behind the best, and still be searched as deep. In an even game
// it is 3% of a win.
const margin = nn.UnitsPerLogit / 8

// A Searcher implements [search.Searcher]. It serves one goroutine.
type Searcher struct {
	search.Budget
	game      rules.Game
	eval      search.Evaluator
	seats     int
	selective bool
	stack     []*frame // by ply, as far as any search has come
	tt        hashTable

	candidates []candidate // the root's moves, the best first
	leading    []int       // the best score that any of them has had at each depth
	lines      []rules.Move
	others     []search.Result

	helpers []*Searcher // one for each thread but the first
	sharing bool        // the helpers are at work
}

// A candidate is a move at the root, with its score at the depth that it has been searched to.
type candidate struct {
	move         rules.Move
	depth, score int
	expected     float32 // which tells apart scores that round alike
}

// New returns a search whose hash table takes at most so many bytes.
func New(game rules.Game, eval search.Evaluator, ttBytes int) *Searcher {
	unlimited := search.NewBudget(context.Background(), search.Limits{})
	return &Searcher{Budget: unlimited, game: game, eval: eval, seats: len(game.Seats()), tt: hashTable{bytes: ttBytes}}
}

// Clear implements [search.Searcher].
func (s *Searcher) Clear() {
	s.tt.clear()
	for _, h := range s.helpers {
		h.Clear()
	}
}

// Search implements [search.Searcher]. A pace is kept by taking it for every move. Where a roll is
// to come, the result has no line, and its score is the mean of the rolls that the record leaves legal.
func (s *Searcher) Search(ctx context.Context, record *rules.Record, limits search.Limits, rng *rand.Rand, report func(search.Result)) search.Result {
	s.Budget, s.selective = search.NewBudget(ctx, limits), !limits.FullWidth
	s.Hurry(1)
	s.prepareHelpers()
	root := s.frame(0)
	root.state.CopyFrom(record.State())
	rolling := root.chance.Rolling()

	var result search.Result
	for depth := 1; ; depth++ {
		switch {
		case rolling:
			if expected := s.mean(0, depth, record.Legal())[root.state.Seat()]; !s.Stopped {
				result = search.Result{Score: search.Logit(float64(expected)), Depth: depth}
			}
		case depth == 1:
			s.rank(record.Legal(), rng)
			result = s.result()
		default:
			// Of an unfinished iteration only the best move can be trusted.
			if s.iterate(depth); !s.Stopped || limits.Lines <= 1 && s.candidates[0].depth == depth {
				result = s.result()
			}
		}
		result.Nodes = s.Tally()
		if s.Stopped {
			return result
		}
		if report != nil {
			report(result)
		}
		won := limits.Lines <= 1 && search.Decisive(result.Score) && result.Score > 0
		if won || depth == limits.Depth || depth == search.MaxDepth || !s.Deepen() {
			return result
		}
	}
}

// rank is the first iteration. Moves that score alike come in random order.
func (s *Searcher) rank(moves []rules.Move, rng *rand.Rand) {
	s.candidates = s.candidates[:0]
	root, child := s.frame(0), s.frame(1)
	mover, best, ties := root.state.Seat(), 0, 0
	var scores Scores
	for i, m := range moves {
		child.state.Play(root.state, m)
		score := s.staticScore(1, mover, search.Win, &scores)
		s.candidates = append(s.candidates, candidate{move: m, depth: 1, score: score})
		if i == 0 || score > s.candidates[best].score {
			best, ties = i, 1
		} else if score == s.candidates[best].score {
			if ties++; rng.IntN(ties) == 0 {
				best = i
			}
		}
	}
	s.candidates[0], s.candidates[best] = s.candidates[best], s.candidates[0]
	s.leading = append(s.leading[:0], 0, s.candidates[0].score)
	if s.Limits.Lines > 1 { // a search of one ply, as in self-play, needs no more order than that
		s.sort()
	}
}

func (s *Searcher) sort() {
	slices.SortStableFunc(s.candidates, func(a, b candidate) int {
		return cmp.Or(b.depth-a.depth, b.score-a.score, cmp.Compare(b.expected, a.expected))
	})
}

// iterate searches the best candidate a ply deeper, and with it those that keep up. One that lags
// further is deepened in a later iteration, so that none is ruled out for good.
func (s *Searcher) iterate(depth int) {
	s.sort()
	s.leading = append(s.leading, -search.Win)
	root, child := s.frame(0), s.frame(1)
	for i := 0; i < len(s.candidates) && !s.Stopped; i++ {
		c, wanted := &s.candidates[i], !s.selective || i < max(s.Limits.Lines, 1)
		for c.depth < depth && (wanted || s.leading[c.depth]-c.score <= margin<<min(2*(depth-c.depth-1), 16)) {
			child.state.Play(root.state, c.move)
			expected := s.value(1, c.depth)[root.state.Seat()]
			if s.Stopped {
				break
			}
			if c.depth, c.expected = c.depth+1, expected; !search.Decisive(c.score) {
				c.score = search.Logit(float64(expected))
			}
			s.leading[c.depth] = max(s.leading[c.depth], c.score)
		}
	}
	s.sort()
}

// result copies out the best candidates, as many as are asked for.
func (s *Searcher) result() search.Result {
	shown := s.candidates[:max(1, min(s.Limits.Lines, len(s.candidates)))]
	s.lines, s.others = slices.Grow(s.lines[:0], len(shown))[:len(shown)], s.others[:0]
	for i, c := range shown {
		s.lines[i] = c.move
		s.others = append(s.others, search.Result{Line: s.lines[i : i+1 : i+1], Score: c.score, Depth: c.depth})
	}
	best := s.others[0]
	if len(shown) > 1 {
		best.Others = s.others[1:]
	}
	return best
}
