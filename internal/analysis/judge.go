package analysis

import (
	"context"
	"errors"

	"github.com/kingmaker/kingmaker/bots"
	"github.com/kingmaker/kingmaker/internal/formats/pgn"
	"github.com/kingmaker/kingmaker/internal/sys/parallel"
	"github.com/kingmaker/kingmaker/internal/sys/seed"
	"github.com/kingmaker/kingmaker/rules"
)

const (
	// linePlies is how much of a better move's line is shown.
	linePlies = 8
	// leastLoss is the least that makes another move worth naming.
	leastLoss = 0.01
	// maxReplies bounds the other seats' moves until the mover's next turn.
	maxReplies = 100
)

// ErrNoSearch is the error for a bot that cannot say what it sees.
var ErrNoSearch = errors.New("it gives no lines of play: choose a built-in bot that searches, without noise")

// A Game is one to analyse. Fault, unless nil, is what cut its record short.
type Game struct {
	*pgn.Game
	Fault error
}

// A Judge analyses games. Every search begins afresh, so with one thread and
// limits other than time the reports are the same for any number of workers.
type Judge struct {
	// New must make a [bots.Analyzer].
	New     bots.Factory
	Limits  bots.Limits
	Seed    uint64
	Workers int
	// Step, unless nil, is called from any worker as each of the Steps is done.
	Step func()
}

// Steps counts the work in some games.
func Steps(games []Game) (steps int64) {
	for _, g := range games {
		steps += int64(2*len(g.Record.Moves()) + 1)
	}
	return steps
}

// Run hands emit the report on each game, in order.
func (j Judge) Run(ctx context.Context, games []Game, emit func(*Report) error) error {
	for len(games) > 0 {
		// Set-up positions go several at a time, to keep the workers busy.
		var reports []*Report
		var places []place
		for ; len(games) > 0 && len(places) < 4*max(j.Workers, 1); games = games[1:] {
			r := newReport(games[0].Game, games[0].Fault)
			reports = append(reports, r)
			for ply := range len(r.Moves) + 1 {
				places = append(places, place{report: r, ply: ply})
			}
		}
		if err := j.judge(ctx, places); err != nil {
			return err
		}
		for _, r := range reports {
			r.tally()
			if err := emit(r); err != nil {
				return err
			}
		}
	}
	return nil
}

// A place is one position of a game, with what the search sees there.
type place struct {
	report *Report
	ply    int // the moves before it
	eval   Eval
	line   []rules.Move
}

func (j Judge) judge(ctx context.Context, places []place) error {
	each := func(work func(ctx context.Context, i int) error) error {
		return parallel.For(ctx, j.Workers, len(places), func(ctx context.Context, _, i int) error { return work(ctx, i) })
	}
	err := each(func(ctx context.Context, i int) error {
		defer j.step()
		return j.look(ctx, &places[i])
	})
	if err != nil {
		return err
	}
	return each(func(ctx context.Context, i int) error {
		if places[i].ply == len(places[i].report.Moves) {
			return nil
		}
		defer j.step()
		return j.compare(ctx, places[i], places[i+1])
	})
}

func (j Judge) step() {
	if j.Step != nil {
		j.Step()
	}
}

// look searches one position. Players may go on after a draw that neither claims,
// so only the last can be final.
func (j Judge) look(ctx context.Context, p *place) error {
	r := p.report
	record := r.after(p.ply)
	seat := record.State().Seat()
	if outcome, ended := record.Outcome(); ended && p.ply == len(r.Moves) {
		p.eval = Eval{Seat: seat, Score: outcome.Scores[seat], Final: true}
	} else {
		found, err := j.search(ctx, record, j.Limits)
		if err != nil {
			return err
		}
		p.eval, p.line = evalOf(found, seat), found.Line
	}
	if p.ply == 0 {
		if r.Start = r.shown(p.eval); len(r.Moves) == 0 || r.source.Tags.Get("FEN") != "" {
			r.BestLine = pgn.FormatLine(record, p.line)
		}
	}
	return nil
}

// compare judges the move between two places. It searches on after the best move as
// far as after the one played, so that a loss which both lead to is nobody's fault.
func (j Judge) compare(ctx context.Context, before, after place) (err error) {
	r := before.report
	m, played := &r.Moves[before.ply], r.source.Record.Moves()[before.ply]
	var got Eval
	if len(r.Players) == 2 {
		got = after.eval.from(m.Seat)
	} else if got, err = j.worth(ctx, r.after(before.ply), played); err != nil {
		return err
	}
	if m.Eval = r.shown(got); before.line[0] == played {
		return nil
	}
	best, err := j.worth(ctx, r.after(before.ply), before.line[0])
	if err != nil || best.Score-got.Score < leastLoss {
		return err
	}
	record := r.after(before.ply)
	m.Loss, m.BetterEval, m.line = best.Score-got.Score, new(r.shown(best)), before.line[:min(len(before.line), linePlies)]
	m.Better, m.BetterLine = record.Game().FormatMove(record.State(), m.line[0]), pgn.FormatLine(record, m.line)
	return nil
}

// worth plays a move, and evaluates the outcome for its mover. A search speaks only
// for the seat to move, so with more than two the others first make quick replies.
func (j Judge) worth(ctx context.Context, record *rules.Record, m rules.Move) (Eval, error) {
	mover, pair := record.State().Seat(), len(record.Game().Seats()) == 2
	for range maxReplies {
		if err := record.Play(m); err != nil {
			return Eval{}, err
		}
		if outcome, ended := record.Outcome(); ended {
			return Eval{Seat: mover, Score: outcome.Scores[mover], Final: true}, nil
		}
		if seat := record.State().Seat(); pair || seat == mover {
			found, err := j.search(ctx, record, j.Limits)
			return evalOf(found, seat).from(mover), err
		}
		reply, err := j.search(ctx, record, bots.Limits{Depth: 1})
		if err != nil {
			return Eval{}, err
		}
		m = reply.Move
	}
	// The mover has finished, and the others play on for their places.
	return Eval{Seat: mover, Score: record.State().Outcome().Scores[mover], Final: true}, nil
}

func (j Judge) search(ctx context.Context, record *rules.Record, limits bots.Limits) (bots.Analysis, error) {
	bot, err := j.New(seed.Derive(j.Seed, record.State().Hash()))
	if err != nil {
		return bots.Analysis{}, err
	}
	defer bot.Close()
	analyzer, ok := bot.(bots.Analyzer)
	if !ok {
		return bots.Analysis{}, ErrNoSearch
	}
	found := analyzer.Analyze(ctx, record, limits, nil)
	return found, ctx.Err()
}
