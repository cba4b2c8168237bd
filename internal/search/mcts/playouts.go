package mcts

import (
	"math"
	"math/rand/v2"

	"github.com/kingmaker/kingmaker/internal/sys/seed"
	"github.com/kingmaker/kingmaker/rules"
)

const (
	// playoutPlies is where a playout is cut short, and scored as the rules score such a game.
	playoutPlies = 400
	// raceTurns takes its place in a race, for each seat, and raceNoise is the noise there.
	raceTurns, raceNoise = 6, 3
)

// Playouts returns the evaluator that has no networks: it tries moves in random order, and judges a
// position by one game of random moves.
//
// In a race, and in a game with stalling moves, most random moves go nowhere. Such playouts
// mislead, so that more of them make the search no stronger. There a playout prefers gains.
func Playouts(game rules.Game) Evaluator {
	switch game.Start().(type) {
	case rules.Racer:
		return &playouts{plies: raceTurns * len(game.Seats()), noise: raceNoise}
	case interface {
		rules.Gainer
		rules.Staller
	}:
		return &playouts{plies: playoutPlies, noise: 1} // which only breaks ties
	}
	return &playouts{plies: playoutPlies}
}

type playouts struct {
	plies int
	// Unless noise is 0, a playout adds a random number below it to each move's gain, and takes the highest.
	noise int
	moves []rules.Move
}

func (*playouts) hasPriors() bool { return false }

func (*playouts) order(children []node, _ rules.State, _ []rules.Move, rng *rand.Rand) {
	rng.Shuffle(len(children), func(i, j int) { children[i].move, children[j].move = children[j].move, children[i].move })
}

func (p *playouts) evaluate(s rules.State, rng *rand.Rand) scores {
	lots := seed.NewQuick(rng.Uint64())
	chance, _ := s.(rules.Stochastic)
	for ply := 0; ply < p.plies && !s.Over(); ply++ {
		p.moves = s.AppendMoves(p.moves[:0])
		if len(p.moves) == 0 {
			break
		}
		if chance != nil && chance.Rolling() {
			s.Play(s, rules.Roll(s, p.moves, rng.Float64()))
		} else {
			s.Play(s, p.choose(s, &lots))
		}
	}
	return s.Outcome().Scores
}

func (p *playouts) choose(s rules.State, lots *seed.Quick) (choice rules.Move) {
	if p.noise == 0 {
		return p.moves[lots.Below(len(p.moves))]
	}
	const steps = 256 // in a unit of gain, so that ties are rare
	gainer, best := s.(rules.Gainer), math.MinInt
	for _, m := range p.moves {
		gain := steps*gainer.Gain(m) + lots.Below(steps*p.noise)
		if gain > best {
			choice, best = m, gain
		}
	}
	return choice
}
