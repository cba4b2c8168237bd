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
	"github.com/kingmaker/kingmaker/internal/search/expectimax"
	"github.com/kingmaker/kingmaker/internal/search/playout"
	"github.com/kingmaker/kingmaker/internal/sys/seed"
	"github.com/kingmaker/kingmaker/nn"
	"github.com/kingmaker/kingmaker/rules"
)

// MaxThreads is the most threads that one search uses.
const MaxThreads = 256

// SearchOptions set up a bot that searches.
type SearchOptions struct {
	Limits
	// HashMB is the size of the hash table in megabytes, or 0 to suit the limits.
	HashMB int
	// Threads is how many threads search, up to [MaxThreads]; 0 means 1. With more,
	// Nodes counts those of all, and with two seats a seed no longer decides the move.
	Threads int
	// Tables, unless nil, are the game's endgame tables, for [Search] with two seats.
	Tables rules.Tables
	Params SearchParams
}

// SearchParams shape alpha-beta's pruning. Zero leaves one at its default. All but Reduction
// are margins, in hundredths of a unit that the search measures for each network: about a
// third of a logit. A wider margin prunes less.
type SearchParams struct {
	// ReverseFutility is how far above beta, for each ply of depth, a position is taken
	// to stay there.
	ReverseFutility int
	// Futility is the most that a quiet move is taken to gain, for each ply of depth.
	Futility int
	// Razoring is how far below alpha a position is searched a ply less.
	Razoring int
	// Singular is how far a move must lead all others to be searched a ply more.
	Singular int
	// Delta is how far below alpha, past the horizon, an even trade is not tried.
	Delta int
	// Aspiration is how far to each side of the last score an iteration looks at first.
	Aspiration int
	// Correction is the most by which the search corrects the evaluation, in a
	// [rules.Structured] game.
	Correction int
	// Reduction is the plies that a late move loses, in hundredths of the product of the
	// logarithms of the depth and of the move's place.
	Reduction int
}

// Search looks ahead over a value network. Its bots are [Analyzer]s. Two seats use
// alpha-beta. More use playouts, a search that has no hash table and follows only the
// likeliest lines, whatever its limits. A game with chance uses expectimax, for any number of seats.
func Search(game rules.Game, value *nn.Value, options SearchOptions) Factory {
	if rules.HasChance(game) {
		return options.expectimax(game, func() search.Evaluator { return value.Clone() })
	}
	if len(game.Seats()) > 2 {
		return searchFactory(options, handUnits, func() search.Searcher { return options.playouts(game, value) })
	}
	units := sync.OnceValue(func() alphabeta.Units { return alphabeta.Measure(game, value.Clone()) })
	return searchFactory(options, units, func() search.Searcher {
		alphaBeta := options.alphaBeta(game, units(), func() alphabeta.Evaluator { return value.Clone() })
		alphaBeta.UseTables(options.Tables)
		if playout.IsRace(game) {
			return playout.NewRace(alphaBeta, options.playouts(game, value))
		}
		return alphaBeta
	})
}

// Lookahead is the same search over a hand-written evaluation of a two-seat game,
// which judges a position for its mover with about 100 for a man or a pawn. It must
// be safe for concurrent use.
func Lookahead(game rules.Game, evaluate func(rules.State) int, options SearchOptions) Factory {
	if rules.HasChance(game) {
		return options.expectimax(game, func() search.Evaluator { return &handOutputs{evaluate: evaluate} })
	}
	return searchFactory(options, handUnits, func() search.Searcher {
		return options.alphaBeta(game, alphabeta.HandUnits, func() alphabeta.Evaluator { return evaluateFunc(evaluate) })
	})
}

func (o SearchOptions) threads() int { return min(max(o.Threads, 1), MaxThreads) }

func (o SearchOptions) alphaBeta(game rules.Game, units alphabeta.Units, newEvaluator func() alphabeta.Evaluator) *alphabeta.Searcher {
	s := alphabeta.New(game, newEvaluator(), o.hashBytes())
	s.Tune(units, alphabeta.Params(o.Params))
	for range o.threads() - 1 {
		s.AddThread(newEvaluator())
	}
	return s
}

func (o SearchOptions) playouts(game rules.Game, value *nn.Value) *playout.Searcher {
	s := playout.New(game, value.Clone())
	for range o.threads() - 1 {
		s.AddThread(value.Clone())
	}
	return s
}

func (o SearchOptions) expectimax(game rules.Game, newEvaluator func() search.Evaluator) Factory {
	return searchFactory(o, handUnits, func() search.Searcher {
		s := expectimax.New(game, newEvaluator(), o.hashBytes()/o.threads())
		for range o.threads() - 1 {
			s.AddThread(newEvaluator())
		}
		return s
	})
}

// handOutputs takes a hand-written evaluation for a logit.
type handOutputs struct {
	evaluate func(rules.State) int
	outputs  [1]int32
}

func (h *handOutputs) Outputs(s rules.State) []int32 {
	h.outputs[0] = int32(h.evaluate(s))
	return h.outputs[:]
}

func handUnits() alphabeta.Units { return alphabeta.HandUnits }

type evaluateFunc func(rules.State) int

func (f evaluateFunc) Evaluate(s rules.State) int { return f(s) }

// hashBytes keeps the hash table of a short search small, since it is cleared for
// each game and is quickest while it fits the processor's cache.
func (o SearchOptions) hashBytes() int {
	if o.HashMB > 0 {
		return o.HashMB << 20
	}
	threads := int64(o.threads())
	bytes := min(threads, 4) * 64 << 20
	if o.Nodes > 0 {
		bytes = min(bytes, 64*min(o.Nodes, bytes))
	}
	if usual := cmp.Or(2*o.Pace, o.Time); usual > 0 {
		bytes = min(bytes, 128*threads*usual.Microseconds())
	}
	if o.Depth > 0 && o.Depth < 12 {
		bytes = min(bytes, 1<<(14+o.Depth))
	}
	return int(max(bytes, 64<<10))
}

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
