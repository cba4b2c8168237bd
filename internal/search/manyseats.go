package search

import (
	"cmp"
	"context"
	"math/rand/v2"
	"slices"

	"github.com/kingmaker/kingmaker/rules"
)

// A SeatsEvaluator judges a position for every seat, counted from the mover, in
// logits of the expected score times nn.Scale. Two seats need only one output.
type SeatsEvaluator interface {
	Outputs(s rules.State) []int32
}

const (
	// The second iteration keeps firstWidth lines, and each later one three times as
	// many, up to maxWidth. With fewer than minWidth it would not be worth its nodes.
	minWidth, firstWidth, maxWidth = 3, 12, 4096
	// branches is how many moves one line may put forward after the first ply, so
	// that a single good position does not crowd out the rest.
	branches = 6
)

// A Beam is the search for a game of more than two seats, where alpha-beta can
// prune nothing. It follows a fixed number of lines, ply by ply. The root's seat
// branches, and only the lines that look best for it survive; every other seat
// plays the one move that looks best for itself. Each iteration sees one more turn
// of the root's seat, through a wider beam.
//
// It is always selective, whatever [Limits] say, and has no use for forced or noisy
// moves. It serves one goroutine.
type Beam struct {
	judge
	budget

	start      rules.State
	rootMoves  []rules.Move
	lines      []line // those alive
	spare      []line // their room for the next ply
	candidates []candidate
	kept       map[uint64]bool
	trail      []link
	moves      []rules.Move
	best       []rules.Move
	child      rules.State
}

// A line is a position that some sequence of moves leads to.
type line struct {
	state rules.State
	worth worth // to the root's seat
	last  int32 // in the trail, or -1 at the root
	turns uint8 // that the root's seat has taken
}

// A link is one move of a line.
type link struct {
	previous int32
	move     rules.Move
}

// A candidate is a line's continuation by one move, or a line that has ended.
type candidate struct {
	line  int32
	move  rules.Move
	ended bool
	merit int32 // to the seat that moves
	worth worth // to the root's seat
}

// NewBeam returns a search for any number of seats.
func NewBeam(game rules.Game, eval SeatsEvaluator) *Beam {
	return &Beam{judge: newJudge(game, eval), start: game.Start(), child: game.Start(), kept: map[uint64]bool{}}
}

// Clear makes the search as good as new.
func (b *Beam) Clear() { b.pace.plies = 0 }

// Search is as [Searcher.Search]. The score is the logit of the mover's expected
// score, or a forced win where one move takes first place.
func (b *Beam) Search(ctx context.Context, record *rules.Record, limits Limits, rng *rand.Rand, report func(Result)) Result {
	b.budget = newBudget(ctx, limits)
	b.begin(record)
	b.start.CopyFrom(record.State())
	b.rootMoves = append(b.rootMoves[:0], record.Legal()...)
	rng.Shuffle(len(b.rootMoves), func(i, j int) { b.rootMoves[i], b.rootMoves[j] = b.rootMoves[j], b.rootMoves[i] })

	deepest := min(cmp.Or(limits.Depth, MaxDepth), MaxDepth)
	var result Result
	for depth, width := 1, 1; ; {
		top, finished := b.sweep(depth, width)
		if finished {
			result = Result{Line: b.trace(top), Score: top.worth.score(depth), Depth: depth}
		}
		if result.Nodes = b.nodes; !finished {
			return result
		}
		if report != nil {
			report(result)
		}
		if depth == deepest || depth == 1 && top.worth.unbeatable || !b.deepen() {
			return result
		}
		depth = min(depth+b.racing(b.start), deepest)
		if width = b.affordable(depth, min(max(3*width, firstWidth), maxWidth), width); width == 0 {
			return result
		}
	}
}

// affordable narrows an iteration to the nodes that are left, since a sweep that is
// cut short yields nothing. It returns 0 where that would be no step forward.
func (b *Beam) affordable(depth, wanted, previous int) int {
	if b.limits.Nodes == 0 {
		return wanted
	}
	perLine := int64(depth * len(b.rootMoves))
	width := int(min(int64(wanted), (b.limits.Nodes-b.nodes)/perLine))
	if width < max(minWidth, previous/2) {
		return 0
	}
	return width
}

