package web

import (
	"bytes"
	"fmt"
	"image/png"
	"strings"
	"testing"
	"time"

	"github.com/coder/websocket"

	"github.com/kingmaker/kingmaker/internal/web/fault"
	"github.com/kingmaker/kingmaker/internal/web/table"
)

func (s *site) rooms() []table.Listing {
	var list struct{ Rooms []table.Listing }
	equal(s.t, s.call("GET", "/api/rooms", nil, &list), "")
	return list.Rooms
}

func TestHostingAndJoining(t *testing.T) {
	const name, game = `<b>"Sun" & day</b>`, "chinese-checkers:players=3"
	s := start(t, func(c *Config, _ *limits) { c.Address = "http://192.168.1.20:8080" })
	host := s.create(object{"game": game, "name": " Ada\n\u202eL. ", "seats": []string{"me", "level-1", "open"}, "room": object{"name": name, "listed": true}})
	unlisted, private := s.create(object{"name": "Di", "room": object{"name": "Quiet"}}), s.create(object{})
	equal(t, s.rooms(), []table.Listing{{
		ID: host.Table, Name: name, Game: game, Host: "Ada L.", Listed: true, Seats: 3, Open: 1,
		Invitation: "http://192.168.1.20:8080/room/" + host.Table,
	}})
	equal(t, s.call("GET", "/api/rooms/"+unlisted.Table, nil, nil), "")
	for _, id := range []string{private.Table, "nosuchroom", "..%2F.lock"} {
		equal(t, s.call("GET", "/api/rooms/"+id, nil, nil), fault.NotFound)
		equal(t, s.call("POST", "/api/rooms/"+id+"/join", object{"name": "Bo"}, nil), fault.NotFound)
	}
	_, picture := s.request("GET", "/api/rooms/"+host.Table+"/qr.png", nil)
	_, err := png.Decode(bytes.NewReader(picture))
	must(t, err)

	equal(t, s.call("POST", "/api/rooms/"+host.Table+"/join", object{"name": "ada l."}, nil), fault.NameTaken)
	equal(t, s.call("POST", "/api/rooms/"+host.Table+"/join", object{}, nil), fault.BadName)
	watcher := s.connect(s.join(host.Table, object{"name": "Cy", "watch": true}))
	bo := s.connect(s.join(host.Table, object{"name": "Bo"}))
	equal(t, watcher.sync().state.Seats, []table.Seat{{Member: 1}, {Bot: "level-1"}, {Member: 3}})
	equal(t, watcher.state.Members, []table.Presence{{ID: 1, Name: "Ada L."}, {ID: 2, Name: "Cy", Online: true}, {ID: 3, Name: "Bo", Online: true}})
	watcher.fails(fault.SeatTaken, "seat", object{"seat": 0, "player": "me"})
	watcher.fails(fault.NotAllowed, "seat", object{"seat": 1, "player": "me"})
	bo.do("seat", object{"seat": 2, "player": "open"})
	bo.fails(fault.NotAllowed, "seat", object{"seat": 2, "player": "level-1"})
	watcher.do("seat", object{"seat": 2, "player": "me"})
	watcher.fails(fault.NotAllowed, "draw", nil)

	watcher.do("resign", object{"seat": 2}) // among three, the game goes on
	equal(t, []any{watcher.state.Seats[2], watcher.state.Outcome}, []any{table.Seat{Bot: table.DefaultBot, Former: 2, Resigned: true}, nil})
}

func TestReconnecting(t *testing.T) {
	s := start(t, func(_ *Config, l *limits) { l.socketsPerMember = 2 })
	ada, bo := s.pair("chess")
	must(t, bo.conn.CloseNow())
	ada.until(func() bool { return !ada.state.Members[1].Online })
	ada.play("e4")
	bo = s.connect(bo.ticket)
	bo.play("e5")
	equal(t, []any{ada.sync().moves(), ada.state.Members[1].Online}, []any{[]string{"e4", "e5"}, true})

	s.connect(bo.ticket)
	s.connect(bo.ticket).sync()
	equal(t, bo.closure(), websocket.StatusNormalClosure)

	other := s.create(object{})
	for _, c := range []struct {
		kind, table, token string
		want               fault.Code
	}{
		{"hello", ada.Table, other.Token, fault.BadToken},
		{"hello", ada.Table, "", fault.BadToken},
		{"hello", "nosuchtable", ada.Token, fault.NotFound},
		{"save", ada.Table, ada.Token, fault.BadRequest},
	} {
		stranger := s.dial(ticket{Table: c.table})
		stranger.fails(c.want, c.kind, object{"token": c.token})
		equal(t, []any{stranger.closure(), stranger.state.Table}, []any{websocket.StatusPolicyViolation, ""})
	}
}

