package study_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/kingmaker/kingmaker/internal/web/fault"
	"github.com/kingmaker/kingmaker/internal/web/study"
)

func TestPractice(t *testing.T) {
	const (
		backRank = `[FEN "3r2k1/5ppp/r7/8/8/8/4RPPP/4R1K1 w - - 0 1"] `
		queen    = `[FEN "8/8/8/4k3/8/8/8/3QK3 w - - 0 1"] `
		rescue   = `[FEN "7k/8/8/8/8/8/1q6/K7 w - - 0 1"] `
		rooks    = `[FEN "r3k3/7p/8/8/8/8/7P/1R2K3 w - - 0 1"] `
	)
	for _, c := range []struct{ name, text, moves, want string }{
		{"the task", backRank + "1-0", "", "win"},
		{"the bot defends", backRank + "1-0", "Re8+", "win kept Rxe8"},
		{"mate", backRank + "1-0", "Re8+ Rxe8 Rxe8#", "win solved"},
		{"the win is let go", backRank + "1-0", "h3", "win failed better Re8+"},
		{"a slow win is a win", queen + "1-0", "Qd2", "win kept K"},
		{"the goal by the bot", queen + "*", "Qd4+", "win failed better"},
		{"the winner moves second", `[FEN "8/8/8/4k3/8/8/8/3QK3 b - - 0 1"] 1-0`, "", "win K"},
		{"a draw is reached", rescue + "1/2-1/2", "Kxb2", "draw solved"},
		{"a draw is kept", rooks + "1/2-1/2", "Ke2", "draw kept"},
		{"a draw is let go", rooks + "1/2-1/2", "Ra1", "draw failed better"},
		{"too deep for the bot", rooks + "1-0", "Ke2", "win unclear"},
		{"the file's defence", rooks + "1. Rb7 h6 2. Ke2 1-0", "Rb7", "win kept h6"},
		{"the file's solution", rooks + "1. Rb7 h6 2. Ke2 1-0", "Rb7 h6 Ke2", "win followed"},
		{"not the file's solution", rooks + "1. Rb7 h6 2. Ke2 1-0", "Ke2", "win unclear better Rb7"},
		{"a solution that the bot confirms", queen + "1. Qd2 1-0", "Qd2", "win solved"},
		{"a line with no result", rooks + "1. Ke2 *", "Ke2", "draw kept"},
		{"a game that was played", `[Termination "time forfeit"] ` + rooks + "1. Rb7 1-0", "Rb7", "draw kept"},
		{"a game broken off", `[Event "Casual game"] ` + queen + "1. Qd2 *", "Qd2", "win kept"},
		{"a game broken off in a room", `[White "Ada"] [Black "Bo"] ` + queen + "1. Qd2 *", "Qd2", "win kept"},
		{"a result that the bot disproves", backRank + "1/2-1/2", "", "win"},
		{"a refuted solution", backRank + "1. h3 1-0", "h3", "win failed better Re8+"},
	} {
		d := open(t, "problems.pgn", c.text)
		a := ask[study.Attempt](d, study.Request{Type: "practise", Moves: strings.Fields(c.moves)})
		words := []string{a.Goal, a.Verdict}
		if a.Better != nil {
			words = append(words, "better", a.Better.Text)
		}
		for _, frame := range a.Frames[1:] {
			words = append(words, frame.Last.Text)
		}
		if got := strings.Join(strings.Fields(strings.Join(words, " ")), " "); !strings.HasPrefix(got, c.want) || a.Solver != 0 {
			t.Errorf("%s: got %q, want %q", c.name, got, c.want)
		}
		equal(t, d.save(), c.text)
	}
}

func TestMovesTriedOnTheBoardAreNoSolution(t *testing.T) {
	practise := func(d *desk, moves ...string) study.Attempt {
		return ask[study.Attempt](d, study.Request{Type: "practise", Moves: moves})
	}
	const problem = `[FEN "W:W30,26,18:B19,11,10"] 0-1`
	untried, d := open(t, "problems.pdn", problem), open(t, "problems.pdn", problem)
	d.play("18-14")
	equal(t, practise(d, "18-14").Verdict, practise(untried, "18-14").Verdict)
	equal(t, practise(d).Task, study.Task{Solver: 1, Goal: "win", Stated: true})

	d.do(study.Request{Type: "start", Setup: study.Setup{Position: "W:WK32:BK10,K11,K14"}})
	d.play("32-28 10-6 28-32")
	equal(t, practise(d).Task, study.Task{Solver: 0, Goal: "win"})
}

func TestTheUsualStartIsNoProblem(t *testing.T) {
	for _, mover := range []string{"W", "B"} {
		d := open(t, "games.pdn", fmt.Sprintf(`[GameType "25"] [Result "1-0"] [FEN "%s:W29,30,31,32,21-28:B1-12."] *`, mover))
		equal(t, d.view.SetUp || d.view.Solver != nil, false)
		equal(t, codeOf(d.try(study.Request{Type: "practise"})), fault.NotAllowed)
	}
}
