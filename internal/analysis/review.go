package analysis

import (
	"context"
	"slices"

	"github.com/kingmaker/kingmaker/bots"
	"github.com/kingmaker/kingmaker/internal/formats/pgn"
	"github.com/kingmaker/kingmaker/rules"
)

const (
	// trialPlies is how far a better move is played out before the move played gets a mark.
	trialPlies = 5
	// maxRetries is how often a position is searched again after its best moves fail their trials.
	maxRetries = 2
	// A search sees the plies that led to its position, as far back as one can be repeated
	// and within these bounds. All of them would make a review quadratic in its length.
	minHistory, maxHistory = 32, 256
)

// A review is one game while it is being analysed. The package comment has the method.
type review struct {
	Game
	judge     Judge
	twoSeats  bool
	dice      bool
	positions []*position
}

// A task is some searching. Those of one round each change only their own position.
type task func(context.Context) error

// A position is one of a game's, with what is known of its moves.
type position struct {
	*review
	ply    int // the moves before it
	cursor *pgn.Cursor
	node   *pgn.Node // of the move played, or nil at the end

	played       option
	alternatives []*option // the best first, after backUp
	// value is that of the best option, for the mover.
	value Eval

	searches int
	// bound is the most that a search has left possible for a move that is no option yet.
	bound float32
	steps int // of the Judge, still to count
}

// An option is a move with the play that is expected to follow, and its worth to the mover.
type option struct {
	line []rules.Move
	// value is that of the position before the move, if the move is made. after is that
	// of the position after it, which differs only in the distance to the end.
	value, after Eval
	// tried counts the plies of line that have been played, with a search after each.
	tried int
}

func newReview(j Judge, g Game) *review {
	r := &review{Game: g, judge: j, twoSeats: len(g.Rules().Seats()) == 2, dice: rules.HasChance(g.Rules())}
	cursor := g.Cursor()
	for ply, node := range g.MainLine() {
		r.positions = append(r.positions, &position{
			review: r, ply: ply, cursor: cursor.Clone(), node: node, played: option{line: []rules.Move{node.Move}}, steps: 2,
		})
		cursor.Play(node.Move)
	}
	r.positions = append(r.positions, &position{review: r, ply: len(r.positions), cursor: cursor, steps: 1})
	return r
}

// backUp carries what is known from the end of the game to its start, and returns the
// searches that are still needed.
func (r *review) backUp() (tasks []task) {
	for _, p := range slices.Backward(r.positions) {
		if p.searches == 0 {
			tasks = append(tasks, p.begin)
			continue
		}
		if r.dice {
			continue
		}
		if p.node != nil && r.twoSeats {
			p.played.setAfter(r.positions[p.ply+1].value.From(p.seat()))
		}
		slices.SortStableFunc(p.alternatives, func(a, b *option) int { return b.value.compare(a.value) })
		if best := p.best(); best != nil {
			p.value = best.value
		}
		if next := p.nextTask(); next != nil {
			tasks = append(tasks, next)
		}
	}
	return tasks
}

func (o *option) setAfter(after Eval) { o.after, o.value = after, after.earlier(1) }

func (p *position) seat() int { return p.cursor.State().Seat() }

// best is the move played unless another is worth more. It is nil once the game has ended.
func (p *position) best() *option {
	switch {
	case len(p.alternatives) > 0 && (p.node == nil || p.alternatives[0].value.compare(p.played.value) > 0):
		return p.alternatives[0]
	case p.node != nil:
		return &p.played
	}
	return nil
}

// loss is how much more of its expected result the mover had with the best move.
func (p *position) loss() float32 { return p.value.Score - p.played.value.Score }

// nextTask is nil once the verdict on the move played can stand.
func (p *position) nextTask() task {
	if p.node == nil {
		return nil
	}
	best, marked := p.best(), p.twoSeats && p.loss() >= leastMarked
	switch {
	case best != &p.played && (best.tried == 0 || marked && best.tried < min(trialPlies, len(best.line))):
		return func(ctx context.Context) error { return p.try(ctx, best) }
	case p.twoSeats && p.searches <= maxRetries && p.bound-p.value.Score >= leastMarked:
		return p.searchAlternatives
	}
	return nil
}

