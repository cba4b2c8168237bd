package web

import (
	"encoding/json"
	"os"
	"strings"
	"testing"

	"github.com/kingmaker/kingmaker/examples/connectfour"
	"github.com/kingmaker/kingmaker/games"
	"github.com/kingmaker/kingmaker/internal/web/fault"
	"github.com/kingmaker/kingmaker/internal/web/table"
)

// testdata/v1 was made by the first release, and is never to be made again: it stands for
// the games that people have kept. games is a server's folder, whose journal is ahead of
// its tables. ada.json and bo.json are what two browsers then had in localStorage.

// ticketsV1 are a browser's, newest first.
func ticketsV1(t *testing.T, browser string) (tickets []ticket) {
	var storage map[string]string
	must(t, json.Unmarshal([]byte(readText(t, "testdata/v1/"+browser+".json")), &storage))
	must(t, json.Unmarshal([]byte(storage["kingmaker.1.tables"]), &tickets))
	return tickets
}

func TestGamesOfVersionOneGoOn(t *testing.T) {
	s := start(t, func(c *Config, _ *limits) { must(t, os.CopyFS(c.Dir, os.DirFS("testdata/v1/games"))) })
	equal(t, s.store.Len(), 4) // a fifth was deleted
	tickets := ticketsV1(t, "ada")
	ada, checkers, yali, chess := s.connect(tickets[0]), s.connect(tickets[1]), s.connect(tickets[2]), s.connect(tickets[3])

	equal(t, []any{checkers.moves(), checkers.state.Frame.Ply, checkers.state.Rev}, []any{[]string{"11-15", "22-18", "15x22", "25x18"}, 2, 7})
	equal(t, checkers.state.Seats, []table.Seat{{Member: 1}, {Bot: "level-3"}})
	checkers.do("redo", nil)
	checkers.play("12-16")
	checkers.until(checkers.myTurn)

	equal(t, *chess.state.Outcome, table.Outcome{Reason: "checkmate", Scores: []float32{0, 1}, Places: []int{2, 1}})
	equal(t, chess.moves(), []string{"f3", "e5", "g4", "Qh4#"})
	equal(t, *yali.state.Outcome, table.Outcome{Reason: "resignation", Scores: []float32{0, 1}, Places: []int{2, 1}})
	equal(t, yali.moves(), []string{"c1-a3", "c11-c10", "a11-a10", "c10-d9"})

	bo := s.connect(ticketsV1(t, "bo")[0])
	equal(t, *bo.state.Room, table.Listing{
		ID: ada.Table, Name: "Soirée d'été", Game: "chinese-checkers:players=3", Host: "Ada",
		Locked: true, Listed: true, Hints: true, Seats: 3, Invitation: s.url + "/room/" + ada.Table,
	})
	equal(t, bo.state.Members, []table.Presence{{ID: 1, Name: "Ada", Online: true}, {ID: 2, Name: "Bo", Online: true}, {ID: 3, Name: "Cy"}})
	equal(t, bo.state.Seats, []table.Seat{{Member: 1}, {Member: 2}, {Bot: "level-2"}})
	equal(t, []any{bo.moves(), bo.state.Offer}, []any{[]string{"d1-e5"}, table.Offer{ID: 1, Kind: "undo", From: 1, Waiting: []int{2}}})
	bo.do("answer", object{"offer": 1, "accept": false})
	bo.play(bo.state.Frame.Legal[0].Text)
	bo.until(func() bool { return bo.state.Frame.Ply == 3 })
	equal(t, s.call("POST", "/api/rooms/"+ada.Table+"/join", object{"name": "Di", "password": "pear"}, nil), fault.WrongPassword)
	di := s.join(ada.Table, object{"name": "Di", "password": "plum"})
	equal(t, s.warned(), nil)

	s = s.restart()
	equal(t, []int{s.connect(tickets[1]).state.Frame.Ply, s.connect(di).state.Frame.Ply, s.connect(di).state.You}, []int{6, 3, 4})
}

// The folders every-game and connect-four hold a game in progress of each game, and two of Chinese
// Checkers in which a player finished by one hop into a full corner, as the first release allowed.
// testdata/v2 adds the draughts family. Each tables.json has the tokens, and each game's moves,
// position and places.
func TestFrozenTablesOfEveryGameOpen(t *testing.T) {
	for folder, offered := range map[string]games.Catalog{"v1/every-game": catalog(), "v1/connect-four": connectfour.Catalog(), "v2": catalog()} {
		s := start(t, func(c *Config, _ *limits) {
			c.Catalog = offered
			must(t, os.CopyFS(c.Dir, os.DirFS("testdata/"+folder+"/games")))
		})
		var stored []struct {
			Table, Token, Position, Result string
			Moves                          []string
		}
		must(t, json.Unmarshal([]byte(readText(t, "testdata/"+folder+"/tables.json")), &stored))
		equal(t, s.store.Len(), len(stored))
		for _, want := range stored {
			g := s.connect(ticket{Table: want.Table, Token: want.Token})
			equal(t, []any{g.moves(), g.state.Frame.Position}, []any{want.Moves, want.Position})
			if want.Result == "*" {
				g.play(g.state.Frame.Legal[0].Text)
				equal(t, g.state.Frame.Ply, len(want.Moves)+1)
				continue
			}
			if g.state.Outcome == nil {
				t.Fatalf("the game that ended %s has no outcome", want.Result)
			}
			for seat, place := range strings.Split(want.Result, "-") {
				equal(t, g.state.Outcome.Places[seat], int(place[0]-'0'))
			}
		}
		equal(t, s.warned(), nil)
	}
}
