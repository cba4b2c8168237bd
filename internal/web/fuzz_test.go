package web

import (
	"bytes"
	"encoding/json"
	"net/http"
	"net/http/httptest"
	"net/url"
	"strings"
	"testing"

	"github.com/coder/websocket"

	"github.com/kingmaker/kingmaker/internal/web/fault"
	"github.com/kingmaker/kingmaker/internal/web/study"
	"github.com/kingmaker/kingmaker/internal/web/wire"
)

// fuzzSite gives each input a view of one server.
func fuzzSite(f *testing.F) func(*testing.T) *site {
	shared := start(f, func(c *Config, l *limits) { c.Think, l.postRate, l.stored = 1, 1e6, 1e9 })
	return func(t *testing.T) *site {
		t.Cleanup(func() { equal(t, shared.warned(), nil) })
		return &site{t: t, url: shared.url, Server: shared.Server}
	}
}

// post skips the network, so that a panic fails the test.
func (s *site) post(path string, body []byte, result any) (succeeded bool) {
	w := httptest.NewRecorder()
	s.ServeHTTP(w, httptest.NewRequest("POST", s.url+path, bytes.NewReader(body)))
	if w.Code == http.StatusOK {
		must(s.t, json.Unmarshal(w.Body.Bytes(), result))
		return true
	}
	var refused wire.Failure
	if must(s.t, json.Unmarshal(w.Body.Bytes(), &refused)); w.Code >= 500 || refused.Error.Detail == "" || len(refused.Error.Detail) > 2000 {
		s.t.Fatalf("%s gives %d %s", path, w.Code, w.Body)
	}
	return false
}

// The body goes to each route that takes one. A table that is made can be sat at and
// saved, and a study that is made can be seen.
func FuzzRequests(f *testing.F) {
	f.Add("", []byte(`{"game":"chess","seats":["me","level-1"],"moves":["e4","e5"],"ply":1,"pace":0,"temporary":true}`))
	f.Add("", []byte(`{"game":"chinese-checkers:players=3","first":2,"name":"Bo","watch":true,"room":{"name":"A \"day\"","password":"p","listed":true}}`))
	f.Add("", []byte(`{"position":"W:WK18,21:B15,K1","seats":["first","me"]}`))
	f.Add("", []byte(`{"game":"yali:rules=advanced","moves":["c1-a3"],"name":"Ada"}`))
	f.Add("checkers", []byte("[FEN \"B:W18,21:B15,K1\"]\n1. 15x22 21-17 *"))
	f.Add("", []byte("[White \"M\xfcller\"]\r\n\r\n1. e4 {good} e5 (1... c5) 2. Ke3 1-0"))
	siteFor := fuzzSite(f)
	f.Fuzz(func(t *testing.T, game string, body []byte) {
		s := siteFor(t)
		var made, joined ticket
		if s.post("/api/tables", body, &made) {
			g := s.connect(made)
			if s.post("/api/rooms/"+made.Table+"/join", body, &joined) {
				t.Error("the host's name was free")
			}
			g.do("save", nil)
			g.do("view", object{"ply": len(g.state.Moves)})
			g.do("leave", nil)
		}
		var created study.Created
		if s.post("/api/studies?game="+url.QueryEscape(game), body, &created) {
			path := "/api/studies/" + created.Study
			if !s.post(path, encode(object{"type": "view", "number": 1}), new(study.View)) || !s.post(path, encode(object{"type": "delete"}), new(any)) {
				t.Error("the study does not open")
			}
		}
	})
}

// Each line is a message to a table with a bot, and gets one answer.
func FuzzSocket(f *testing.F) {
	f.Add(uint8(0), `{"type":"move","id":1,"rev":0,"move":"11-15"}
{"type":"policy","ply":0,"bot":"policy"}
{"type":"analyze","ply":1,"bot":"level-3"}
{"type":"seat","seat":1,"player":"me"}
{"type":"save"}`)
	f.Add(uint8(2), `{"type":"bots","paused":true,"pace":1}
{"type":"resign","rev":0,"seat":0}
{"type":"restart","rev":0,"rotate":true}
{"type":"view","ply":0}
{"type":"leave"}`)
	f.Add(uint8(6), `{"type":"draw","rev":0}
{"type":"answer","offer":1,"accept":false}
{"type":"hello","token":""}
{"type":"seek","rev":0,"ply":-1}
[]`)
	siteFor, games := fuzzSite(f), catalog()
	f.Fuzz(func(t *testing.T, game uint8, script string) {
		s := siteFor(t)
		g := s.connect(s.create(object{"game": games[int(game)%len(games)].Rules.Name(), "temporary": true}))
		for line := range strings.Lines(script[:min(len(script), maxMessage)]) {
			must(t, g.conn.Write(t.Context(), websocket.MessageText, []byte(line)))
			answer, err := g.await()
			if must(t, err); answer.Type == "error" && (answer.Error.Code == "" || answer.Error.Code == fault.BotFailed) {
				t.Fatalf("%s gives %v", line, &answer.Error)
			}
			var sent struct{ Type string }
			if json.Unmarshal([]byte(line), &sent) == nil && sent.Type == "leave" && answer.Type == "reply" {
				return
			}
		}
		g.do("leave", nil)
		equal(t, g.state.Trouble, nil)
	})
}