// sweep follows width lines for depth plies, and returns the best at the end unless
// the search is stopped first.
func (b *Beam) sweep(depth, width int) (top line, finished bool) {
	b.trail = b.trail[:0]
	b.lines = b.grow(b.lines[:0])
	root := &b.lines[0]
	root.state.CopyFrom(b.start)
	*root = line{state: root.state, last: -1}
	for ply := range depth {
		if ply == depth-1 {
			width = 1
		}
		b.candidates = b.candidates[:0]
		for i := range b.lines {
			if b.expand(int32(i), width); b.stopped {
				return line{}, false
			}
		}
		b.advance(width)
	}
	return b.lines[0], true
}

// grow adds a line, reusing the state that an earlier one left in its place.
func (b *Beam) grow(lines []line) []line {
	lines = slices.Grow(lines, 1)[:len(lines)+1]
	if last := &lines[len(lines)-1]; last.state == nil {
		last.state = b.game.Start()
	}
	return lines
}

// expand puts forward the best moves of one line's mover.
func (b *Beam) expand(index int32, width int) {
	l := &b.lines[index]
	moves := b.rootMoves
	if l.last >= 0 {
		if moves = nil; !l.worth.settled {
			b.moves = l.state.AppendMoves(b.moves[:0])
			moves = b.moves
		}
		width = min(width, branches)
	}
	if len(moves) == 0 {
		b.candidates = append(b.candidates, candidate{line: index, ended: true, worth: b.ending(l.state, l.worth)})
		return
	}
	if l.state.Seat() != b.seat {
		width = 1
	}
	first, turn := len(b.candidates), b.turnOf(l)
	for _, m := range moves {
		if b.count() {
			return
		}
		b.child.Play(l.state, m)
		c := candidate{line: index, move: m}
		c.merit, c.worth = b.weigh(&turn, m, b.child)
		b.offer(c, first, width)
	}
}

// offer keeps the candidates from first on sorted by merit, and no more than width.
func (b *Beam) offer(c candidate, first, width int) {
	if len(b.candidates) < first+width {
		b.candidates = append(b.candidates, c)
	} else if c.merit <= b.candidates[len(b.candidates)-1].merit {
		return
	}
	i := len(b.candidates) - 1
	for ; i > first && b.candidates[i-1].merit < c.merit; i-- {
		b.candidates[i] = b.candidates[i-1]
	}
	b.candidates[i] = c
}

// advance makes lines of the candidates that are best for the root's seat, one for
// each position: moves often lead to the same one in any order.
func (b *Beam) advance(width int) {
	slices.SortStableFunc(b.candidates, func(x, y candidate) int { return cmp.Compare(y.worth.merit(), x.worth.merit()) })
	clear(b.kept)
	next := b.spare[:0]
	for _, c := range b.candidates {
		next = b.grow(next)
		from, l := &b.lines[c.line], &next[len(next)-1]
		b.follow(l, from, c)
		if hash := l.state.Hash(); b.kept[hash] {
			next = next[:len(next)-1]
		} else if b.kept[hash] = true; len(next) == width {
			break
		}
	}
	b.lines, b.spare = next, b.lines
}

func (b *Beam) follow(l, from *line, c candidate) {
	l.worth, l.last, l.turns = c.worth, from.last, from.turns
	if c.ended {
		l.state.CopyFrom(from.state)
		return
	}
	if from.state.Seat() == b.seat {
		l.turns++
	}
	l.state.Play(from.state, c.move)
	l.last, b.trail = int32(len(b.trail)), append(b.trail, link{from.last, c.move})
}

// trace lists a line's moves.
func (b *Beam) trace(l line) []rules.Move {
	b.best = b.best[:0]
	for i := l.last; i >= 0; i = b.trail[i].previous {
		b.best = append(b.best, b.trail[i].move)
	}
	slices.Reverse(b.best)
	return b.best
}
