package study

import (
	"context"
	"fmt"
	"slices"
	"time"

	"github.com/kingmaker/kingmaker/internal/analysis"
	"github.com/kingmaker/kingmaker/internal/web/board"
	"github.com/kingmaker/kingmaker/internal/web/fault"
	"github.com/kingmaker/kingmaker/rules"
)

// maxReviewed is the plies of the longest game that is reviewed.
const maxReviewed = 2000

// A Review judges the moves of a game's main line, as play analyze does.
type Review struct {
	Start Eval     `json:"start"`
	Moves []Judged `json:"moves"`
}

// Judged is one move of a review.
type Judged struct {
	// Eval is that of the position after the move.
	Eval Eval `json:"eval"`
	// Luck is what a roll has added to the roller's expected result.
	Luck *float32 `json:"luck,omitempty"`
	// Verdict is "inaccuracy", "mistake" or "blunder", and Mark its sign. Only a move that
	// has one has the other fields.
	Verdict    string      `json:"verdict,omitempty"`
	Mark       string      `json:"mark,omitempty"`
	Better     *board.Move `json:"better,omitempty"`
	BetterEval *Eval       `json:"better_eval,omitempty"`
	BetterLine []string    `json:"better_line,omitempty"`
}

// Progress tells how far a review has come, from 0 to 1.
type Progress struct {
	Share float64 `json:"share"`
	// Review is nil until it is done.
	Review *Review `json:"review,omitempty"`
}

// A storedReview holds for as long as the game has the line that it is of.
type storedReview struct {
	Line   uint32           `json:"line"`
	Review Review           `json:"review"`
	Report *analysis.Report `json:"report"`
}

// mainLineSum tells the first position and the moves of a game from all others.
func (g *game) mainLineSum() uint32 {
	text := g.tree.Cursor().State().AppendPacked(nil)
	for _, n := range g.tree.MainLine() {
		text = fmt.Appendln(text, n.Move)
	}
	return revOf(string(text))
}

// of is nil unless there is a review, of this game.
func (r *storedReview) of(g *game) *Review {
	if r == nil || r.Line != g.mainLineSum() {
		return nil
	}
	return &r.Review
}

// reviewing is a review under way.
type reviewing struct {
	analysis    *analysis.Stepwise
	done, steps int64
}

// review goes on with a game's review for one slice, and stores it when it is done.
func (l *Library) review(ctx context.Context, id string, r Request) (progress Progress, err error) {
	q, err := l.question(ctx, id, r)
	if err != nil {
		return progress, err
	}
	if len(q.tree.MainLine()) > maxReviewed {
		return progress, fault.TooLarge.Because("a review is of at most %d plies", maxReviewed).With("limit", maxReviewed)
	}
	key := fmt.Sprint(id, r.Bot, q.mainLineSum())
	var report *analysis.Report
	err = l.Roster.Background(ctx, l.Roster.Think()/2, func(ctx context.Context, allowed time.Duration) (err error) {
		job, found := l.reviews.take(key)
		if !found {
			job = l.beginReview(q)
		}
		// A search that was cut short would judge badly, so a game waits for one to end.
		for began := time.Now(); report == nil && err == nil; {
			report, err = job.analysis.Step(context.WithoutCancel(ctx))
			if ctx.Err() != nil || time.Since(began) >= allowed {
				break
			}
		}
		if report == nil && err == nil {
			l.reviews.put(key, job)
		}
		progress.Share = float64(job.done) / float64(job.steps)
		return err
	})
	if report == nil {
		return progress, err
	}
	stored := &storedReview{q.mainLineSum(), q.describeReport(report), report}
	return with(l, id, func(s *study) (Progress, error) {
		if r.Number > len(s.games) || s.games[r.Number-1].serial != q.entry.serial {
			return Progress{}, stale()
		}
		reviewed := s.games[r.Number-1].stored
		reviewed.Review = stored
		return Progress{1, &stored.Review}, s.store(r.Number, reviewed)
	})
}

func (l *Library) beginReview(q question) *reviewing {
	game := analysis.Game{Tree: q.tree}
	job := &reviewing{steps: analysis.Steps([]analysis.Game{game})}
	job.analysis = analysis.Judge{Player: q.analyst, Limits: l.judgeLimits(), Step: func() { job.done++ }}.Begin(game)
	return job
}

func (q question) describeReport(report *analysis.Report) Review {
	game, at := q.tree.Rules(), q.tree.Cursor()
	review := Review{Start: evalOf(report.Start, game), Moves: []Judged{}}
	for _, m := range report.Moves {
		judged := Judged{Eval: evalOf(m.Eval, game), Luck: m.Luck, Verdict: m.Verdict, Mark: m.Mark}
		if m.Verdict != "" {
			judged.Better, judged.BetterEval = new(q.study.board.Move(at.State(), m.BetterMoves[0])), new(evalOf(*m.BetterEval, game))
			ahead := at.Clone()
			for _, better := range m.BetterMoves {
				judged.BetterLine = append(judged.BetterLine, game.FormatMove(ahead.State(), better))
				ahead.Play(better)
			}
		}
		review.Moves = append(review.Moves, judged)
		at.Play(m.Node.Move)
	}
	return review
}

// annotate writes the review into the game, as play analyze --out does.
func (e *editing) annotate() error {
	review := e.entry.stored.Review.of(e.game)
	if review == nil {
		return fault.NothingToDo.Because("the game has no review")
	}
	report, at := *e.entry.stored.Review.Report, e.tree.Cursor()
	report.Tree, report.Moves = e.tree, slices.Clone(report.Moves)
	for ply, n := range e.tree.MainLine() {
		better := rules.NewRecord(e.tree.Rules(), at.State())
		_ = play(better, review.Moves[ply].BetterLine...) // it stops where the game would end
		report.Moves[ply].Node, report.Moves[ply].BetterMoves = n, better.Moves()
		at.Play(n.Move)
	}
	report.Annotate("Kingmaker")
	return nil
}