// begin is a position's first task. Players may go on after a draw that neither claims,
// so only the last position can be final.
func (p *position) begin(ctx context.Context) error {
	defer p.countSteps(1)
	if outcome, ended := p.record().Outcome(); ended && p.node == nil {
		p.searches, p.value = 1, Eval{Seat: p.seat(), Score: outcome.Scores[p.seat()], Final: true}
		return nil
	}
	if p.dice {
		defer p.countSteps(1)
		return p.weigh(ctx)
	}
	if err := p.searchAlternatives(ctx); err != nil || p.twoSeats || p.node == nil {
		return err
	}
	// With more seats the next position is worth nothing to this mover, so the move
	// played is tried like any other.
	for _, o := range append([]*option{&p.played}, p.alternatives...) {
		if err := p.try(ctx, o); err != nil {
			return err
		}
	}
	return nil
}

// searchAlternatives adds the best of the moves that are no options yet: at first as many
// as the judge lists, and later one. With more than two seats the move played competes with
// them, and is not added.
func (p *position) searchAlternatives(ctx context.Context) error {
	wanted := 1
	if p.searches == 0 {
		wanted = max(p.judge.Lines, 1)
	}
	p.searches++
	record := p.record()
	isPlayed := func(m rules.Move) bool { return p.node != nil && m == p.node.Move }
	rest := slices.DeleteFunc(slices.Clone(record.Legal()), func(m rules.Move) bool {
		return p.twoSeats && isPlayed(m) || slices.ContainsFunc(p.alternatives, func(o *option) bool { return o.line[0] == m })
	})
	for wanted > 0 && len(rest) > 0 {
		record.Narrow(rest)
		limits := p.judge.Limits
		limits.Lines = wanted // a bot that gives fewer is asked again
		best, err := p.judge.search(ctx, record, limits)
		if err != nil {
			return err
		}
		if !slices.Contains(rest, best.Move) { // an outside engine that cannot leave a move out has found none better
			rest = nil
			break
		}
		for _, found := range append([]bots.Analysis{best}, best.Others...) {
			if !isPlayed(found.Move) {
				p.alternatives = append(p.alternatives, &option{line: found.Line, value: EvalOf(found, p.seat())})
			}
			rest = slices.DeleteFunc(rest, func(m rules.Move) bool { return m == found.Move })
			wanted, p.bound = wanted-1, found.Score
		}
	}
	if len(rest) == 0 {
		p.bound = 0
	}
	return nil
}

// try plays one more ply of an option's line, and searches from there.
func (p *position) try(ctx context.Context, o *option) error {
	defer p.countSteps(1)
	o.tried++
	record := p.record()
	for _, m := range o.line[:o.tried] {
		if err := record.Play(m); err != nil {
			return err
		}
	}
	end, line, err := p.judge.evaluate(ctx, record, p.seat())
	if p.twoSeats {
		o.line = append(o.line[:o.tried:o.tried], line...)
	}
	o.setAfter(end.earlier(o.tried - 1))
	return err
}

// record is the game up to the position, without the plies that can no longer matter.
func (p *position) record() *rules.Record {
	history := min(max(p.cursor.State().Reversible(), minHistory), maxHistory, p.ply)
	recent := p.positions[p.ply-history : p.ply+1]
	record := rules.NewRecord(p.Rules(), recent[0].cursor.State())
	for _, earlier := range recent[:history] {
		_ = record.Play(earlier.node.Move) // a tree's moves are legal
	}
	return record
}

func (p *position) countSteps(steps int) {
	for range min(steps, p.steps) {
		p.steps--
		if p.judge.Step != nil {
			p.judge.Step()
		}
	}
}
