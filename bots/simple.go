package bots

import (
	"context"

	"github.com/kingmaker/kingmaker/internal/sys/seed"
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
		lots := seed.NewQuick(botSeed)
		return Func(func(record *rules.Record) rules.Move { return record.Legal()[lots.Below(len(record.Legal()))] }), nil
	}
}

// Greedy plays the move that gains most at once. In a game that does not rate
// gains (see [rules.Gainer]) that is a move that wins, or else any.
func Greedy() Factory {
	return func(botSeed uint64) (Bot, error) { return &greedy{lots: seed.NewQuick(botSeed)}, nil }
}

type greedy struct {
	lots seed.Quick
	next rules.State
}

func (g *greedy) Move(_ context.Context, record *rules.Record) (Choice, error) {
	s := record.State()
	var pick picker
	if gainer, ok := s.(rules.Gainer); ok {
		for _, m := range record.Legal() {
			pick.offer(m, float32(gainer.Gain(m)), &g.lots)
		}
		return Choice{Move: pick.move}, nil
	}
	if g.next == nil {
		g.next = record.Game().Start()
	}
	for _, m := range record.Legal() {
		g.next.Play(s, m)
		pick.offer(m, g.next.Outcome().Scores[s.Seat()], &g.lots)
	}
	return Choice{Move: pick.move}, nil
}

func (*greedy) Close() error { return nil }

// Policy plays the move that a policy network scores highest.
func Policy(policy *nn.Policy) Factory {
	return func(botSeed uint64) (Bot, error) {
		own, lots := policy.Clone(), seed.NewQuick(botSeed)
		var scores []float32
		return Func(func(record *rules.Record) rules.Move {
			scores = own.AppendScores(scores[:0], record.State(), record.Legal())
			var pick picker
			for i, m := range record.Legal() {
				pick.offer(m, scores[i], &lots)
			}
			return pick.move
		}), nil
	}
}

// A picker keeps the best of the moves offered. Ties are broken uniformly: the
// k-th replaces the choice with probability 1/k.
type picker struct {
	move  rules.Move
	score float32
	ties  int
}

func (p *picker) offer(m rules.Move, score float32, lots *seed.Quick) {
	if score > p.score || p.ties == 0 {
		p.move, p.score, p.ties = m, score, 1
	} else if score == p.score {
		p.ties++
		// A conditional move, since no processor can predict the lots.
		choice := p.move
		if lots.Below(p.ties) == 0 {
			choice = m
		}
		p.move = choice
	}
}
