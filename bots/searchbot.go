package bots

import (
	"cmp"
	"context"
	"errors"
	"math/rand/v2"
	"slices"
	"sync"

	"github.com/kingmaker/kingmaker/internal/search"
	"github.com/kingmaker/kingmaker/internal/search/alphabeta"
	"github.com/kingmaker/kingmaker/internal/sys/seed"
	"github.com/kingmaker/kingmaker/nn"
	"github.com/kingmaker/kingmaker/rules"
)

// searchFactory reuses the searchers of closed bots, which are costly to make. Their
// scores are shown in hundredths of the units' pawn, if it has one.
func searchFactory(options SearchOptions, units func() alphabeta.Units, newSearcher func() search.Searcher) Factory {
	idle := &sync.Pool{New: func() any { return newSearcher() }}
	return func(botSeed uint64) (Bot, error) {
		searcher := idle.Get().(search.Searcher)
		searcher.Clear()
		return &searchBot{searcher, idle, options.Limits, seed.Rand(botSeed), cmp.Or(units().Pawn, 100)}, nil
	}
}

type searchBot struct {
	searcher search.Searcher
	idle     *sync.Pool
	limits   Limits
	rng      *rand.Rand
	pawn     int
}

func (b *searchBot) Move(ctx context.Context, record *rules.Record) (Choice, error) {
	if rules.Rolling(record.State()) {
		return Choice{}, errors.New("a roll is to come, and no bot chooses that")
	}
	if moves := record.Legal(); len(moves) == 1 {
		return Choice{Move: moves[0]}, nil
	}
	return b.choiceOf(b.searcher.Search(ctx, record, b.limits.forSearch(), b.rng, nil)), ctx.Err()
}

func (b *searchBot) Analyze(ctx context.Context, record *rules.Record, limits Limits, report func(Analysis)) Analysis {
	if len(record.Legal()) == 0 {
		return Analysis{}
	}
	var relay func(search.Result)
	if report != nil {
		relay = func(r search.Result) { report(b.analysisOf(r)) }
	}
	return b.analysisOf(b.searcher.Search(ctx, record, limits.forSearch(), b.rng, relay))
}

func (b *searchBot) Close() error {
	if b.searcher != nil {
		b.idle.Put(b.searcher)
		b.searcher = nil
	}
	return nil
}

func (l Limits) forSearch() search.Limits {
	return search.Limits{Depth: l.Depth, Nodes: l.Nodes, Time: l.Time, Pace: l.Pace, Soft: l.Soft, FullWidth: l.FullWidth(), Lines: l.Lines}
}

func (b *searchBot) choiceOf(r search.Result) Choice {
	c := Choice{Depth: r.Depth, Nodes: r.Nodes, Score: search.Expectation(r.Score)}
	if len(r.Line) > 0 { // or else a roll is to come
		c.Move = r.Line[0]
	}
	switch {
	case !search.Decisive(r.Score):
		c.Eval = max(-search.MaxEval, min(100*r.Score/b.pawn, search.MaxEval))
	case !search.Mates(r.Score):
		c.Eval = r.Score
	case r.Score > 0:
		c.Mate = search.Win - r.Score
	default:
		c.Mate = -search.Win - r.Score
	}
	return c
}

func (b *searchBot) analysisOf(r search.Result) Analysis {
	c := b.choiceOf(r)
	// A network learns from quick games, in which a lead is often thrown away. Among good
	// players a pawn is worth about 0.37 logits, and an analysis takes it for no less.
	const leastPawn = nn.UnitsPerLogit * 37 / 100
	if b.pawn < leastPawn && !search.Decisive(r.Score) {
		c.Score = search.Expectation(r.Score * leastPawn / b.pawn)
	}
	a := Analysis{Choice: c, Line: slices.Clone(r.Line)}
	for _, other := range r.Others {
		other.Nodes = r.Nodes
		a.Others = append(a.Others, b.analysisOf(other))
	}
	return a
}
