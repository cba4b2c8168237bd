// Package gametest sets up positions and games for tests. It needs no game and no bot,
// so that the tests of every other package can use it.
package gametest

import (
	"math/rand/v2"
	"slices"
	"strings"

	"github.com/kingmaker/kingmaker/rules"
)

// T is what a test of package testing and one of rapid share.
type T interface {
	Helper()
	Fatalf(format string, args ...any)
}

// Must is for a step that is not the one under test.
func Must[V any](value V, err error) V {
	if err != nil {
		panic(err)
	}
	return value
}

// Position reads a position, or gives the start for "".
func Position(t T, game rules.Game, text string) rules.State {
	t.Helper()
	if text == "" {
		return game.Start()
	}
	s, err := game.ParsePosition(text)
	if err != nil {
		t.Fatalf("%v", err)
	}
	return s
}

// Move reads a legal move of s.
func Move(t T, game rules.Game, s rules.State, text string) rules.Move {
	t.Helper()
	m, err := game.ParseMove(s, text)
	if err != nil {
		t.Fatalf("%v", err)
	}
	return m
}

// Play makes moves, with spaces between them, from a [Position]. The game must not end
// before the last.
func Play(t T, game rules.Game, from, moves string) *rules.Record {
	t.Helper()
	record := rules.NewRecord(game, Position(t, game, from))
	for text := range strings.FieldsSeq(moves) {
		if outcome, ended := record.Outcome(); ended {
			t.Fatalf("the game ended before %s: %v", text, outcome)
		}
		if err := record.Play(Move(t, game, record.State(), text)); err != nil {
			t.Fatalf("%v", err)
		}
	}
	return record
}

// Legal writes the legal moves of s, sorted and with spaces between them.
func Legal(game rules.Game, s rules.State) string {
	var texts []string
	for _, m := range s.AppendMoves(nil) {
		texts = append(texts, game.FormatMove(s, m))
	}
	slices.Sort(texts)
	return strings.Join(texts, " ")
}

// RandomPositions lists the positions of seeded random games, one game after another.
func RandomPositions(game rules.Game, count int) []rules.State {
	const longest = 400 // since a random game may never end
	rng, positions := rand.New(rand.NewPCG(3, 4)), []rules.State{game.Start()}
	for plies := 0; len(positions) < count; plies++ {
		last, next := positions[len(positions)-1], game.Start()
		if moves := last.AppendMoves(nil); len(moves) > 0 && !last.Over() && plies < longest {
			next.Play(last, moves[rng.IntN(len(moves))])
		} else {
			plies = 0
		}
		positions = append(positions, next)
	}
	return positions
}

// FirstChoice plays from the start until a player has several moves: past any rolls, by their last outcome.
func FirstChoice(game rules.Game) *rules.Record {
	record := rules.NewRecord(game, nil)
	for len(record.Legal()) == 1 || rules.Rolling(record.State()) {
		_ = record.Play(record.Legal()[len(record.Legal())-1]) // it is legal
	}
	return record
}
