package mcts

import (
	"math/rand/v2"

	"github.com/kingmaker/kingmaker/internal/sys/seed"
	"github.com/kingmaker/kingmaker/rules"
)

const (
	// playoutPlies is where a playout is cut short, and scored as the rules score such a game.
	playoutPlies = 400
	// raceTurns takes its place in a race. Random play never finishes one, and each further
	// turn only blurs who is ahead.
	raceTurns = 2
)

// Playouts returns the guide that knows nothing: it tries moves in random order, and judges a
// position by one game of random moves.
func Playouts(game rules.Game) Guide {
	if _, ok := game.Start().(rules.Racer); ok {
		return &playouts{plies: raceTurns * len(game.Seats())}
	}
	return &playouts{plies: playoutPlies}
}

type playouts struct {
	plies int
	moves []rules.Move
}

func (*playouts) hasPriors() bool { return false }

func (*playouts) order(children []node, _ rules.State, _ []rules.Move, rng *rand.Rand) {
	rng.Shuffle(len(children), func(i, j int) { children[i].move, children[j].move = children[j].move, children[i].move })
}

func (p *playouts) evaluate(s rules.State, rng *rand.Rand) scores {
	dice := seed.NewDice(rng.Uint64())
	for ply := 0; ply < p.plies && !s.Over(); ply++ {
		if p.moves = s.AppendMoves(p.moves[:0]); len(p.moves) == 0 {
			break
		}
		s.Play(s, p.moves[dice.Below(len(p.moves))])
	}
	return s.Outcome().Scores
}
