package analysis

import (
	"context"
	"slices"

	"github.com/kingmaker/kingmaker/bots"
	"github.com/kingmaker/kingmaker/rules"
)

// With dice, what happens later in a game says nothing of a move, so each ply is judged by itself
// and by what could be known then. A move is compared with the best one, and a roll with the mean
// of all the rolls.

// withDice scales the verdicts' losses, since no one move matters as much where the dice can undo it.
const withDice = 0.5

// weigh is a position's only task in a game with dice.
func (p *position) weigh(ctx context.Context) error {
	p.searches = 1
	record, limits := p.record(), p.judge.Limits
	if !p.rolling() {
		limits.Lines = p.judge.Lines
	}
	found, err := p.judge.search(ctx, record, limits)
	if p.value = EvalOf(found, p.seat()); err != nil || p.rolling() && p.node == nil {
		return err
	}
	if p.rolling() {
		record.Narrow(p.played.line)
		limits.Depth = found.Depth
		found, err = p.judge.search(ctx, record, limits)
		p.played.value = EvalOf(found, p.seat())
		p.played.after = p.played.value
		return err
	}
	lines := append([]bots.Analysis{found}, found.Others...)
	isPlayed := func(a bots.Analysis) bool { return p.node != nil && a.Move == p.node.Move }
	if p.node != nil && !slices.ContainsFunc(lines, isPlayed) {
		// Scores can be compared only at one depth, so the move played is searched with its rivals.
		rivals := []rules.Move{p.node.Move}
		for _, line := range lines {
			rivals = append(rivals, line.Move)
		}
		record.Narrow(rivals)
		limits.Lines = len(rivals)
		found, err = p.judge.search(ctx, record, limits)
		lines = append([]bots.Analysis{found}, found.Others...)
	}
	p.played.value, p.played.after = p.value, p.value // for a bot that gives no second line
	for _, line := range lines {
		if e := EvalOf(line, p.seat()); isPlayed(line) {
			p.played.value, p.played.after = e, e
		} else {
			p.alternatives = append(p.alternatives, &option{line: line.Line, value: e, after: e})
		}
	}
	p.value = p.best().value
	return err
}

func (p *position) rolling() bool { return rules.Rolling(p.cursor.State()) }
