package backgammon

import (
	"slices"

	"github.com/kingmaker/kingmaker/rules"
)

// A Step is the move of one man by one die, in the mover's own numbers.
type Step struct{ From, To, Die int }

func stepOf(from, die uint) Step { return Step{int(from), int(landing(from, die)), int(die)} }

// AppendSteps appends the steps of the legal move m, in an order in which they can be played.
// A roll and a pass have none.
func (s *State) AppendSteps(buf []Step, m rules.Move) []Step {
	if s.high == 0 {
		return buf
	}
	die, next := s.dice(m)
	for steps := uint(m & allSteps); steps != 0; steps >>= stepBits {
		buf = append(buf, stepOf(steps&stepMask, die))
		die = next
	}
	return buf
}

// NextSteps serves a player who enters a turn man by man, in any order. It lists the steps that may
// follow those taken, which it must have listed in their turn. If there are none, whole is the move
// that the steps make. The dice must have been rolled.
func (s *State) NextSteps(taken []Step) (next []Step, whole rules.Move) {
	men, open := s.own(), s.open()
	for _, step := range taken {
		men = men.step(uint(step.From), uint(step.Die))
	}
	dice := []uint{uint(s.high), uint(s.low)}
	switch {
	case s.high == s.low && len(taken) < 4, len(taken) == 1 && taken[0].Die == int(s.low):
		dice = dice[:1]
	case len(taken) == 1:
		dice = dice[1:]
	case len(taken) > 1:
		dice = nil
	}
	for i, die := range dice {
		for sources := men.sources(open, die); sources != 0; sources ^= 1 << highest(sources) {
			step := stepOf(highest(sources), die)
			if len(dice) == 2 && men.step(highest(sources), die).sources(open, dice[1-i]) == 0 {
				if _, legal := s.moveOf([]Step{step}); !legal {
					continue // it would leave unplayed a die that has to be played
				}
			}
			next = append(next, step)
		}
	}
	if len(next) == 0 {
		whole, _ = s.moveOf(taken)
	}
	return next, whole
}

// moveOf finds the legal move that has the effect of some steps, after which no more can be made.
func (s *State) moveOf(steps []Step) (m rules.Move, legal bool) {
	if len(steps) == 0 {
		return Pass, true
	}
	if s.high == s.low {
		steps = slices.SortedFunc(slices.Values(steps), backToFront)
	} else if steps[0].Die == int(s.low) {
		m = lowFirst
	}
	for i, step := range steps {
		m |= rules.Move(step.From) << (stepBits * i)
	}
	if s.high == s.low {
		return m, true
	}
	var wanted, reached State
	wanted.Play(s, m)
	for _, m := range s.AppendMoves(nil) {
		if reached.Play(s, m); reached == wanted {
			return m, true
		}
	}
	return 0, false
}

func backToFront(a, b Step) int { return b.From - a.From }
