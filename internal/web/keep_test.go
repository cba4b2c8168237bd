package web

import (
	"strings"
	"testing"

	"github.com/kingmaker/kingmaker/internal/web/board"
	"github.com/kingmaker/kingmaker/internal/web/fault"
	"github.com/kingmaker/kingmaker/internal/web/table"
)

func (g *guest) accept() {
	g.t.Helper()
	g.sync().do("answer", object{"offer": g.state.Offer.ID, "accept": true})
}

// earlier opens the last game that a guest's table has kept.
func (s *site) earlier(g *guest) *guest {
	s.t.Helper()
	return s.connect(ticket{Table: g.sync().state.Earlier[len(g.state.Earlier)-1], Token: g.Token})
}

func (g *guest) leaveUnannounced(other *guest) {
	g.t.Helper()
	must(g.t, g.conn.CloseNow())
	other.until(func() bool { return !other.state.Members[g.state.You-1].Online })
}

func TestANewGameKeepsTheOld(t *testing.T) {
	s := start(t)
	line := []string{"f3", "e5", "g4", "Qh4#"}
	for kind, want := range map[string][]string{"restart": nil, "branch": line[:2]} {
		g := s.connect(s.create(object{"game": "chess", "seats": bothSeats, "moves": line}))
		g.do(kind, object{"ply": 2})
		equal(t, []any{g.moves(), g.state.Outcome, g.state.Players}, []any{want, nil, nil})
		g.play("d4")
		s = s.restart()
		old := s.earlier(s.connect(g.ticket))
		equal(t, []any{old.moves(), old.state.Outcome.Reason}, []any{line, "checkmate"})
	}

	ada, bo := s.pair("checkers")
	ada.play("11-15")
	ada.do("restart", nil)
	bo.accept()
	equal(t, []any{s.earlier(bo).moves(), s.earlier(bo).state.You, len(s.rooms())}, []any{[]string{"11-15"}, 2, 1})
}

func TestAGameThatCannotBeKeptIsNotReplaced(t *testing.T) {
	s := start(t, func(_ *Config, l *limits) { l.stored = 1 })
	g := s.connect(s.create(object{"seats": bothSeats, "moves": []string{"11-15"}}))
	g.fails(fault.ServerFull, "restart", nil)
	equal(t, s.connect(g.ticket).moves(), []string{"11-15"})
}

func TestAResultKeepsItsPlayers(t *testing.T) {
	s := start(t)
	ada, bo := s.pair("checkers")
	ada.play("11-15")
	bo.sync().do("resign", object{"seat": 1})
	ada.do("leave", nil)
	s = s.restart()
	cy := s.connect(s.join(ada.Table, object{"name": "Cy"}))
	players := []table.Player{{Member: 1, Name: "Ada"}, {Member: 2, Name: "Bo"}}
	equal(t, []any{cy.state.Seats[0], cy.state.Players}, []any{table.Seat{Member: 3}, players})
	var file board.File
	if cy.do("save", nil, &file); !strings.Contains(file.Text, `"Ada"`) || strings.Contains(file.Text, "Cy") {
		t.Errorf("saved\n%s", file.Text)
	}

	cy.do("undo", nil)
	s.connect(bo.ticket).accept()
	equal(t, s.earlier(cy).state.Players, players)
}

func TestJoiningTwiceGivesOneSeat(t *testing.T) {
	s := start(t)
	host := s.create(object{"game": "chinese-checkers:players=3", "name": "Ada", "room": object{"name": "Sunday"}})
	token := strings.Repeat("b", minToken)
	first, second := s.join(host.Table, object{"name": "Bo", "token": token}), s.join(host.Table, object{"name": "Bob", "token": token})
	equal(t, second, first)
	equal(t, s.connect(second).state.Seats, []table.Seat{{Member: 1}, {Member: 2}, {}})
	equal(t, s.call("POST", "/api/rooms/"+host.Table+"/join", object{"name": "Cy", "token": "c"}, nil), fault.BadRequest)
}

func TestASeatGivenAwayKeepsItsRights(t *testing.T) {
	s := start(t)
	ada, bo := s.pair("checkers")
	ada.play("11-15")
	bo.leaveUnannounced(ada)
	ada.do("bots", object{"paused": true})
	for _, player := range []string{"level-1", "me", "open", "me", "first"} {
		ada.do("seat", object{"seat": 1, "player": player})
		equal(t, ada.state.Seats[1].Former, 2)
	}
	for _, kind := range []string{"restart", "undo", "draw"} {
		ada.do(kind, nil)
		equal(t, []any{ada.state.Offer.Waiting, ada.state.Frame.Ply}, []any{[]int{2}, 1})
	}

	ada.do("resign", object{"seat": 0})
	bo = s.connect(bo.ticket)
	bo.do("restart", nil)
	ada.accept()
	equal(t, ada.state.Seats, []table.Seat{{Member: 1}, {Member: 2}})
}

func TestEveryoneHearsOfALapsedOffer(t *testing.T) {
	ada, bo := start(t).pair("checkers")
	ada.do("draw", nil)
	ada.play("11-15") // which leaves it standing
	equal(t, []any{bo.sync().state.Offer.Kind, bo.lapsed}, []any{"draw", nil})
	ada.do("restart", nil)
	bo.sync().fails(fault.Stale, "answer", object{"offer": 1, "accept": true})
	bo.play("22-18")
	ada.sync().do("undo", nil)
	ada.do("answer", object{"offer": ada.state.Offer.ID, "accept": false})
	for _, g := range []*guest{ada, bo} {
		equal(t, g.sync().lapsed, []string{"draw", "restart", "undo"})
	}
}

func TestStoppingARace(t *testing.T) {
	s := start(t)
	g := s.connect(s.create(object{
		"game": "chinese-checkers:players=3", "position": "R:R=m5,n2-q1:G=i1-i9,j1:P=a1-d4",
		"seats": []string{"me", "level-1", "level-1"}, "pace": 5000, "temporary": true,
	}))
	g.fails(fault.NotAllowed, "stop", nil)
	g.play("m5-n1")
	g.do("stop", object{"rev": 0})
	equal(t, *g.state.Outcome, table.Outcome{Reason: "stopped", Scores: []float32{1, 0.25, 0.25}, Places: []int{1, 2, 2}})
}

func TestNamesAndPasswordsAreAsTheyLook(t *testing.T) {
	s := start(t)
	host := s.create(object{"name": "Jos\u00e9", "room": object{"name": "Sunday", "password": "caf\u00e9 "}})
	for name, want := range map[string]fault.Code{
		"\u3164": fault.BadName, "\u2800 \u200d": fault.BadName, "\u0301": fault.BadName,
		"Jose\u0301": fault.NameTaken, "JOS\u00c9\u3164": fault.NameTaken, "\uff2aos\u200b\u00e9": fault.NameTaken,
		"Jose": "", "\U0001f469\u200d\U0001f680": "",
	} {
		if got := s.call("POST", "/api/rooms/"+host.Table+"/join", object{"name": name, "password": "cafe\u0301"}, nil); got != want {
			t.Errorf("%+q gave %q, want %q", name, got, want)
		}
	}
	asTyped, err := derive("plum ", 10, "salt")
	must(t, err)
	equal(t, matches("plum ", asTyped), true)
}

func TestListedRoomsOutlastARestart(t *testing.T) {
	s := start(t)
	ada, _ := s.pair("checkers")
	s.create(object{"name": "Di", "room": object{"name": "Quiet"}})
	s = s.restart()
	equal(t, []any{len(s.rooms()), s.rooms()[0].ID, s.hub.Len()}, []any{1, ada.Table, 1})
}
