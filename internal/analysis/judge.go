package analysis

import (
	"context"

	"github.com/kingmaker/kingmaker/bots"
	"github.com/kingmaker/kingmaker/internal/formats/pgn"
	"github.com/kingmaker/kingmaker/internal/players"
	"github.com/kingmaker/kingmaker/internal/sys/parallel"
	"github.com/kingmaker/kingmaker/internal/sys/seed"
	"github.com/kingmaker/kingmaker/rules"
)

// A Game is one to analyse: the main line of a tree whose first position is known.
type Game struct {
	*pgn.Tree
	// Number is its place in its file.
	Number int
	// Fault, unless nil, is why the main line cannot be played to its end.
	Fault error
}

// A Judge analyses games. Every search begins afresh, so with one thread and
// limits other than time the reports are the same for any number of workers.
type Judge struct {
	// Player must be one that searches.
	Player players.Player
	// Limits are those of each search.
	Limits bots.Limits
	// Lines, if above 1, is how many of the best moves the reports list in each position.
	Lines   int
	Seed    uint64
	Workers int
	// Step, unless nil, is called from any worker as each of the Steps is done.
	Step func()
}

// Steps counts the work in some games.
func Steps(games []Game) (steps int64) {
	for _, g := range games {
		steps += int64(2*len(g.MainLine()) + 1)
	}
	return steps
}

// Run hands emit the report on each game, in order. The trees must not change meanwhile.
func (j Judge) Run(ctx context.Context, games []Game, emit func(*Report) error) error {
	defer j.Player.KeepAlive()()
	for len(games) > 0 {
		// Short games go several at a time, to keep the workers busy.
		var reviews []*review
		for positions := 0; len(games) > 0 && positions < 4*max(j.Workers, 1); games = games[1:] {
			r := newReview(j, games[0])
			reviews, positions = append(reviews, r), positions+len(r.positions)
		}
		if err := j.complete(ctx, reviews); err != nil {
			return err
		}
		for _, r := range reviews {
			for _, p := range r.positions {
				p.countSteps(p.steps)
			}
			if err := emit(r.report()); err != nil {
				return err
			}
		}
	}
	return nil
}

// complete does the searches that the reviews ask for, in rounds, until they ask for none.
func (j Judge) complete(ctx context.Context, reviews []*review) error {
	for {
		var tasks []task
		for _, r := range reviews {
			tasks = append(tasks, r.backUp()...)
		}
		if len(tasks) == 0 {
			return nil
		}
		err := parallel.For(ctx, j.Workers, len(tasks), func(ctx context.Context, _, i int) error { return tasks[i](ctx) })
		if err != nil {
			return err
		}
	}
}

func (j Judge) search(ctx context.Context, record *rules.Record, limits bots.Limits) (bots.Analysis, error) {
	bot, err := j.Player.Start(seed.Derive(j.Seed, record.State().Hash()))
	if err != nil {
		return bots.Analysis{}, err
	}
	defer bot.Close()
	return bot.Analyze(ctx, record, limits)
}

// maxReplies bounds the other seats' moves until the mover's next turn.
const maxReplies = 100

// evaluate finds what the record's position is worth to a seat, and the expected play
// from there. A search speaks only for the seat to move, so with more than two the others
// first make quick replies, and there is no line.
func (j Judge) evaluate(ctx context.Context, record *rules.Record, seat int) (Eval, []rules.Move, error) {
	twoSeats := len(record.Game().Seats()) == 2
	for range maxReplies {
		if outcome, ended := record.Outcome(); ended {
			return Eval{Seat: seat, Score: outcome.Scores[seat], Final: true}, nil, nil
		}
		if mover := record.State().Seat(); twoSeats || mover == seat {
			found, err := j.search(ctx, record, j.Limits)
			if !twoSeats {
				found.Line = nil
			}
			return EvalOf(found, mover).From(seat), found.Line, err
		}
		reply, err := j.search(ctx, record, bots.Limits{Depth: 1})
		if err != nil {
			return Eval{}, nil, err
		}
		if err := record.Play(reply.Move); err != nil {
			return Eval{}, nil, err
		}
	}
	// The seat has finished, and the others play on for their places.
	return Eval{Seat: seat, Score: record.State().Outcome().Scores[seat], Final: true}, nil, nil
}