func TestUndoByConsent(t *testing.T) {
	s := start(t)
	ada, bo := s.pair("chinese-checkers:players=3")
	cy := s.connect(s.join(ada.Table, object{"name": "Cy"}))
	answer := func(g *guest, accept bool) {
		g.sync().do("answer", object{"offer": g.state.Offer.ID, "accept": accept})
	}
	ada.play("d1-e5")

	ada.do("undo", object{"rotate": true}) // which only a restart takes
	equal(t, *ada.state.Offer, table.Offer{ID: 1, Kind: "undo", From: 1, Waiting: []int{2, 3}})
	ada.fails(fault.NotAllowed, "answer", object{"offer": 1, "accept": true})
	answer(bo, true)
	answer(cy, false)
	equal(t, []any{ada.sync().state.Offer, ada.state.Frame.Ply, len(ada.declined), ada.declined[0].Seat}, []any{nil, 1, 1, 2})

	ada.do("undo", nil)
	answer(ada, false)
	bo.fails(fault.Stale, "answer", object{"offer": 2, "accept": true})

	ada.do("undo", nil)
	answer(cy, true)
	bo.play(bo.sync().state.Frame.Legal[0].Text) // an offer blocks no move, and lapses
	bo.fails(fault.Stale, "answer", object{"offer": 3, "accept": true})

	ada.sync().do("undo", nil)
	answer(cy, true)
	equal(t, cy.state.Frame.Ply, 2)
	answer(bo, true)
	equal(t, []int{ada.sync().state.Frame.Ply, len(ada.state.Moves)}, []int{0, 2})
}

func TestBotsWaitForTheAnswerToAnOffer(t *testing.T) {
	s := start(t)
	host := s.create(object{"game": "chinese-checkers:players=3", "seats": []string{"me", "first", "open"}, "name": "Ada", "room": object{"name": "Sunday"}})
	ada, bo := s.connect(host), s.connect(s.join(host.Table, object{"name": "Bo"}))
	askOnTheBotsTurn := func() {
		ada.do("bots", object{"paused": true})
		ada.play("d1-e5")
		ada.do("undo", nil)
		ada.do("bots", object{"paused": false})
		equal(t, ada.state.Thinking, false)
	}
	askOnTheBotsTurn()
	bo.sync().do("answer", object{"offer": bo.state.Offer.ID, "accept": true})
	equal(t, bo.state.Frame.Ply, 0)

	askOnTheBotsTurn()
	must(t, bo.conn.CloseNow()) // but not for a sleeping phone
	ada.until(func() bool { return ada.state.Frame.Ply == 2 })
	equal(t, ada.state.Offer, nil)
}

func TestDrawAndRematch(t *testing.T) {
	ada, bo := start(t).pair("checkers")
	ada.play("11-15")
	for _, kind := range []string{"analyze", "policy"} {
		bo.fails(fault.HintsOff, kind, nil)
	}
	ada.do("draw", nil)
	bo.do("draw", nil)
	equal(t, *bo.state.Outcome, table.Outcome{Reason: "agreement", Scores: []float32{0.5, 0.5}, Places: []int{1, 1}})
	bo.do("policy", object{"ply": 0})
	bo.fails(fault.GameOver, "resign", object{"seat": 1})
	bo.do("restart", object{"rotate": true})
	ada.sync().do("answer", object{"offer": ada.state.Offer.ID, "accept": true})
	bo.play("9-13")
	equal(t, bo.moves(), []string{"9-13"})
}

