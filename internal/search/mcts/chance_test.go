package mcts

import (
	"math"
	"testing"

	"github.com/kingmaker/kingmaker/internal/dev/gametest"
	"github.com/kingmaker/kingmaker/internal/search"
	"github.com/kingmaker/kingmaker/rules"
	"github.com/kingmaker/kingmaker/rules/backgammon"
)

// With both a point from the goal, the mover wins at once by seven rolls in eight, and otherwise
// is in the other's place: p = 7/8 + (1 − p)/8 = 8/9. Even dice would give 3/4.
func TestRollsAreWeighedAndNotChosen(t *testing.T) {
	game := gametest.LoadedPig{Players: 2}
	eachKind(t, game, func(t *testing.T, s *Searcher) {
		state := game.Start().(*gametest.PigState)
		state.Banked = [rules.MaxSeats]uint8{11, 11}
		result, line := find(t, s, rules.NewRecord(game, state), search.Limits{Nodes: 2000})
		if got := search.Expectation(result.Score); math.Abs(float64(got)-8.0/9) > 0.003 || line != "" {
			t.Errorf("before the roll the score is %v, and the line %q", got, line)
		}
		state.Banked[0], state.Total, state.Chooses = 0, 10, true
		result, line = find(t, s, rules.NewRecord(game, state), search.Limits{Nodes: 2000})
		if got := search.Expectation(result.Score); math.Abs(float64(got)-0.885) > 0.01 || line != "10" {
			t.Errorf("with a choice the score is %v, and the line %q", got, line)
		}
	})
}

func TestAWinWhateverTheRollIsProven(t *testing.T) {
	game := backgammon.Game{}
	eachKind(t, game, func(t *testing.T, s *Searcher) {
		// White takes two of its four men off, and the rest next time. Black needs three turns.
		state := gametest.Must(backgammon.New([2][backgammon.Bar + 1]int{{1: 4}, {1: 9}}, backgammon.White))
		record := gametest.Play(t, game, game.FormatPosition(state), "6-5")
		if result, _ := find(t, s, record, search.Limits{Nodes: 20000}); result.Score != search.Win-5 {
			t.Errorf("the score is %d after %d nodes", result.Score, result.Nodes)
		}
	})
}
