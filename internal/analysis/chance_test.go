package analysis_test

import (
	"math"
	"strings"
	"testing"

	"github.com/kingmaker/kingmaker/bots"
	"github.com/kingmaker/kingmaker/internal/analysis"
	"github.com/kingmaker/kingmaker/internal/dev/gametest"
	"github.com/kingmaker/kingmaker/internal/formats/pgn"
	"github.com/kingmaker/kingmaker/rules"
	"github.com/kingmaker/kingmaker/rules/backgammon"
)

// Black is sure to win at its next turn. White has men on its 6- and 1-points, and bears both off
// with 15 rolls of 36, as the tables of bear-offs have it.
func TestLuckIsToldFromABadMove(t *testing.T) {
	game := backgammon.Game{}
	start := gametest.Must(backgammon.New([2][backgammon.Bar + 1]int{{6: 1, 1: 1}, {1: 2}}, backgammon.White))
	judge := analysis.Judge{Limits: bots.Limits{Depth: 2}}
	judge.Player.Factory = bots.Lookahead(game, func(rules.State) int { return 0 }, bots.SearchOptions{})
	for moves, want := range map[string]struct {
		luck, loss float64
		summary    string
	}{
		"2-1 6/4,1/off 5-4": {-15. / 36, 0, "0 blunders, 0 mistakes, 0 inaccuracies; 0% by the moves, and -42% by the dice"},
		"6-1 6/off 5-4":     {21. / 36, 1, "1 blunder, 0 mistakes, 0 inaccuracies; -100% by the moves, and +58% by the dice"},
	} {
		r := analyse(t, judge, pgn.NewGame(gametest.Play(t, game, game.FormatPosition(start), moves)).Tree())
		roll, play := r.Moves[0], r.Moves[1]
		if math.Abs(float64(*roll.Luck)-want.luck) > 0.002 || roll.Verdict != "" || roll.Better != "" ||
			math.Abs(float64(play.Loss)-want.loss) > 0.002 || play.Luck != nil || !strings.Contains(r.Text(), want.summary) {
			t.Errorf("%s:\n%s", moves, r.Text())
		}
	}
}
