package web

import (
	"bytes"
	"net/http"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/coder/websocket"

	"github.com/kingmaker/kingmaker/internal/web/fault"
)

func TestHostAndOrigin(t *testing.T) {
	s := start(t, func(c *Config, _ *limits) { c.Hosts, c.Address = []string{"Den.local"}, "https://games.example" })
	for host, allowed := range map[string]bool{
		"localhost:8080": true, "127.0.0.1": true, "[::1]:8080": true, "den.LOCAL:80": true, "games.example": true,
		"other.example": false, "localhost.other.example": false, "127.0.0.1.other.example": false, "192.0.2.1": false,
		"localhost:80;script-src": false,
	} {
		for _, path := range []string{"/", "/embed", "/api/rooms"} {
			if response, _ := s.request("GET", path, nil, "Host", host); (response.StatusCode == http.StatusOK) != allowed {
				t.Errorf("%s as %s: %s", path, host, response.Status)
			}
		}
	}
	socket := s.url + "/api/tables/" + s.create(object{}).Table + "/socket"
	for origin, allowed := range map[string]bool{
		s.url: true, "https://games.example": true,
		"http://other.example": false, "null": false, "http://127.0.0.1:1": false, s.url + ".other.example": false,
	} {
		conn, _, err := websocket.Dial(t.Context(), socket, &websocket.DialOptions{HTTPHeader: http.Header{"Origin": {origin}}})
		if err == nil {
			must(t, conn.CloseNow())
		}
		if code := s.call("POST", "/api/tables", object{}, nil, "Origin", origin); (code == "") != allowed || (err == nil) != allowed {
			t.Errorf("from %s: posting gives %q, and the socket %v", origin, code, err)
		}
	}
	equal(t, s.call("GET", "/api/rooms", nil, nil, "Sec-Fetch-Site", "cross-site"), fault.Forbidden)
}

func TestOnlyEmbedMayBeFramed(t *testing.T) {
	s := start(t)
	for _, path := range []string{"/embed", "/embed?game=chess", "/", "/room/x", "/static/embed.js", "/static/shell.html", "/embed/", "/api/rooms", "/nothing"} {
		response, _ := s.request("GET", path, nil, "Sec-Fetch-Site", "cross-site")
		policy, framed := response.Header.Get("Content-Security-Policy"), path == "/embed" || path == "/embed?game=chess"
		if strings.Contains(policy, "frame-ancestors 'none'") == framed || (response.Header.Get("X-Frame-Options") == "DENY") == framed ||
			!strings.HasPrefix(policy, "default-src") || strings.Contains(policy, "unsafe") || len(response.Cookies()) > 0 {
			t.Errorf("%s has %v", path, response.Header)
		}
	}
}

func TestPasswords(t *testing.T) {
	const password = "plum pudding"
	s := start(t)
	host := s.create(object{"name": "Ada", "room": object{"name": "Sunday", "password": password}})
	bo := s.join(host.Table, object{"name": "Bo", "password": password})
	s = s.restart()
	path := "/api/rooms/" + host.Table + "/join"

	var guessing sync.WaitGroup
	codes := make(chan fault.Code, 20)
	for range cap(codes) {
		guessing.Go(func() { codes <- s.call("POST", path, object{"name": "Cy", "password": "pear"}, nil) })
	}
	guessing.Wait()
	count := map[fault.Code]int{}
	for range cap(codes) {
		count[<-codes]++
	}
	// A machine so busy that the first wait runs out lets one more through.
	if wrong := count[fault.WrongPassword]; wrong < 3 || wrong > 5 || wrong+count[fault.TooManyGuesses] != cap(codes) {
		t.Errorf("guesses sent together gave %v", count)
	}
	s.connect(bo) // a member needs no password
	s.guard.sweep(time.Now().Add(2 * time.Hour))
	equal(t, s.call("POST", path, object{"name": "Cy"}, nil), fault.WrongPassword)
	s.join(host.Table, object{"name": "Cy", "password": password})

	_, shown := s.request("GET", "/api/rooms/"+host.Table, nil)
	if shown = append(shown, encode(s.connect(host).state)...); bytes.Contains(shown, []byte("pbkdf2")) {
		t.Errorf("the hash is shown in %s", shown)
	}
	files, err := filepath.Glob(filepath.Join(s.config.Dir, "journal-*"))
	must(t, err)
	var stored []byte
	for _, file := range files {
		content, err := os.ReadFile(file)
		must(t, err)
		stored = append(stored, content...)
	}
	for text, want := range map[string]bool{"Sunday": true, password: false, host.Token: false, bo.Token: false} {
		equal(t, []any{text, bytes.Contains(stored, []byte(text))}, []any{text, want})
	}
}

func TestLimitsOnSockets(t *testing.T) {
	s := start(t, func(_ *Config, l *limits) { l.sockets, l.messageRate, l.messageBurst = 2, 0, 3 })
	a := s.create(object{})
	hasty, wordy := s.connect(a), s.connect(a)
	equal(t, s.call("GET", "/api/tables/"+a.Table+"/socket", nil, nil), fault.ServerFull)

	hasty.sync().sync().sync()
	for range 3 {
		hasty.fails(fault.TooFast, "move", object{"move": "11-15"})
	}
	must(t, hasty.send("ping", nil))
	equal(t, hasty.closure(), websocket.StatusPolicyViolation)

	equal(t, wordy.sync().state.Rev, 0)
	must(t, wordy.send("move", object{"move": strings.Repeat("x", maxMessage)}))
	equal(t, wordy.closure(), websocket.StatusMessageTooBig)
	eventually(t, func() bool { return s.sockets.Load() == 0 })
	s.connect(a)
}

func TestLimitsOnTables(t *testing.T) {
	s := start(t, func(_ *Config, l *limits) { l.stored, l.inMemory, l.postRate, l.postBurst = 3, 2, 0, 5 })
	first, second, third := s.create(object{}), s.create(object{}), s.create(object{})
	equal(t, s.call("POST", "/api/tables", object{}, nil), fault.ServerFull)
	s.connect(first) // which had made way for the third
	s.connect(second)
	s.dial(third).fails(fault.ServerFull, "hello", object{"token": third.Token})
	equal(t, s.call("POST", "/api/tables", object{"temporary": true}, nil), fault.ServerFull)
	equal(t, s.call("POST", "/api/tables", object{}, nil), fault.TooFast)
}
