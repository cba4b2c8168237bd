package study

import (
	"context"
	"slices"
	"time"

	"github.com/kingmaker/kingmaker/bots"
	"github.com/kingmaker/kingmaker/internal/analysis"
	"github.com/kingmaker/kingmaker/internal/web/board"
	"github.com/kingmaker/kingmaker/internal/web/fault"
	"github.com/kingmaker/kingmaker/rules"
)

// The verdicts on a solver's move.
const (
	kept     = "kept"
	unclear  = "unclear" // the bot sees neither that the goal is kept, nor that this move gave it away
	failed   = "failed"
	solved   = "solved"
	followed = "followed" // the file's solution has ended, and the bot does not see that it works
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
	Task
	// Verdict is empty before the solver's first move.
	Verdict string `json:"verdict,omitempty"`
	// Better keeps the goal that the last move has given away. After an unclear one it is the file's move.
	Better *board.Move `json:"better,omitempty"`
	// Frames are the position after the request's moves, and after each of the bot's.
	Frames []Frame `json:"frames"`
}

// An attempting is the work on one request to practise.
type attempting struct {
	question
	library *Library
	record  *rules.Record
	// solution is the file's, and may be empty.
	solution []rules.Move
	// seen says that the bot itself sees the goal kept.
	seen bool
	Attempt
}

// practise judges the last of the request's moves, and answers it. The study stays as it is.
func (l *Library) practise(ctx context.Context, id string, r Request) (Attempt, error) {
	q, err := l.question(ctx, id, r)
	if err != nil {
		return Attempt{}, err
	}
	if !q.isProblem() {
		return Attempt{}, fault.NotAllowed.Because("only a set-up position of a game for two, with no dice, can be practised")
	}
	a := &attempting{question: q, library: l, record: q.tree.Record(q.tree.Root)}
	if err := a.findTask(ctx); err != nil {
		return Attempt{}, err
	}
	if err := play(a.record, r.Moves...); err != nil {
		return Attempt{}, err
	}
	a.Frames = []Frame{q.study.frameOf(a.record)}
	if last := a.Frames[0].Last; last != nil && last.Seat == a.Solver {
		if err := a.judge(ctx); err != nil {
			return Attempt{}, err
		}
	}
	err = a.defend(ctx)
	return a.Attempt, err
}

// search returns the best move, and the position's worth to the solver.
func (a *attempting) search(ctx context.Context, record *rules.Record) (best rules.Move, eval analysis.Eval, err error) {
	if outcome, ended := record.Outcome(); ended {
		return 0, analysis.Eval{Seat: a.Solver, Score: outcome.Scores[a.Solver], Final: true}, nil
	}
	limits := a.library.judgeLimits()
	err = a.library.Roster.Background(ctx, limits.Time, func(ctx context.Context, _ time.Duration) error {
		bot, err := a.newBot(record.State().Hash())
		if err != nil {
			return err
		}
		defer bot.Close()
		found := bot.Analyze(context.WithoutCancel(ctx), record, bots.Limits{Time: 2 * limits.Time, Nodes: 2 * limits.Nodes}, nil)
		best, eval = found.Move, analysis.EvalOf(found, record.State().Seat()).From(a.Solver)
		return nil
	})
	return best, eval, err
}

// reaches reports whether an expected result is enough for the goal.
func (a *attempting) reaches(score float32) bool {
	return score >= winning || a.Goal == draw && score > 1-winning
}

// judge trusts the file's solution unless the bot refutes it, since a composer may see further.
func (a *attempting) judge(ctx context.Context) error {
	_, after, err := a.search(ctx, a.record)
	if err != nil {
		return err
	}
	if a.Verdict, a.seen = kept, a.reaches(after.Score); a.seen {
		return nil
	}
	moves := a.record.Moves()
	before := a.record.Clone()
	before.Rewind(len(moves) - 1)
	best, most, err := a.search(ctx, before)
	_, follows := a.rest(moves)
	solving := follows && a.Stated && !proven(after)
	switch expected, _ := a.rest(before.Moves()); {
	case best != moves[len(moves)-1] && most.Score-after.Score >= leastLoss && (a.reaches(most.Score) || !solving):
		a.Verdict, a.Better = failed, new(a.study.board.Move(before.State(), best))
	case solving:
	case proven(after):
		a.Verdict = failed
	case len(expected) > 0 && !follows:
		a.Verdict, a.Better = unclear, new(a.study.board.Move(before.State(), expected[0]))
	default:
		a.Verdict = unclear
	}
	return err
}

// rest is what the file's solution has after some moves, if they follow it.
func (a *attempting) rest(moves []rules.Move) (rest []rules.Move, follows bool) {
	if len(moves) > len(a.solution) || !slices.Equal(a.solution[:len(moves)], moves) {
		return nil, false
	}
	return a.solution[len(moves):], true
}

// defend makes the other side's moves: the file's while they last, and then the bot's.
func (a *attempting) defend(ctx context.Context) error {
	for range maxReplies {
		rest, follows := a.rest(a.record.Moves())
		outcome, ended := a.record.Outcome()
		atEnd := a.Verdict == kept && follows && len(rest) == 0
		switch {
		case a.Verdict == failed:
			return nil
		case ended && !a.reaches(outcome.Scores[a.Solver]):
			a.Verdict = failed
			return nil
		case ended, a.seen && (atEnd || a.Goal == draw && len(a.record.Moves()) >= heldPlies):
			a.Verdict = solved
			return nil
		case atEnd:
			a.Verdict = followed
			return nil
		case a.record.State().Seat() == a.Solver:
			return nil
		}
		reply, err := a.reply(ctx, rest)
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

func (a *attempting) reply(ctx context.Context, rest []rules.Move) (rules.Move, error) {
	switch legal := a.record.Legal(); {
	case len(rest) > 0:
		return rest[0], nil
	case len(legal) == 1:
		return legal[0], nil
	}
	best, _, err := a.search(ctx, a.record)
	return best, err
}
