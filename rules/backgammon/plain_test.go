package backgammon

import (
	"maps"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/kingmaker/kingmaker/rules"
)

// A plain position counts the mover's men and then the opponent's, each by their own numbers.
type plain [2][Bar + 1]int

func plainOf(s *State, mover int) (p plain) {
	for place := range Bar + 1 {
		p[0][place], p[1][place] = s.Men(mover, place), s.Men(mover^1, place)
	}
	return p
}

// step plays one die as the rule book has it.
func (p plain) step(from, die int) (after plain, legal bool) {
	rearmost := Bar
	for rearmost > 0 && p[0][rearmost] == 0 {
		rearmost--
	}
	to := from - die
	switch {
	case p[0][from] == 0, rearmost == Bar && from != Bar:
		return p, false
	case to <= 0 && (rearmost > 6 || to < 0 && from != rearmost):
		return p, false
	case to > 0 && p[1][25-to] > 1:
		return p, false
	case to > 0 && p[1][25-to] == 1:
		p[1][25-to], p[1][Bar] = 0, p[1][Bar]+1
	}
	p[0][from]--
	p[0][max(to, Off)]++
	return p, true
}

// plays tries the dice in every order, and keeps the positions that use the most pips of them.
func (p plain) plays(high, low int) map[plain]bool {
	best, most := map[plain]bool{}, 0
	var try func(p plain, dice []int, used int)
	try = func(p plain, dice []int, used int) {
		if used > most {
			clear(best)
			most = used
		}
		if used == most {
			best[p] = true
		}
		for from := 1; from <= Bar && len(dice) > 0; from++ {
			if after, legal := p.step(from, dice[0]); legal {
				try(after, dice[1:], used+dice[0])
			}
		}
	}
	if high == low {
		try(p, []int{high, high, high, high}, 0)
	} else {
		try(p, []int{high, low}, 0)
		try(p, []int{low, high}, 0)
	}
	return best
}

// scattered makes positions that random games seldom reach: few men, bearing off with contact, primes.
func scattered(rng *rand.Rand) *State {
	for {
		var men plain
		for seat := range men {
			reach := []int{3, 6, 7, 9, Bar, Bar}[rng.IntN(6)]
			for left := 1 + rng.IntN(Men); left > 0; {
				place, count := 1+rng.IntN(reach), min(left, 1+rng.IntN(2))
				if reach == Bar && rng.IntN(2) == 0 {
					place = Bar - rng.IntN(8)
				}
				if place == Bar || men[seat^1][25-place] == 0 {
					men[seat][place] += count
				}
				left -= count
			}
		}
		if s, err := New(men, rng.IntN(2)); err == nil && !s.Over() {
			return s
		}
	}
}

// eachRolled visits positions of random games and scattered ones, with dice to play.
func eachRolled(count int, visit func(s *State)) {
	rng, game := rand.New(rand.NewPCG(3, 4)), start()
	advance := func(s *State) {
		moves := s.AppendMoves(nil)
		s.Play(s, moves[rng.IntN(len(moves))])
	}
	for range count / 4 {
		if game.Over() {
			game = start()
		}
		advance(&game)
		visit(&game)
		advance(&game)
		for range 3 {
			s := scattered(rng)
			advance(s)
			visit(s)
		}
	}
}

func TestMovesAgreeWithThePlainRules(t *testing.T) {
	eachRolled(16000, func(s *State) {
		want, got := plainOf(s, s.Seat()).plays(s.Roll()), map[plain]bool{}
		moves := s.AppendMoves(nil)
		for _, m := range moves {
			var after State
			after.Play(s, m)
			got[plainOf(&after, s.Seat())] = true
			if counted := after; counted.complete() != nil || counted != after {
				t.Fatalf("%s: %#x leaves the pips at %v", Game{}.FormatPosition(s), m, after.pips)
			}
			stepped, legal := plainOf(s, s.Seat()), true
			for _, step := range s.AppendSteps(nil, m) {
				if stepped, legal = stepped.step(step.From, step.Die); !legal {
					break
				}
			}
			if !legal || stepped != plainOf(&after, s.Seat()) {
				t.Fatalf("%s: the steps %v do not make their move", Game{}.FormatPosition(s), s.AppendSteps(nil, m))
			}
		}
		if len(moves) != len(want) || !maps.Equal(got, want) {
			t.Fatalf("%s: %d moves reach %d positions, want %d", Game{}.FormatPosition(s), len(moves), len(got), len(want))
		}
	})
}

func TestEveryOrderOfStepsMakesALegalMove(t *testing.T) {
	eachRolled(1200, func(s *State) {
		legal, reached := s.AppendMoves(nil), map[rules.Move]bool{}
		seen := map[plain]bool{}
		var walk func(p plain, taken []Step)
		walk = func(p plain, taken []Step) {
			next, whole := s.NextSteps(taken)
			if len(next) == 0 {
				var after State
				if after.Play(s, whole); !slices.Contains(legal, whole) || plainOf(&after, s.Seat()) != p {
					t.Fatalf("%s: %v make %#x", Game{}.FormatPosition(s), taken, whole)
				}
				reached[whole] = true
			}
			for _, step := range next {
				after, ok := p.step(step.From, step.Die)
				if !ok {
					t.Fatalf("%s: %v may not follow %v", Game{}.FormatPosition(s), step, taken)
				}
				if s.high != s.low || !seen[after] {
					seen[after] = true
					walk(after, append(slices.Clip(taken), step))
				}
			}
		}
		if walk(plainOf(s, s.Seat()), nil); len(reached) != len(legal) {
			t.Fatalf("%s: steps reach %d of %d moves", Game{}.FormatPosition(s), len(reached), len(legal))
		}
	})
}

func TestEveryMoveReadsBack(t *testing.T) {
	eachRolled(400, func(s *State) {
		for _, m := range s.AppendMoves(nil) {
			text := Game{}.FormatMove(s, m)
			if got, err := (Game{}).ParseMove(s, text); got != m || err != nil {
				t.Fatalf("%s: %s reads as %#x, %v", Game{}.FormatPosition(s), text, got, err)
			}
		}
	})
}
