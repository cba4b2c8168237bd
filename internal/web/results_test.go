package web

import (
	"strings"
	"testing"

	"github.com/kingmaker/kingmaker/internal/web/board"
	"github.com/kingmaker/kingmaker/internal/web/fault"
	"github.com/kingmaker/kingmaker/internal/web/table"
)

func (g *guest) saved() string {
	var file board.File
	g.do("save", nil, &file)
	return file.Text
}

func TestAFinisherWhoLeavesKeepsThePlace(t *testing.T) {
	s := start(t)
	host := s.create(object{
		"game": "chinese-checkers:players=3", "position": "R:R=m5,n2-q1:G=i1-i9,j1:P=a1-d4",
		"name": "Ada", "room": object{"name": "Sunday"}, "clock": object{"base": 3_600_000},
	})
	ada, bo, cy := s.connect(host), s.join(host.Table, object{"name": "Bo"}), s.join(host.Table, object{"name": "Cy"})
	ada.sync().play("m5-n1")
	ada.do("leave", nil)
	s = s.restart()
	second, di := s.connect(bo), s.connect(s.join(host.Table, object{"name": "Di"}))
	equal(t, []any{di.state.Seats[0], di.state.Room.Open, di.state.Clock.Running}, []any{table.Seat{}, 0, true})

	di.do("seat", object{"seat": 0, "player": "me"})
	second.sync().do("stop", nil)
	s.connect(cy).accept()
	di.accept()
	equal(t, []any{di.state.Outcome.Places[0], di.state.Players[0]}, []any{1, table.Player{Member: 1, Name: "Ada"}})
	if text := di.saved(); !strings.Contains(text, `"Ada"`) || strings.Contains(text, `"Di"`) {
		t.Errorf("saved\n%s", text)
	}
}

func TestLeavingAGameForTwoLosesItOnceBothHaveMoved(t *testing.T) {
	s := start(t)
	ada, bo := s.pair("checkers")
	ada.play("11-15")
	bo.do("leave", nil)
	equal(t, ada.sync().state.Outcome, nil)

	cy := s.connect(s.join(ada.Table, object{"name": "Cy"}))
	cy.play("23-19")
	cy.do("leave", nil)
	equal(t, *ada.sync().state.Outcome, table.Outcome{Reason: "abandonment", Scores: []float32{1, 0}, Places: []int{1, 2}})
	if text := ada.saved(); !strings.Contains(text, `[White "Cy"]`) || !strings.Contains(text, `[Termination "abandoned"]`) {
		t.Errorf("saved\n%s", text)
	}
}

func TestOpeningOnesSeatLosesAsLeavingDoes(t *testing.T) {
	for _, players := range [][]string{{"open"}, {"level-1", "open"}} {
		ada, bo := start(t).pair("checkers")
		ada.play("11-15")
		bo.sync().play("23-19")
		ada.sync().do("bots", object{"paused": true})
		for _, player := range players {
			ada.do("seat", object{"seat": 0, "player": player})
		}
		equal(t, bo.sync().state.Outcome, &table.Outcome{Reason: "abandonment", Scores: []float32{0, 1}, Places: []int{2, 1}})
	}

	// A game against a bot may be handed to a friend.
	s := start(t)
	g := s.connect(s.create(object{"name": "Ada", "room": object{"name": "Sunday"}, "seats": []string{"me", "level-1"}, "moves": []string{"11-15", "23-19"}}))
	g.do("seat", object{"seat": 0, "player": "open"})
	equal(t, g.state.Outcome, nil)
}

func TestUndoKeepsAFinishedGame(t *testing.T) {
	s := start(t)
	g := s.connect(s.create(object{"game": "chess", "seats": bothSeats, "moves": strings.Fields("f3 e5 g4 Qh4#")}))
	g.do("undo", nil)
	equal(t, []any{g.state.Outcome, s.earlier(g).state.Outcome.Reason}, []any{nil, "checkmate"})
	g.do("undo", nil)
	equal(t, len(g.state.Earlier), 1)
}

func TestAConcededGameOffersNoPlay(t *testing.T) {
	s := start(t)
	for _, setup := range []object{
		{"game": "backgammon", "name": "Ada", "room": object{"name": "Sunday"}}, // whose dice wait for the open seat
		{"game": "backgammon", "seats": bothSeats, "moves": []string{"3-1"}},
		{"game": "draughts", "seats": bothSeats, "position": "W:WK46,35:B30,37,17"},
	} {
		g := s.connect(s.create(setup))
		offered := func() bool {
			f := g.state.Frame
			return f.Rolling || len(f.Turn)+len(f.Routes)+len(f.Refused) > 0
		}
		before := offered()
		g.do("resign", object{"seat": 0})
		equal(t, []any{setup["game"], before, offered()}, []any{setup["game"], true, false})
	}
}

func TestAskingTwiceIsOneOffer(t *testing.T) {
	ada, _ := start(t).pair("checkers")
	ada.sync().do("draw", nil)
	first := ada.state.Offer.ID
	ada.do("draw", nil)
	equal(t, ada.state.Offer.ID, first)
}

func TestATableOfAnotherGameIsNamedAsThat(t *testing.T) {
	s := start(t)
	made := s.create(object{"game": "chess"})
	s.Close()
	s = start(t, func(c *Config, _ *limits) { c.Dir, c.Catalog = s.config.Dir, c.Catalog[:1] })
	s.dial(made).fails(fault.UnknownGame, "hello", object{"token": made.Token})
	equal(t, s.warned(), nil)
}
