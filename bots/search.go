package bots

import (
	"cmp"
	"sync"

	"github.com/kingmaker/kingmaker/internal/search"
	"github.com/kingmaker/kingmaker/internal/search/alphabeta"
	"github.com/kingmaker/kingmaker/internal/search/expectimax"
	"github.com/kingmaker/kingmaker/internal/search/playout"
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
	// Nodes counts those of all, and in alpha-beta a seed no longer decides the move.
	Threads int
	// Tables, unless nil, are the game's endgame tables, for [Search] by alpha-beta.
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