func TestHandingASeatToABot(t *testing.T) {
	s := start(t)
	ada, bo := s.pair("checkers")
	cy := s.connect(s.join(ada.Table, object{"name": "Cy"}))
	toBot := object{"seat": 1, "player": "level-1"}
	ada.fails(fault.SeatTaken, "seat", toBot)
	must(t, bo.conn.CloseNow())
	ada.until(func() bool { return !ada.state.Members[1].Online })
	ada.play("9-13")
	cy.fails(fault.SeatTaken, "seat", toBot)
	ada.do("seat", toBot)
	ada.until(ada.myTurn)
	cy.fails(fault.NotAllowed, "seat", object{"seat": 1, "player": "me"})
	bo = s.connect(bo.ticket)
	bo.do("seat", object{"seat": 1, "player": "me"})
	equal(t, []any{bo.state.Seats[1], bo.state.Frame.Ply}, []any{table.Seat{Member: 2}, 2})
}

func TestStandingInForTheHost(t *testing.T) {
	s := start(t, func(_ *Config, l *limits) { l.standIn = 20 * time.Millisecond })
	ada, bo := s.pair("checkers")
	must(t, ada.conn.CloseNow())
	bo.until(func() bool { return bo.state.Host == bo.state.You })
	bo.do("seat", object{"seat": 0, "player": "first"})
	bo.until(bo.myTurn)
	ada = s.connect(ada.ticket)
	equal(t, []int{ada.state.Host, ada.state.Seats[0].Former}, []int{1, 1})
}

func TestLeaving(t *testing.T) {
	s := start(t)
	ada, bo := s.pair("checkers")
	ada.do("leave", nil)
	equal(t, ada.closure(), websocket.StatusNormalClosure)
	s.dial(ada.ticket).fails(fault.BadToken, "hello", object{"token": ada.Token})
	equal(t, []any{bo.sync().state.Host, bo.state.Seats}, []any{2, []table.Seat{{}, {Member: 2}}})
	bo.do("leave", nil)
	equal(t, bo.closure(), websocket.StatusNormalClosure)
	equal(t, len(s.rooms()), 0)
	s.restart().dial(bo.ticket).fails(fault.NotFound, "hello", object{"token": bo.Token})
}

func TestAFullRoom(t *testing.T) {
	s := start(t)
	ada, _ := s.pair("checkers")
	away := s.join(ada.Table, object{"name": "Away"})
	for i := 3; i <= table.MaxMembers; i++ { // the last takes the place of the one who is away
		s.connect(s.join(ada.Table, object{"name": fmt.Sprint(i)}))
	}
	s.dial(away).fails(fault.BadToken, "hello", object{"token": away.Token})
	equal(t, s.call("POST", "/api/rooms/"+ada.Table+"/join", object{"name": "Late"}, nil), fault.RoomFull)
}

// The spectator is sent far more than the system's buffers hold, and reads none of it.
func TestAClientThatDoesNotReadBlocksNobody(t *testing.T) {
	if testing.Short() {
		t.Skip("it sends 17 MB of states")
	}
	s := start(t)
	long := strings.Fields(strings.Repeat("Nf3 Nf6 Ng1 Ng8 ", 1000) + "e4")
	host := s.create(object{"game": "chess", "moves": long, "name": "Ada", "room": object{"name": "Sunday"}})
	ada, bo := s.connect(host), s.connect(s.join(host.Table, object{"name": "Bo"}))
	sleeper := s.connect(s.join(host.Table, object{"name": "Cy"}))
	for pace := range 100 { // of 170 kB each
		must(t, ada.send("bots", object{"pace": pace + 1}))
		for replied := false; !replied; {
			_, content, err := ada.conn.Read(t.Context())
			must(t, err)
			replied = bytes.HasPrefix(content, []byte(`{"type":"reply"`))
		}
	}
	bo.play("e5")
	ada.play("d4")
	states := 0
	for ; sleeper.state.Rev != ada.state.Rev; states++ {
		was := sleeper.state.DelayMS + sleeper.state.Rev
		sleeper.until(func() bool { return sleeper.state.DelayMS+sleeper.state.Rev != was })
	}
	if states >= 100 {
		t.Errorf("all %d states were queued for a client that was not reading", states)
	}
}

func TestASilentClientIsDropped(t *testing.T) {
	s := start(t, func(_ *Config, l *limits) { l.timeout = 50 * time.Millisecond })
	a := s.create(object{})
	// One says nothing. The other never reads, and so never answers a ping.
	s.dial(a)
	_ = s.dial(a).send("hello", object{"token": a.Token}) // it may have been dropped already
	eventually(t, func() bool { return s.sockets.Load() == 0 })
}
