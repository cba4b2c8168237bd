// Package yali holds what YALi has beyond its rules and its encoder.
package yali

import (
	"math/rand/v2"

	"github.com/kingmaker/kingmaker/bots"
	"github.com/kingmaker/kingmaker/internal/sys/seed"
	"github.com/kingmaker/kingmaker/rules"
	"github.com/kingmaker/kingmaker/rules/yali"
)

// What a YALi move is worth beyond the number of its new row.
const (
	farRowPoints   = 50
	overPoints     = 10 // for jumping an opponent
	liningUpPoints = 3  // for entering the column of an empty goal hole
	nearingPoints  = 2  // for only coming closer to that column
)

// Classic looks one move ahead. It plays its longest edge move if it has one, and
// otherwise a random move with probability noise, or else the one of most points.
func Classic(noise float64) bots.Factory {
	return func(botSeed uint64) (bots.Bot, error) {
		rng := seed.Rand(botSeed)
		return bots.Func(func(record *rules.Record) rules.Move {
			s, moves := record.State().(*yali.State), record.Legal()
			if !s.Bonus() && rng.Float64() < noise {
				return moves[rng.IntN(len(moves))]
			}
			return bestMove(rng, s, moves)
		}), nil
	}
}

func bestMove(rng *rand.Rand, s *yali.State, moves []rules.Move) rules.Move {
	choice, highest, ties := moves[0], pointsOf(s, moves[0]), 1
	for _, m := range moves[1:] {
		if points := pointsOf(s, m); points > highest {
			choice, highest, ties = m, points, 1
		} else if points == highest {
			ties++
			if rng.IntN(ties) == 0 {
				choice = m
			}
		}
	}
	return choice
}

func pointsOf(s *yali.State, m rules.Move) int {
	from, to := yali.Ends(m)
	if s.Bonus() || m == yali.Pass {
		return from - to
	}
	points := 0 // a sideways move reaches no new row
	if row := to / yali.Columns; row > from/yali.Columns {
		points = row
		if row == yali.Rows-1 {
			points += farRowPoints
		}
	}
	if yali.JumpsOpponent(m) {
		points += overPoints
	}
	switch before, after := columnsToGoal(s, from), columnsToGoal(s, to); {
	case after >= before:
	case after == 0:
		points += liningUpPoints
	default:
		points += nearingPoints
	}
	return points
}

// columnsToGoal counts the columns from a hole to the nearest that has an empty
// goal hole ahead of it. It is the board's width where there is none.
func columnsToGoal(s *yali.State, hole int) int {
	const last = yali.Columns*yali.Rows - 1
	own, opposing := s.Marbles(s.Seat()), s.Marbles(s.Seat()^1)
	nearest := yali.Columns
	for goal := yali.Columns * max(yali.Rows-2, hole/yali.Columns+1); goal <= last; goal++ {
		if (own>>goal|opposing>>(last-goal))&1 == 0 {
			across := goal%yali.Columns - hole%yali.Columns
			nearest = min(nearest, max(across, -across))
		}
	}
	return nearest
}
