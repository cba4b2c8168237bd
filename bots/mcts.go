package bots

import (
	"cmp"
	"sync"

	"github.com/kingmaker/kingmaker/internal/search"
	"github.com/kingmaker/kingmaker/internal/search/alphabeta"
	"github.com/kingmaker/kingmaker/internal/search/mcts"
	"github.com/kingmaker/kingmaker/nn"
	"github.com/kingmaker/kingmaker/rules"
)

// The defaults of [MCTSOptions].
const (
	networkExploration = 0.5
	playoutExploration = 0.7
	treeMB             = 256
)

// MCTSOptions set up a bot that plays by Monte Carlo tree search.
type MCTSOptions struct {
	// Limits count each simulation as a node, and the mean length of their paths as the depth.
	Limits
	// Exploration is the constant of PUCT or UCT, for scores from 0 to 1: the higher it is, the
	// more visits go to moves that look worse. 0 means 0.5 with networks, and 0.7 without.
	Exploration float64
	// TreeMB is the most memory that the tree takes, in megabytes; 0 means 256. When it is
	// full, the branches that were visited least are dropped.
	TreeMB int
}

// MCTS plays by Monte Carlo tree search, guided by a policy and a value network as AlphaZero
// is. Its bots are [Analyzer]s, and think on one thread.
func MCTS(game rules.Game, policy *nn.Policy, value *nn.Value, options MCTSOptions) Factory {
	units := handUnits
	if len(game.Seats()) == 2 && !rules.HasChance(game) { // so that its evaluations read as those of Search do
		units = sync.OnceValue(func() alphabeta.Units { return alphabeta.Measure(game, value.Clone()) })
	}
	return options.factory(game, units, networkExploration, func() mcts.Evaluator { return mcts.Networks(game, policy.Clone(), value.Clone()) })
}

// UCT is [MCTS] with no networks. It judges a position by a game of random moves.
func UCT(game rules.Game, options MCTSOptions) Factory {
	return options.factory(game, handUnits, playoutExploration, func() mcts.Evaluator { return mcts.Playouts(game) })
}

func (o MCTSOptions) factory(game rules.Game, units func() alphabeta.Units, exploration float64, newEvaluator func() mcts.Evaluator) Factory {
	return searchFactory(SearchOptions{Limits: o.Limits}, units, func() search.Searcher {
		return mcts.New(game, newEvaluator(), cmp.Or(o.Exploration, exploration), cmp.Or(o.TreeMB, treeMB)<<20)
	})
}
