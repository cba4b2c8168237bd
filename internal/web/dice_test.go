package web

import (
	"slices"
	"strings"
	"testing"

	"github.com/kingmaker/kingmaker/games/pig"
	"github.com/kingmaker/kingmaker/internal/referee"
	"github.com/kingmaker/kingmaker/internal/web/board"
	"github.com/kingmaker/kingmaker/internal/web/fault"
	"github.com/kingmaker/kingmaker/internal/web/roster"
	"github.com/kingmaker/kingmaker/internal/web/study"
)

func withPig(c *Config, _ *limits) { c.Catalog = pig.Catalog() }

// roll asks for the die, and waits for it.
func (g *guest) roll() {
	ply := g.sync().state.Frame.Ply
	g.play("roll")
	g.until(func() bool { return g.state.Frame.Ply >= ply+2 })
}

func TestTheServerRollsOnceAndNotByItsSeed(t *testing.T) {
	var games [][]string
	for range 2 {
		s := start(t, withPig)
		g := s.connect(s.create(object{"seats": bothSeats, "pace": 0}))
		for range 16 { // too few to reach 100
			g.roll()
		}
		equal(t, []bool{g.state.Moves[0].Roll, g.state.Moves[1].Roll}, []bool{false, true})
		equal(t, s.restart().connect(g.ticket).moves(), g.moves())
		games = append(games, g.moves())
	}
	if slices.Equal(games[0], games[1]) {
		t.Errorf("two servers of one seed have rolled %v", games[0])
	}
}

func TestNobodyChoosesARoll(t *testing.T) {
	s := start(t, withPig)
	host := s.create(object{"name": "Ada", "room": object{"name": "Sunday", "hints": true}, "pace": 0, "clock": object{"base": 3_600_000}})
	ada := s.connect(host)
	ada.play("roll") // and the die waits for the second player
	ada.fails(fault.NotYourTurn, "move", object{"move": "die6"})
	for _, bot := range []string{"", "random"} {
		var advice roster.Advice
		ada.do("analyze", object{"bot": bot}, &advice)
		equal(t, []any{advice.Move, advice.Line}, []any{nil, nil})
	}
	s.join(host.Table, object{"name": "Bo"})
	ada.until(func() bool { return ada.state.Frame.Ply == 2 })
}

func TestAmongPeopleARollStands(t *testing.T) {
	s := start(t, withPig)
	ada, bo := s.pair("pig")
	beside := s.connect(s.create(object{"seats": bothSeats, "pace": 0}))
	for _, g := range []*guest{ada, beside} {
		g.roll()
		equal(t, g.state.Fixed, 2)
		g.fails(fault.NotAllowed, "undo", nil)
		for ply := range 2 {
			g.fails(fault.NotAllowed, "seek", object{"ply": ply})
			g.fails(fault.NotAllowed, "branch", object{"ply": ply})
		}
	}
	bo.leaveUnannounced(ada)
	ada.do("seat", object{"seat": 1, "player": "level-1"})
	ada.do("bots", object{"paused": true})
	ada.fails(fault.NotAllowed, "seek", object{"ply": 0})

	// A choice that no roll has followed can be taken back.
	for !slices.ContainsFunc(beside.state.Frame.Legal, func(m board.Move) bool { return m.Text == "hold" }) {
		beside.roll()
	}
	beside.play("hold")
	beside.do("undo", nil)
	equal(t, beside.state.Retaken, false)
}

func TestARollTakenBackFromABotMarksTheGame(t *testing.T) {
	s := start(t, withPig)
	g := s.connect(s.create(object{"seats": []string{"me", "level-1"}, "pace": 0}))
	g.do("bots", object{"paused": true})
	g.roll()
	equal(t, strings.Contains(g.saved(), referee.RetakenTag), false)
	g.do("undo", nil)
	g = s.restart().connect(g.ticket)
	equal(t, []any{g.state.Frame.Ply, g.state.Retaken, strings.Contains(g.saved(), referee.RetakenTag)}, []any{0, true, true})
	g.do("restart", nil)
	equal(t, g.state.Retaken, false)
}

func TestAGivenRollMarksTheGame(t *testing.T) {
	s := start(t)
	g := s.connect(s.create(object{"game": "backgammon", "moves": []string{"3-1"}}))
	equal(t, []bool{g.state.Retaken, strings.Contains(g.saved(), referee.RetakenTag)}, []bool{true, true})
}

func TestAMatchFileOpensWithHoweverItsGameEnded(t *testing.T) {
	s := start(t)
	for ending, want := range map[string]string{"ping": "*", "resign": "0-1", "draw": "1/2-1/2"} {
		for _, moves := range []string{"3-1", "1-3 8/5,6/5 6-5"} {
			g := s.connect(s.create(object{"game": "backgammon", "seats": bothSeats, "moves": strings.Fields(moves)}))
			g.do(ending, object{"seat": 0})
			var created study.Created
			var view study.View
			equal(t, s.call("POST", "/api/studies", []byte(g.saved()), &created), "")
			equal(t, s.call("POST", "/api/studies/"+created.Study, object{"type": "view", "number": 1}, &view), "")
			equal(t, []any{view.Result, len(view.Nodes)}, []any{want, 1 + len(g.state.Moves)})
		}
	}
}

func TestAGameOfDiceIsPlayedOutAndStudied(t *testing.T) {
	s := start(t, withPig)
	g := s.connect(s.create(object{"seats": []string{"level-2", "level-3"}, "pace": 0, "position": "x score=85,85 turn-total=0,0"}))
	g.until(func() bool { return g.state.Outcome != nil })

	var created study.Created
	var view study.View
	equal(t, s.call("POST", "/api/studies?game=pig", []byte(g.saved()), &created), "")
	path := "/api/studies/" + created.Study
	equal(t, s.call("POST", path, object{"type": "view", "number": 1}, &view), "")
	equal(t, []any{len(view.Nodes), view.Solver}, []any{1 + len(g.state.Moves), nil})
	for node, roll := range []bool{false, true} {
		var found study.Lines
		equal(t, s.call("POST", path, object{"type": "analyze", "number": 1, "rev": view.Rev, "node": node, "lines": 2}, &found), "")
		equal(t, []bool{len(found.Lines) == 0, found.Eval != nil}, []bool{roll, roll})
	}
	var progress study.Progress
	for progress.Review == nil && !t.Failed() {
		equal(t, s.call("POST", path, object{"type": "review", "number": 1, "rev": view.Rev}, &progress), "")
	}
	for ply, judged := range progress.Review.Moves {
		if roll := g.state.Moves[ply].Roll; roll != (judged.Luck != nil) || roll && judged.Verdict != "" {
			t.Errorf("%+v is judged as %+v", g.state.Moves[ply], judged)
		}
	}
	equal(t, s.warned(), nil)
}
