package alphabeta

import (
	"context"

	"github.com/kingmaker/kingmaker/internal/search"
	"github.com/kingmaker/kingmaker/internal/sys/seed"
	"github.com/kingmaker/kingmaker/rules"
)

// Units say how large an evaluation's numbers are. Each network has its own: a young
// one is unsure of everything, and an old one swings widely over a pawn.
type Units struct {
	// Unit is what the margins of pruning are reckoned in. It is about a quarter of a
	// logit, plus the mean change that a search of two plies makes to the
	// evaluation of a quiet position.
	Unit int
	// Pawn is what a pawn or a man is worth in a level position, or 0 in a game that has none.
	Pawn int
}

// HandUnits are those of a hand-written evaluation.
var HandUnits = Units{Unit: 100, Pawn: 100}

// Measure finds an evaluation's units in a few milliseconds, from some short games that
// it plays with itself. It always gives the same answer.
func Measure(game rules.Game, eval Evaluator) Units {
	const (
		games, plies, randomPlies = 6, 36, 4
		leastUnit                 = 68
		level                     = 400 // the largest evaluation of a position that counts
		faintest                  = 8   // a network that gives less for a pawn has not learned what one is
	)
	s, rng, poorer := New(game, eval, 1<<16), seed.Rand(0), game.Start()
	remover, _ := poorer.(rules.ManRemover)
	limits := search.Limits{Depth: 2}
	if s.guide != nil {
		limits.Nodes, limits.Soft = 32, true // so that it looks at the likely moves alone
	}
	var swings, pawns []int
	for range games {
		for record := rules.NewRecord(game, nil); len(record.Moves()) < plies && !record.Ended(); {
			move := record.Legal()[rng.IntN(len(record.Legal()))]
			if len(record.Moves()) >= randomPlies {
				result := s.Search(context.Background(), record, limits, rng, nil)
				move = result.Line[0]
				if root := &s.stack[0]; !root.forced && root.picks[0].quiet() && abs(result.Score) < level {
					swings = append(swings, abs(result.Score-root.eval))
					if poorer.CopyFrom(root.state); remover != nil && remover.RemoveMan(rng.IntN(1<<20)) {
						pawns = append(pawns, root.eval-eval.Evaluate(poorer))
					}
				}
			}
			_ = record.Play(move) // it is one of the legal moves
		}
	}
	units := Units{Unit: leastUnit + mean(swings)}
	if pawn := mean(pawns); pawn >= faintest {
		units.Pawn = pawn
	}
	return units
}

func mean(values []int) int {
	sum := 0
	for _, v := range values {
		sum += v
	}
	return sum / max(len(values), 1)
}
