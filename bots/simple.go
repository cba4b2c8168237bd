package bots

import (
	"cmp"
	"context"
	"math/rand/v2"

	"github.com/kingmaker/kingmaker/internal/seed"
	"github.com/kingmaker/kingmaker/nn"
	"github.com/kingmaker/kingmaker/rules"
)

// First plays the first legal move.
func First() Factory {
	return func(uint64) (Bot, error) {
		return Func(func(record *rules.Record) rules.Move { return record.Legal()[0] }), nil
	}
}

// Random plays any legal move.
func Random() Factory {
	return func(botSeed uint64) (Bot, error) {
		rng := seed.Rand(botSeed)
		return Func(func(record *rules.Record) rules.Move { return anyMove(rng, record) }), nil
	}
}

// Greedy plays the move that gains most at once. In a game that does not rate
// gains (see [rules.Gainer]) that is a move that wins, or else any.
func Greedy() Factory {
	return func(botSeed uint64) (Bot, error) {
		rng := seed.Rand(botSeed)
		var next rules.State
		return Func(func(record *rules.Record) rules.Move {
			s, moves := record.State(), record.Legal()
			if gainer, ok := s.(rules.Gainer); ok {
				return moves[best(rng, len(moves), func(i int) int { return gainer.Gain(moves[i]) })]
			}
			if next == nil {
				next = record.Game().Start()
			}
			return moves[best(rng, len(moves), func(i int) float32 {
				next.Play(s, moves[i])
				return next.Outcome().Scores[s.Seat()]
			})]
		}), nil
	}
}

// Policy plays the move that a policy network scores highest.
func Policy(policy *nn.Policy) Factory {
	return func(botSeed uint64) (Bot, error) {
		own, rng := policy.Clone(), seed.Rand(botSeed)
		var scores []float32
		return Func(func(record *rules.Record) rules.Move {
			moves := record.Legal()
			scores = own.AppendScores(scores[:0], record.State(), moves)
			return moves[best(rng, len(moves), func(i int) float32 { return scores[i] })]
		}), nil
	}
}

// Noisy makes a bot play a random move instead of its own with some probability.
func Noisy(factory Factory, probability float64) Factory {
	if probability == 0 {
		return factory
	}
	return func(botSeed uint64) (Bot, error) {
		bot, err := factory(botSeed)
		if err != nil {
			return nil, err
		}
		return &noisy{bot, seed.Rand(botSeed, 1), probability}, nil
	}
}

type noisy struct {
	Bot
	rng         *rand.Rand
	probability float64
}

func (n *noisy) Move(ctx context.Context, record *rules.Record) (Choice, error) {
	if n.rng.Float64() < n.probability {
		return Choice{Move: anyMove(n.rng, record)}, nil
	}
	return n.Bot.Move(ctx, record)
}

func anyMove(rng *rand.Rand, record *rules.Record) rules.Move {
	return record.Legal()[rng.IntN(len(record.Legal()))]
}

// best returns the index below count that has the highest score. Ties are
// broken uniformly: the k-th replaces the choice with probability 1/k.
func best[T cmp.Ordered](rng *rand.Rand, count int, score func(i int) T) int {
	choice, highest, ties := 0, score(0), 1
	for i := 1; i < count; i++ {
		if value := score(i); value > highest {
			choice, highest, ties = i, value, 1
		} else if value == highest {
			if ties++; rng.IntN(ties) == 0 {
				choice = i
			}
		}
	}
	return choice
}
