package study

import (
	"context"
	"slices"
	"time"

	"github.com/kingmaker/kingmaker/bots"
	"github.com/kingmaker/kingmaker/internal/analysis"
	"github.com/kingmaker/kingmaker/internal/formats/pgn"
	"github.com/kingmaker/kingmaker/internal/web/board"
	"github.com/kingmaker/kingmaker/internal/web/fault"
	"github.com/kingmaker/kingmaker/rules"
)

// What a solver is to reach.
const (
	win  = "win"
	draw = "draw"
)

// The verdicts on a solver's move.
const (
	kept    = "kept"
	unclear = "unclear" // the bot sees neither that the goal is kept, nor that this move gave it away
	failed  = "failed"
	solved  = "solved"
)

const (
	// A position is won from this expected result, and lost as far below one half.
	winning = 0.85
	// A move gives the goal away only if it costs this much, so that a wavering evaluation blames none.
	leastLoss = 0.12
	// heldPlies is how long a draw must be held.
	heldPlies = 30
	// maxReplies bounds the defender's moves in a row.
	maxReplies = 50
)

// An Attempt is how a problem stands after the solver's last move and the bot's answer.
type Attempt struct {
	Goal string `json:"goal"`
	// Verdict is empty before the solver's first move.
	Verdict string `json:"verdict,omitempty"`
	// Better keeps the goal that the last move has given away.
	Better *board.Move `json:"better,omitempty"`
	// Frames are the position after the request's moves, and after each of the bot's.
	Frames []Frame `json:"frames"`
}

// isProblem reports whether the game can be practised.
func (g *game) isProblem() bool {
	return g.setUp() && len(g.tree.Rules().Seats()) == 2 && !g.tree.Record(g.tree.Root).Ended()
}

// solver is the side that the result says wins, or else the one to move.
func (g *game) solver() int {
	if winner := g.tree.Winner(); winner >= 0 {
		return winner
	}
	return g.tree.Cursor().State().Seat()
}

// An attempting is the work on one request to practise.
type attempting struct {
	question
	library *Library
	record  *rules.Record
	Attempt
}

// practise judges the last of the request's moves, and answers it. The study stays as it is.
func (l *Library) practise(ctx context.Context, id string, r Request) (Attempt, error) {
	q, err := l.question(ctx, id, r)
	if err != nil {
		return Attempt{}, err
	}
	if !q.isProblem() {
		return Attempt{}, fault.NotAllowed.Because("only a set-up position of a game for two can be practised")
	}
	a := &attempting{question: q, library: l, record: q.tree.Record(q.tree.Root)}
	if err := a.findGoal(ctx); err != nil {
		return Attempt{}, err
	}
	if err := play(a.record, r.Moves...); err != nil {
		return Attempt{}, err
	}
	a.Frames = []Frame{q.study.frameOf(a.record)}
	if last := a.Frames[0].Last; last != nil && last.Seat == q.solver() {
		if err := a.judge(ctx); err != nil {
			return Attempt{}, err
		}
	}
	err = a.defend(ctx)
	return a.Attempt, err
}

// findGoal asks the bot only where the file has neither a result nor a solution.
func (a *attempting) findGoal(ctx context.Context) error {
	a.Goal = win
	if a.tree.Finished() && a.tree.Winner() < 0 {
		a.Goal = draw
	}
	if a.tree.Finished() || len(a.tree.MainLine()) > 0 {
		return nil
	}
	_, score, err := a.search(ctx, a.record)
	if score < winning {
		a.Goal = draw
	}
	return err
}

// search returns the best move, and the solver's expected result.
func (a *attempting) search(ctx context.Context, record *rules.Record) (best rules.Move, score float32, err error) {
	if outcome, ended := record.Outcome(); ended {
		return 0, outcome.Scores[a.solver()], nil
	}
	limits := a.library.judgeLimits()
	err = a.library.Roster.Background(ctx, limits.Time, func(ctx context.Context, _ time.Duration) error {
		bot, err := a.newBot(record.State().Hash())
		if err != nil {
			return err
		}
		defer bot.Close()
		found := bot.Analyze(context.WithoutCancel(ctx), record, bots.Limits{Time: 2 * limits.Time, Nodes: 2 * limits.Nodes}, nil)
		best, score = found.Move, analysis.EvalOf(found, record.State().Seat()).From(a.solver()).Score
		return nil
	})
	return best, score, err
}

// reaches reports whether an expected result is enough for the goal.
func (a *attempting) reaches(score float32) bool {
	return score >= winning || a.Goal == draw && score > 1-winning
}

// judge trusts the file's solution unless the bot refutes it, since a composer may see further.
func (a *attempting) judge(ctx context.Context) error {
	_, score, err := a.search(ctx, a.record)
	if err != nil {
		return err
	}
	a.Verdict = kept
	if a.reaches(score) {
		return nil
	}
	moves := a.record.Moves()
	before := a.record.Clone()
	before.Rewind(len(moves) - 1)
	best, most, err := a.search(ctx, before)
	_, solving := a.solution(moves)
	expected, _ := a.solution(before.Moves())
	switch {
	case best != moves[len(moves)-1] && most-score >= leastLoss && (a.reaches(most) || !solving):
		a.Verdict, a.Better = failed, new(a.study.board.Move(before.State(), best))
	case solving:
	case expected != nil:
		a.Verdict, a.Better = failed, new(a.study.board.Move(before.State(), expected.Move))
	default:
		a.Verdict = unclear
	}
	return err
}

// solution reports whether some moves follow the file's main line, and gives its next move, if any.
func (a *attempting) solution(moves []rules.Move) (next *pgn.Node, follows bool) {
	main := a.tree.MainLine()
	shared := main[:min(len(main), len(moves))]
	if !slices.EqualFunc(shared, moves, func(n *pgn.Node, m rules.Move) bool { return n.Move == m }) {
		return nil, false
	}
	if len(main) > len(moves) {
		next = main[len(moves)]
	}
	return next, true
}

// defend makes the other side's moves: the file's while they last, and then the bot's.
func (a *attempting) defend(ctx context.Context) error {
	for range maxReplies {
		next, follows := a.solution(a.record.Moves())
		outcome, ended := a.record.Outcome()
		switch {
		case a.Verdict == failed:
			return nil
		case ended && !a.reaches(outcome.Scores[a.solver()]):
			a.Verdict = failed
			return nil
		case ended, a.Verdict == kept && (follows && next == nil || a.Goal == draw && len(a.record.Moves()) >= heldPlies):
			a.Verdict = solved
			return nil
		case a.record.State().Seat() == a.solver():
			return nil
		}
		reply, err := a.reply(ctx, next)
		if err != nil {
			return err
		}
		if err := a.record.Play(reply); err != nil {
			return err
		}
		a.Frames = append(a.Frames, a.study.frameOf(a.record))
	}
	return nil
}

func (a *attempting) reply(ctx context.Context, next *pgn.Node) (rules.Move, error) {
	switch legal := a.record.Legal(); {
	case next != nil:
		return next.Move, nil
	case len(legal) == 1:
		return legal[0], nil
	}
	best, _, err := a.search(ctx, a.record)
	return best, err
}
